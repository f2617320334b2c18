#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb::gameinfo {

/// Where a Source game looks for content. Paths are as written, with tokens and wildcards.
struct GameInfo {
  std::string title;
  std::string steamAppId;
  /// Those that hold content on Windows, in order.
  std::vector<std::string> searchPaths;
  /// Strata's `mount { 620 { portal2 { ... } } }`, each as `|appid_620|portal2`.
  std::vector<std::string> appFolders;
};

GameInfo parse(std::string_view text);

/// The folders of other games that Garry's Mod lists in cfg/mount.cfg.
std::vector<std::string> parseMountCfg(std::string_view text);

}  // namespace bsp_to_glb::gameinfo
