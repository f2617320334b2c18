#include "bsp_to_glb/assets/game_discovery.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/game_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/quake_game.hpp"
#include "bsp_to_glb/assets/steam_library.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/gameinfo/gameinfo.hpp"

namespace bsp_to_glb::assets {
namespace {

constexpr WarningKind kUnmountable{"unmountableArchive",
                                   "Game archives that could not be opened were left out"};

bool holdsAssets(const FileSource& files, const Path& folder) {
  return findIgnoringCase(files, folder / "materials") ||
         findIgnoringCase(files, folder / "models");
}

/// "foo.vpk" means "foo_dir.vpk" when the archive is in parts.
std::optional<Path> findOnDisk(const FileSource& files, const Path& path) {
  std::optional<Path> found = findIgnoringCase(files, path);
  if (found || !equalsNoCase(path.extension().string(), ".vpk")) return found;
  return findIgnoringCase(files, path.parent_path() / (path.stem().string() + "_dir.vpk"));
}

/// The archives that the game loads by itself: VPKs but not their parts, and add-ons.
bool isGameArchive(const Path& path) {
  const std::string name = toLower(path.filename().string());
  return (name.ends_with(".vpk") && !isVpkPartName(path)) || name.ends_with(".gma") ||
         name.ends_with("_legacy.bin");
}

/// Adds mounts, each place once, and keeps the report.
class Mounter {
 public:
  Mounter(Mounts& mounts, Warnings& warnings) : mounts_(mounts), warnings_(warnings) {}

  const FileSource& files() const { return mounts_.files(); }

  GameReport& report() { return report_; }

  void mount(const Path& path) {
    const Path location = files().resolve(path);
    const auto isHere = [&](const Mount& other) { return other.location == location; };
    if (std::any_of(mounts_.all().begin(), mounts_.all().end(), isHere)) return;
    // By the name given: the parts of a linked VPK lie beside the link.
    mounts_.add(
        {fmt::format("game-{}", mounts_.all().size() + 1), location, openFileTree(files(), path)});
    report_.mounted.push_back(location);
  }

  /// An archive, or a folder behind its pakNN_dir.vpk files.
  void mountSearchPath(const Path& path) {
    for (const Path& file : folderContent(files(), path)) {
      const std::string name = toLower(file.filename().string());
      if (name.starts_with("pak") && name.ends_with("_dir.vpk")) mountOrWarn(file);
    }
    mountOrWarn(path);
  }

  /// A folder that no gameinfo.txt describes, with all the archives in it.
  void mountContent(const Path& folder) {
    mount(folder);
    mountArchivesIn(folder);
  }

  void mountArchivesIn(const Path& folder) {
    for (const Path& file : folderContent(files(), folder)) {
      if (isGameArchive(file)) mountOrWarn(file);
    }
  }

  /// What "folder/*" means.
  void mountEachIn(const Path& folder) {
    std::vector<Path> content = folderContent(files(), folder);
    std::stable_sort(content.begin(), content.end(), [](const Path& a, const Path& b) {
      return toLower(a.string()) < toLower(b.string());
    });
    for (const Path& path : content) {
      if (files().isFolder(path) || isGameArchive(path)) mountSearchPath(path);
    }
  }

  void mountInOrder(const std::vector<Path>& paths) {
    for (const Path& path : paths) mountOrWarn(path);
  }

  void noteMissing(std::string_view searchPath) {
    std::vector<std::string>& missing = report_.missing;
    if (std::count(missing.begin(), missing.end(), searchPath) == 0) {
      missing.emplace_back(searchPath);
    }
  }

 private:
  void mountOrWarn(const Path& path) {
    try {
      mount(path);
    } catch (const Error& error) {
      warnings_.add(kUnmountable, printable(error.what()));
    }
  }

  Mounts& mounts_;
  Warnings& warnings_;
  GameReport report_;
};

/// Mounts what one gameinfo.txt asks for.
class GameInfoMounter {
 public:
  GameInfoMounter(Path folder, Mounter& mounter) : folder_(std::move(folder)), mounter_(mounter) {}

  void mount(const gameinfo::GameInfo& info) {
    mounter_.report().title = info.title;
    installs_ = {folder_.parent_path()};
    // A mod in steamapps/sourcemods runs from the install of the game that it builds on.
    if (const auto base = findSteamApp(files(), folder_, info.steamAppId))
      installs_.push_back(*base);
    for (const std::string& path : info.searchPaths) addSearchPath(path);
    mounter_.mountSearchPath(folder_);
    for (const std::string& path : info.appFolders) addSearchPath(path);
    // Garry's Mod ships content in archives that it mounts without listing them.
    if (findIgnoringCase(files(), folder_ / "garrysmod_dir.vpk")) {
      mounter_.mountArchivesIn(
          findIgnoringCase(files(), folder_.parent_path() / "sourceengine").value_or(folder_));
      mounter_.mountArchivesIn(folder_);
    }
  }

 private:
  const FileSource& files() const { return mounter_.files(); }

  void addSearchPath(std::string_view written) {
    const bool isWildcard = written.ends_with('*');
    const std::optional<Path> path =
        locate(withForwardSlashes(written.substr(0, written.size() - (isWildcard ? 1 : 0))));
    if (isWildcard) {
      if (path) mounter_.mountEachIn(*path);
    } else if (path) {
      if (files().isFolder(*path)) addUpdatesOf(files().resolve(*path));
      mounter_.mountSearchPath(*path);
    } else {
      mounter_.noteMissing(written);
    }
  }

  /// "update" and "<game>_dlcN" outrank a game's folder without being listed.
  void addUpdatesOf(const Path& game) {
    if (!gameInfoIn(files(), game)) return;
    const std::string dlcPrefix = game.filename().string() + "_dlc";
    std::vector<std::pair<std::int32_t, Path>> ranked;
    for (const Path& sibling : folderContent(files(), game.parent_path())) {
      const std::string name = sibling.filename().string();
      if (!files().isFolder(sibling)) continue;
      if (equalsNoCase(name, "update")) ranked.emplace_back(INT32_MAX, sibling);
      if (!startsWithNoCase(name, dlcPrefix)) continue;
      if (const auto number = parseInt(name.substr(dlcPrefix.size()))) {
        ranked.emplace_back(*number, sibling);
      }
    }
    std::sort(ranked.rbegin(), ranked.rend());
    for (const auto& update : ranked) mounter_.mountSearchPath(update.second);
  }

  std::optional<Path> locate(std::string_view path) const {
    std::vector<Path> roots = installs_;
    if (const std::size_t end = path.find('|', 1); path.starts_with('|') && end != path.npos) {
      roots = rootsOf(toLower(path.substr(1, end - 1)));
      path.remove_prefix(std::min(path.find_first_not_of('/', end + 1), path.size()));
    }
    for (const Path& root : roots) {
      if (auto found = findOnDisk(files(), root / path)) return found;
    }
    return std::nullopt;
  }

  std::vector<Path> rootsOf(std::string_view token) const {
    constexpr std::string_view kApp = "appid_";
    if (token == "gameinfo_path") return {folder_};
    if (token == "all_source_engine_paths") return installs_;
    if (!token.starts_with(kApp)) return {};
    const std::optional<Path> app = findSteamApp(files(), folder_, token.substr(kApp.size()));
    return app ? std::vector{*app} : std::vector<Path>();
  }

  Path folder_;
  std::vector<Path> installs_;  // where relative search paths start
  Mounter& mounter_;
};

void readMountCfg(const Path& file, const Path& install, Mounter& mounter) {
  const FileSource& files = mounter.files();
  const Blob text = files.read(file);
  within(file.string(), [&] {
    for (const std::string& written : gameinfo::parseMountCfg(text.text())) {
      const auto folder = findIgnoringCase(files, install / withForwardSlashes(written));
      if (folder && files.isFolder(*folder)) {
        mounter.mountContent(*folder);
      } else {
        mounter.noteMissing(written);
      }
    }
  });
}

void readGameInfo(const Path& file, Mounter& mounter) {
  const FileSource& files = mounter.files();
  // Links stay as they are, since a linked game folder belongs to the install around the link.
  const Path folder = absolutePath(file).parent_path();
  const Blob text = files.read(file);
  within(file.string(),
         [&] { GameInfoMounter(folder, mounter).mount(gameinfo::parse(text.text())); });
  if (const auto mountCfg = findIgnoringCase(files, folder / "cfg/mount.cfg")) {
    readMountCfg(*mountCfg, folder.parent_path(), mounter);
  }
}

/// The gameinfo.txt of a folder or, for an install such as "Team Fortress 2", of its one game.
std::optional<Path> gameInfoFor(const FileSource& files, const Path& folder) {
  if (auto own = gameInfoIn(files, folder)) return own;
  if (holdsAssets(files, folder)) return {};
  std::optional<Path> found;
  for (const Path& child : folderContent(files, folder)) {
    const std::optional<Path> info =
        files.isFolder(child) ? gameInfoIn(files, child) : std::nullopt;
    if (info && found) {
      fail(ErrorKind::Usage, "{} holds several games; name one, such as {} or {}", folder.string(),
           found->parent_path().string(), child.string());
    }
    if (info) found = info;
  }
  return found;
}

/// The game to which a folder without a gameinfo.txt of its own adds, as a DLC's does.
std::optional<Path> gameExtendedBy(const FileSource& files, const Path& folder) {
  if (gameInfoIn(files, folder)) return std::nullopt;
  return findGameBeside(files, absoluteFolder(folder));
}

}  // namespace

GameReport mountGame(const Path& game, Mounts& mounts, Warnings& warnings) {
  const FileSource& files = mounts.files();
  Mounter mounter(mounts, warnings);
  const Path path = findOnDisk(files, game).value_or(game);
  if (equalsNoCase(path.filename().string(), "gameinfo.txt")) {
    readGameInfo(path, mounter);
  } else if (!files.isFolder(path)) {
    mounter.mount(path);
  } else if (const auto main = gameExtendedBy(files, path)) {
    readGameInfo(gameInfoIn(files, *main).value_or(*main), mounter);
    mounter.mountSearchPath(path);
  } else if (const auto info = gameInfoFor(files, path)) {
    readGameInfo(*info, mounter);
  } else {
    mounter.mountInOrder(quakeSearchPath(files, path));
    mounter.mountContent(path);
    mounter.report().looksEmpty = mounter.report().mounted.size() == 1 && !holdsAssets(files, path);
  }
  return std::move(mounter.report());
}

}  // namespace bsp_to_glb::assets
