#include "bsp_to_glb/importers/game_scripts.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadScript{"damagedScript",
                                 "scripts of sounds or particles could not be read"};

std::optional<std::pair<Blob, keyvalues::Document>> readScript(const Input& input,
                                                               std::string_view path) {
  const std::optional<Blob> file = input.readGameFile(path);
  if (!file) return std::nullopt;
  try {
    return std::pair(*file, keyvalues::Document(file->text()));
  } catch (const Error& error) {
    input.context().warnings.add(kBadScript, fmt::format("{} ({})", path, error.what()));
    return std::nullopt;
  }
}

}  // namespace

std::string mapNameOf(const Input& input) {
  return toLower(assets::mapName(input.context().mounts.files(), input.context().path));
}

std::vector<std::string> readManifest(const Input& input, std::string_view path) {
  const auto script = readScript(input, path);
  const keyvalues::Node* list = script ? script->second.firstBlock() : nullptr;
  std::vector<std::string> paths;
  if (list == nullptr) return paths;
  for (const keyvalues::Node& entry : list->children()) {
    if (!endsWithNoCase(entry.key, "file") || !keyvalues::holdsOnWindows(entry.condition)) continue;
    // This mark has the game load the file ahead of time.
    const std::string_view written = trim(entry.value);
    std::string listed =
        toLower(withForwardSlashes(written.substr(written.starts_with('!') ? 1 : 0)));
    if (paths.size() < limits::kManifestFiles &&
        std::count(paths.begin(), paths.end(), listed) == 0)
      paths.push_back(std::move(listed));
  }
  return paths;
}

GameScripts::GameScripts(const Input& input, const std::vector<std::string>& paths) {
  for (const std::string& path : paths) {
    auto script = readScript(input, path);
    if (!script) continue;
    for (const keyvalues::Node& block :
         files_.emplace_back(std::move(*script)).second.root().children()) {
      if (block.isBlock && keyvalues::holdsOnWindows(block.condition))
        blocks_.try_emplace(toLower(block.key), &block);
    }
  }
}

const keyvalues::Node* GameScripts::find(std::string_view name) const {
  const auto found = blocks_.find(toLower(trim(name)));
  return found == blocks_.end() ? nullptr : found->second;
}

}  // namespace bsp_to_glb::importers
