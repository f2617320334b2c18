#include "bsp_to_glb/assets/steam_library.hpp"

#include <array>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/platform.hpp"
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

/// Steam's own folder, from the home folder: on Linux as it comes, from Debian, Flatpak and Snap;
/// on macOS; on Windows; and that of SteamCMD, which installs servers.
constexpr std::array kSteamFolders{".local/share/Steam",
                                   ".steam/steam",
                                   ".steam/root",
                                   ".steam/debian-installation",
                                   ".var/app/com.valvesoftware.Steam/.local/share/Steam",
                                   ".var/app/com.valvesoftware.Steam/data/Steam",
                                   "snap/steam/common/.local/share/Steam",
                                   "Library/Application Support/Steam",
                                   "../../Program Files (x86)/Steam",
                                   "Steam"};

/// Appends the "steamapps" folder of `root`, and those of the other libraries that it lists.
void addLibraries(const FileSource& files, const Path& root, std::vector<Path>& libraries) {
  const auto add = [&](const Path& library) {
    if (const std::optional<Path> steamapps = findIgnoringCase(files, library / "steamapps"))
      libraries.push_back(*steamapps);
  };
  add(root);
  for (const char* name : {"steamapps/libraryfolders.vdf", "config/libraryfolders.vdf"}) {
    withSteamFile(files, findIgnoringCase(files, root / name).value_or(root / name),
                  [&](const keyvalues::Node& list) {
                    for (const keyvalues::Node& library : list.children()) {
                      const Path path =
                          withForwardSlashes(library.text("path").value_or(library.value));
                      if (path.has_root_directory()) add(path);
                    }
                  });
  }
}

std::vector<Path> findLibraries(const FileSource& files, const Path& folder) {
  std::vector<Path> libraries;
  for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (equalsNoCase(above.filename().string(), "steamapps"))
      addLibraries(files, above.parent_path(), libraries);
  }
  for (const Path& steam : platform::registeredSteamFolders())
    addLibraries(files, steam, libraries);
  for (const Path& home : files.homeFolders()) {
    for (const char* steam : kSteamFolders) {
      if (files.isFolder(home / steam)) addLibraries(files, home / steam, libraries);
    }
  }
  return libraries;
}

}  // namespace

std::optional<std::string> workshopAppOf(const Path& path) {
  for (Path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (endsWithNoCase(above.parent_path().generic_string(), "/steamapps/workshop/content"))
      return above.filename().string();
  }
  return std::nullopt;
}

std::optional<Path> findSteamApp(const FileSource& files, const Path& folder,
                                 std::string_view appId) {
  const std::optional<std::int32_t> number = parseInt(appId);
  if (!number) return std::nullopt;
  std::optional<Path> install;
  for (const Path& library : findLibraries(files, folder)) {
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
