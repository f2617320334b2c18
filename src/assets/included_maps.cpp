#include "bsp_to_glb/assets/included_maps.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

namespace bsp_to_glb::assets {
namespace {

std::optional<Path> findFile(const Path& path) {
  std::error_code absent;
  std::optional<Path> found = findIgnoringCase(path.lexically_normal());
  return found && is_regular_file(*found, absent) ? found : std::nullopt;
}

std::optional<Path> instancePathOf(const Path& game) {
  const std::optional<Path> file = findFile(game / "gameinfo.txt");
  if (!file) return std::nullopt;
  const Blob text = readFile(*file);
  const keyvalues::Document document(text.text());
  const keyvalues::Node* info = document.firstBlock();
  const auto folder = info != nullptr ? info->text("InstancePath") : std::nullopt;
  return folder ? std::optional(game / withForwardSlashes(*folder)) : std::nullopt;
}

std::vector<Path> searchFolders(const Path& map, const Mounts& mounts) {
  std::vector<Path> folders;
  for (Path inner = resolvedPath(map); inner.has_relative_path(); inner = inner.parent_path()) {
    folders.push_back(inner.parent_path());
  }
  for (const Mount& mount : mounts.all()) {
    if (const auto folder = instancePathOf(mount.location)) folders.push_back(*folder);
  }
  return folders;
}

}  // namespace

editor::SourceFile asSourceFile(const Path& path, Blob text) {
  return {resolvedPath(path).string(), std::move(text)};
}

editor::FileLoader includedMapLoader(const Path& map, std::string_view extension,
                                     const Mounts& mounts) {
  const auto folders = std::make_shared<Lazy<std::vector<Path>>>();
  return [map, extension, folders, &mounts](std::string_view name, const editor::SourceFile& from) {
    const std::string file =
        fmt::format("{}{}", name, endsWithNoCase(name, extension) ? "" : extension);
    std::optional<Path> found = findFile(Path(from.identity).parent_path() / file);
    for (const Path& folder : folders->get([&] { return searchFolders(map, mounts); })) {
      if (!found) found = findFile(folder / file);
    }
    return found ? std::optional(asSourceFile(*found, readFile(*found))) : std::nullopt;
  };
}

}  // namespace bsp_to_glb::assets
