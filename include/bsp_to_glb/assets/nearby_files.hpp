#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"

namespace bsp_to_glb::assets {

class QuakeFiles;

/// What a conversion looked for besides a Source game's assets: the files of a Quake-family game,
/// and those that an editor's map includes. Each question names no folder of this machine, so a
/// campaign can store it, and ask it again to learn whether the map is up to date.
class NearbyFiles {
 public:
  // A question starts with one of these. No asset's path has a colon.
  static constexpr std::string_view kInGame = "game:";
  static constexpr std::string_view kMoved = "moved:";
  static constexpr std::string_view kCompanion = "companion:";
  /// The extension follows, then each name on the way from the map to the file, after a NUL.
  static constexpr std::string_view kIncluded = "included:";

  static bool isQuestion(std::string_view text) { return text.find(':') != std::string_view::npos; }

  /// Any thread may call.
  void record(std::string question, const std::optional<Blob>& answer);
  /// Call it once the conversion is done.
  const std::map<std::string, std::optional<Blob>>& answers() const { return answers_; }

 private:
  std::mutex mutex_;
  std::map<std::string, std::optional<Blob>> answers_;
};

/// Asks the questions of a `NearbyFiles` again.
class NearbySearch {
 public:
  /// Both must outlive this.
  NearbySearch(const Path& map, const Mounts& mounts);
  ~NearbySearch();
  NearbySearch(const NearbySearch&) = delete;
  NearbySearch& operator=(const NearbySearch&) = delete;

  std::optional<Blob> answer(std::string_view question);

 private:
  std::optional<Blob> findIncluded(std::string_view way);

  const Path& map_;
  const Mounts& mounts_;
  Warnings ignored_;
  std::unique_ptr<QuakeFiles> quakeFiles_;
  editor::FileLoader loader_;
};

}  // namespace bsp_to_glb::assets
