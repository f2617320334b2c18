#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <set>

#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/formats/mdl/mdl.hpp"
#include "bsp_to_glb/formats/mdl/studio_records.hpp"

namespace bsp_to_glb::mdl {

/// Finds an included .mdl, or an .ani file, by its path in the game.
using FileLoader = std::function<std::optional<Blob>(std::string_view path)>;

/// A model and those that it includes, depth first, with their sequences and attachments merged
/// as the game merges them: the first of a name wins, and bones are matched by name.
class ModelFamily {
 public:
  /// One .mdl file.
  struct Member {
    explicit Member(Blob content) : file(std::move(content)), header(file.bytes()) {}

    Blob file;
    studio::Header header;
    /// For each bone of the first model, this one's bone of that name.
    std::vector<std::optional<std::size_t>> bones;
    Lazy<std::optional<Blob>> ani;
  };

  struct Entry {
    const Member* owner = nullptr;
    studio::Sequence sequence;
  };

  /// `others` count as its last includes. Throws if the first model or one of those is damaged.
  ModelFamily(const Model& model, FileLoader load, std::span<const Model> others = {});

  const studio::Header& header() const { return members_.front().header; }
  const std::deque<Member>& members() const { return members_; }
  /// Without those that are declared and never defined.
  const std::vector<Entry>& sequences() const { return sequences_; }
  /// By the name of a sequence or else of an activity, in any case. Empty means the first.
  const Entry* find(std::string_view name) const;
  /// On the bones of the first model. Throws if there are too many, or one is not finite.
  std::vector<Attachment> attachments() const;
  /// Throws if it is missing. Any thread may call.
  ByteSpan aniOf(const Member& member) const;

  /// The paths of the includes that were not found.
  const std::vector<std::string>& missing() const { return missing_; }
  /// What is wrong with each include that was found and could not be read.
  const std::vector<std::string>& faults() const { return faults_; }

 private:
  void add(const Blob& file);
  void addIncludes(const studio::Header& including);
  void mergeSequences();

  FileLoader load_;
  std::deque<Member> members_;
  std::set<std::string> seen_;
  std::vector<Entry> sequences_;
  std::vector<std::string> missing_;
  std::vector<std::string> faults_;
};

}  // namespace bsp_to_glb::mdl
