#pragma once

#include "bsp_to_glb/app/pipeline.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"

namespace bsp_to_glb::app {

/// Mounts each game of a campaign once. Any thread may call.
class SharedContent {
 public:
  /// Throws if a mount that `settings` names is at fault. They must outlive this.
  explicit SharedContent(const Settings& settings);

  /// What `mountContent` would give, and warn of. It must not outlive this.
  GameContent contentFor(const Path& map, Warnings& warnings) const;

  /// What `content` has at `path` now. Each file is hashed once. Throws if it is unreadable.
  AssetStamp stamp(const GameContent& content, const std::string& path) const;

 private:
  struct Mounted {
    GameContent content;
    std::vector<WarningGroup> warnings;
  };
  const Mounted& mounted(const std::vector<Path>& games) const;

  const Settings& settings_;
  LazyMap<std::vector<Path>, Mounted> byGames_;
  LazyMap<std::pair<std::string, std::string>, std::string> hashes_;  // by location and path
};

}  // namespace bsp_to_glb::app
