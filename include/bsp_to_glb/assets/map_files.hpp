#pragma once

#include <set>
#include <unordered_map>

#include "bsp_to_glb/assets/mounts.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/zip/zip.hpp"

namespace bsp_to_glb::assets {

constexpr std::string_view kPakfileMountId = "bspPak";

struct Digest {
  std::size_t size = 0;
  std::uint32_t crc = 0;
  std::string sha256;  // hex
};

/// A file that was found, and where.
class AssetFile {
 public:
  AssetFile(std::string path, const Mount* mount, Blob content)
      : path_(std::move(path)), mount_(mount), content_(std::move(content)) {}

  /// Canonical.
  const std::string& path() const { return path_; }
  bool inPakfile() const { return mount_ == nullptr; }
  std::string_view mountId() const { return inPakfile() ? kPakfileMountId : mount_->id; }
  const Blob& content() const { return content_; }
  /// Computed on first use.
  const Digest& digest() const;

 private:
  std::string path_;
  const Mount* mount_;
  Blob content_;
  Lazy<Digest> digest_;
};

/// A VMT or VTF of the pakfile.
struct EmbeddedResource {
  std::string path;  // tidy, with its case
  Digest digest;
};

/// What to do when the first mount that has a file cannot give it.
enum class OnBadMountedFile { Fail, Warn };

/// The files that one map sees: its pakfile, then the mounts. Paths may have any case and either
/// slash. Any thread may call. A damaged pakfile, or entry of it, is passed over with a warning.
class MapFiles {
 public:
  /// `mounts` and `warnings` must outlive this.
  MapFiles(Blob pakfile, const Mounts& mounts, OnBadMountedFile policy, Warnings& warnings);

  /// Null if there is no such file. Each file is read once, and lives as long as this does.
  /// Throws only under `OnBadMountedFile::Fail`, and then an `Io` error.
  const AssetFile* open(std::string_view path) const;
  /// Like `open`, but only in the pakfile. `path` must be canonical.
  const AssetFile* openPacked(const std::string& path) const;
  /// Like `open`, but takes the word of the pakfile's directory, and unpacks nothing.
  bool exists(std::string_view path) const;

  /// Like `exists`, but takes the word of each mounted archive's index too. It is no lookup.
  bool isListed(std::string_view path) const;

  /// How many VMTs and VTFs the pakfile's directory lists under materials/.
  std::size_t embeddedResourceCount() const { return resources_.size(); }
  /// Those that are sound, in archive order. Unpacks and hashes each that is not open yet, and
  /// keeps none of them.
  std::vector<EmbeddedResource> embeddedResources(ThreadPool& pool) const;

  /// The canonical paths that were looked for in the mounts so far, found or not; sorted. The
  /// map's result depends on these files and no others.
  std::vector<std::string> externalLookups() const;

 private:
  struct PakEntry {
    const zip::Entry* entry;
    mutable std::atomic<const AssetFile*> opened = nullptr;
  };

  void indexPakfile();
  std::optional<Blob> unpack(const zip::Entry& entry) const;
  std::unique_ptr<AssetFile> load(const std::string& path) const;
  std::unique_ptr<AssetFile> loadMounted(const std::string& path) const;

  zip::Archive pakfile_;
  const Mounts& mounts_;
  OnBadMountedFile policy_;
  Warnings& warnings_;
  std::unordered_map<std::string, PakEntry> packed_;
  std::vector<const PakEntry*> resources_;
  LazyMap<std::string, std::unique_ptr<AssetFile>> files_;
  mutable std::mutex lookupsMutex_;
  mutable std::set<std::string> externalLookups_;
};

}  // namespace bsp_to_glb::assets
