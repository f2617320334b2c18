#include "bsp_to_glb/assets/steam_library.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

namespace bsp_to_glb::assets {
namespace {

/// Calls `use` with the first block of one of Steam's own files. An unreadable one says nothing:
/// the caller then reports the app as missing.
template <class Use>
void withSteamFile(const FileSource& files, const Path& file, Use&& use) {
  try {
    const Blob text = files.read(file);
    const keyvalues::Document document(text.text());
    if (const keyvalues::Node* block = document.firstBlock()) use(*block);
  } catch (const Error&) {
    return;
  }
}

std::vector<Path> librariesKnownTo(const FileSource& files, const Path& steamapps) {
  std::vector<Path> libraries{steamapps};
  withSteamFile(files, steamapps / "libraryfolders.vdf", [&](const keyvalues::Node& list) {
    for (const keyvalues::Node& library : list.children()) {
      const Path root = withForwardSlashes(library.text("path").value_or(library.value));
      if (root.is_absolute()) libraries.push_back(root / "steamapps");
    }
  });
  return libraries;
}

}  // namespace

std::optional<Path> findSteamApp(const FileSource& files, const Path& folder,
                                 std::string_view appId) {
  const std::optional<std::int32_t> number = parseInt(appId);
  Path steamapps = folder;
  while (steamapps.has_relative_path() &&
         !equalsNoCase(steamapps.filename().string(), "steamapps")) {
    steamapps = steamapps.parent_path();
  }
  if (!number || !steamapps.has_relative_path()) return std::nullopt;

  std::optional<Path> install;
  for (const Path& library : librariesKnownTo(files, steamapps)) {
    const Path manifest = library / fmt::format("appmanifest_{}.acf", *number);
    withSteamFile(files, manifest, [&](const keyvalues::Node& app) {
      if (const auto name = app.text("installdir")) {
        install = findIgnoringCase(files, library / "common" / *name);
      }
    });
    if (install) break;
  }
  return install;
}

}  // namespace bsp_to_glb::assets
