#include "bsp_to_glb/formats/gameinfo/gameinfo.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

namespace bsp_to_glb::gameinfo {
namespace {

using keyvalues::Node;

constexpr keyvalues::Limits kLimits{.nodes = limits::kGameInfoKeys};

std::vector<std::string> readSearchPaths(const Node& lines) {
  std::vector<std::string> paths;
  for (const Node& line : lines.children()) {
    const std::vector<std::string_view> uses = split(line.key, '+');
    const bool holdsContent = std::any_of(uses.begin(), uses.end(), [](std::string_view use) {
      return equalsNoCase(use, "game") || equalsNoCase(use, "mod");
    });
    if (holdsContent && !trim(line.value).empty() && keyvalues::holdsOnWindows(line.condition)) {
      paths.emplace_back(trim(line.value));
    }
  }
  return paths;
}

std::vector<std::string> readAppFolders(const Node& apps) {
  std::vector<std::string> paths;
  for (const Node& app : apps.children()) {
    // A long key would be copied for each of its folders.
    const std::optional<std::int32_t> id = parseInt(app.key);
    for (const Node& folder : app.children()) {
      if (id && folder.isBlock) paths.push_back(fmt::format("|appid_{}|{}", *id, folder.key));
    }
  }
  return paths;
}

}  // namespace

GameInfo parse(std::string_view text) {
  const keyvalues::Document document(text, kLimits);
  const Node* block = document.firstBlock();
  if (block == nullptr) fail("it has no GameInfo block");
  GameInfo info;
  info.title = block->text("game").value_or("");
  if (const Node* fileSystem = block->block("FileSystem")) {
    info.steamAppId = fileSystem->text("SteamAppId").value_or("");
    if (const Node* lines = fileSystem->block("SearchPaths")) {
      info.searchPaths = readSearchPaths(*lines);
    }
  }
  if (const Node* apps = block->block("mount")) info.appFolders = readAppFolders(*apps);
  return info;
}

std::vector<std::string> parseMountCfg(std::string_view text) {
  const keyvalues::Document document(text, kLimits);
  std::vector<std::string> folders;
  if (const Node* games = document.firstBlock()) {
    for (const Node& game : games->children()) {
      if (!game.value.empty()) folders.emplace_back(game.value);
    }
  }
  return folders;
}

}  // namespace bsp_to_glb::gameinfo
