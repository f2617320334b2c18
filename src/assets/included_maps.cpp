#include "bsp_to_glb/assets/included_maps.hpp"

#include "bsp_to_glb/assets/game_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/project.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

namespace bsp_to_glb::assets {
namespace {

std::optional<Path> instancePathOf(const FileSource& files, const Path& game) {
  const std::optional<Path> file = gameInfoIn(files, game);
  if (!file) return std::nullopt;
  const Blob text = files.read(*file);
  const keyvalues::Document document(text.text());
  const keyvalues::Node* info = document.firstBlock();
  const auto folder = info != nullptr ? info->text("InstancePath") : std::nullopt;
  return folder ? std::optional(game / withForwardSlashes(*folder)) : std::nullopt;
}

struct Search {
  Project project;
  std::vector<Path> folders = project.foldersAroundMap();
};

Search planSearch(const Path& map, const Mounts& mounts) {
  Search search{{map, mounts}};
  for (const Mount& mount : mounts.all()) {
    if (const auto folder = instancePathOf(mounts.files(), mount.location)) {
      search.project.allow(*folder);
      search.folders.push_back(*folder);
    }
  }
  return search;
}

}  // namespace

editor::SourceFile asSourceFile(const FileSource& files, const Path& path, Blob text) {
  return {files.resolve(path).string(), std::move(text)};
}

editor::FileLoader includedMapLoader(const Path& map, std::string_view extension,
                                     const Mounts& mounts, NearbyFiles* log) {
  const auto planned = std::make_shared<Lazy<Search>>();
  // The question that first led to each file, by its identity.
  const auto questions = std::make_shared<std::map<std::string, std::string>>();
  questions->emplace(mounts.files().resolve(map).string(),
                     fmt::format("{}{}", NearbyFiles::kIncluded, extension));
  return [map, extension = std::string(extension), planned, questions, log, &mounts](
             std::string_view name, const editor::SourceFile& from) {
    const std::string file =
        fmt::format("{}{}", name, endsWithNoCase(name, extension) ? "" : extension);
    const Search& search = planned->get([&] { return planSearch(map, mounts); });
    std::optional<Path> found = search.project.findFile(Path(from.identity).parent_path() / file);
    for (const Path& folder : search.folders) {
      if (!found) found = search.project.findFile(folder / file);
    }
    std::optional<editor::SourceFile> loaded;
    if (found) loaded = asSourceFile(mounts.files(), *found, mounts.files().read(*found));
    if (log != nullptr) {
      const std::string question = (*questions)[from.identity] + '\0' + std::string(name);
      log->record(question, loaded ? std::optional(loaded->text) : std::nullopt);
      if (loaded) questions->emplace(loaded->identity, question);
    }
    return loaded;
  };
}

}  // namespace bsp_to_glb::assets
