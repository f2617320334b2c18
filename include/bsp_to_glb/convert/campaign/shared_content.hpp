#pragma once

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"

namespace bsp_to_glb::convert {

/// A path that a map looked for in the mounts.
struct AssetStamp {
  std::string path;
  std::string content;  // its mount and hash; empty if it was not found
};

/// What `AssetStamp::content` holds for a file that was found.
std::string stampOf(std::string_view mountId, std::string_view sha256);

/// Mounts each game of a campaign once. Any thread may call.
class SharedContent {
 public:
  /// Throws if a mount that `options` names is at fault. They must outlive this.
  explicit SharedContent(const assets::MountOptions& options);

  /// What `mountContent` would give, and warn of. It must not outlive this.
  assets::GameContent contentFor(const Path& map, Warnings& warnings) const;

  /// What `readMapFile` would give. It must not outlive this.
  Blob read(const Path& input) const;

  /// What `content` has at `path` now. Each file is hashed once. Throws if it is unreadable.
  AssetStamp stamp(const assets::GameContent& content, const std::string& path) const;

 private:
  struct Mounted {
    assets::GameContent content;
    std::vector<WarningGroup> warnings;
  };
  const Mounted& mounted(const std::vector<Path>& games) const;
  static assets::GameContent borrow(const Mounted& shared, Warnings& warnings);

  const assets::MountOptions& options_;
  LazyMap<std::vector<Path>, Mounted> byGames_;
  // An archive holds models and textures by the thousand, so for those it is opened once. For a
  // map it is not kept, as a campaign may be of a thousand archives.
  LazyMap<std::pair<std::vector<Path>, assets::OwnContent>, Mounted> withOwnContent_;
  LazyMap<Path, std::unique_ptr<assets::FileTree>> archives_;
  LazyMap<std::pair<std::string, std::string>, std::string> hashes_;  // by location and path
};

}  // namespace bsp_to_glb::convert
