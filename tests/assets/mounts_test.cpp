#include "bsp_to_glb/assets/game_discovery.hpp"
#include "bsp_to_glb/assets/game_location.hpp"
#include "bsp_to_glb/assets/mount_plan.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "builders/gma_builder.hpp"
#include "builders/vpk_builder.hpp"
#include "builders/zip_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

struct Game {
  explicit Game(const Path& path) : report(assets::mountGame(path, mounts, warnings)) {}

  std::string text(std::string_view path) const {
    const auto hit = mounts.read(path);
    return hit ? std::string(hit->content.text()) : "absent";
  }
  Names mountedUnder(const TempFolder& root) const {
    Names names;
    for (const Path& path : report.mounted) names.push_back(fs::relative(path, root.path()));
    return names;
  }

  assets::Mounts mounts{disk()};
  Warnings warnings;
  assets::GameReport report;
};

std::string gameInfo(const std::string& searchPaths) {
  return "GameInfo { game Title FileSystem { SteamAppId 620 SearchPaths {" + searchPaths + "} } }";
}

Bytes smallVpk() {
  return VpkBuilder().add("a.txt", "vpk").bytes();
}

}  // namespace

TEST_CASE("references become material paths") {
  CHECK(assets::materialPath(" \\Brick\\.\\\\Wall ", ".vmt") == "materials/Brick/Wall.vmt");
  CHECK(assets::materialPath("/MATERIALS/a.VTF", ".vtf") == "materials/a.vtf");
  CHECK(assets::materialPath("a.vmt", ".vtf") == "materials/a.vmt.vtf");
}

TEST_CASE("canonical paths never leave the root") {
  CHECK(assets::canonicalPath("Models\\a/../B//c.MDL") == "models/b/c.mdl");
  CHECK_FALSE(assets::canonicalPath("a/../../b"));
  CHECK_FALSE(assets::canonicalPath("c:/b"));
}

TEST_CASE("a mounted folder ignores case, and the first name in byte order wins") {
  const TempFolder folder;
  folder.write("Materials/WALL.vmt", "upper");
  folder.write("Materials/wall.vmt", "lower");
  folder.write("materials/floor.vmt", "floor");
  SKIP_UNLESS(folder.list().size() == 5, "the file system ignores case");
  const Game game(folder.path());

  CHECK(game.text("MATERIALS\\Wall.vmt") == "upper");
  CHECK(game.text("materials/floor.vmt") == "floor");
  CHECK(game.text("materials") == "absent");
  CHECK(game.mounts.list("Materials/W", ".VMT") == Names{"materials/wall.vmt"});
}

TEST_CASE("a mounted folder follows links, and lists a loop once") {
  const TempFolder folder;
  folder.write("elsewhere/a.vmt", "linked");
  fs::create_directory(folder / "game");
  fs::create_directory_symlink("../elsewhere", folder / "game/materials");
  fs::create_directory_symlink("../game", folder / "elsewhere/loop");
  fs::create_symlink("nowhere", folder / "elsewhere/dangling.vmt");
  const Game game(folder / "game");

  CHECK(game.text("materials/loop/materials/a.vmt") == "linked");
  CHECK(game.text("../elsewhere/a.vmt") == "absent");
  CHECK(game.mounts.list("", "") == Names{"materials/a.vmt"});
}

TEST_CASE("every kind of archive mounts and lists its maps") {
  const TempFolder folder;
  const auto vpk = VpkBuilder().add("Maps/A.bsp", "map", {.part = 7}).add("maps/a.nav", "nav");
  folder.write("x_dir.vpk", vpk.bytes());
  folder.write("X_007.VPK", vpk.part(7));
  folder.write("x.gma", GmaBuilder().add("Maps/A.bsp", "map").add("a.bsp", "").bytes());
  folder.write("x.zip", ZipBuilder().add("Maps\\A.bsp", "map").add("maps/../b.bsp", "").bytes());
  const Game game(folder / GENERATE("x_dir.vpk", "x.vpk", "x.gma", "x.zip"));

  CHECK(game.mounts.list("maps/", ".bsp") == Names{"maps/a.bsp"});
  CHECK(game.text("maps/a.bsp") == "map");
}

TEST_CASE("a mount plan is searched in order, and a bad hit does not fall through") {
  const TempFolder folder;
  folder.write("x_dir.vpk",
               VpkBuilder().add("a.vmt", "vpk").add("b.vmt", "?", {.part = 0}).bytes());
  for (const char* name : {"a.vmt", "b.vmt", "c.vmt"}) folder.write(Path("sub/loose") / name, "");
  assets::Mounts mounts{disk()};

  assets::mountPlan(folder.write("plan.json",
                                 "\xEF\xBB\xBF"
                                 R"({"schemaVersion": 1, "mounts": [
      {"id": "first", "kind": "vpk", "path": "x_dir.vpk"},
      {"id": "Second_2", "kind": "directory", "path": "sub\\loose"}]})"),
                    mounts);

  CHECK(mounts.read("a.vmt")->mount->id == "first");
  CHECK(mounts.read("c.vmt")->mount->id == "Second_2");
  CHECK_THROWS_WITH(mounts.read("b.vmt"), mentions("x_000.vpk"));
}

TEST_CASE("a faulty mount plan is refused with its cause") {
  const auto [entries, cause] = GENERATE(table<std::string, std::string>({
      {R"({"id": "a", "kind": "directory", "path": ".", "x": 1})", "unknown key \"x\""},
      {R"({"id": "a", "kind": "directory"})", "\"path\" is missing"},
      {R"({"id": "a b", "kind": "directory", "path": "."})", "an id has"},
      {R"({"id": 1, "kind": "directory", "path": "."})", "\"id\" must be text"},
      {R"({"id": "a", "kind": "tar", "path": "."})", "the kind is"},
      {R"({"id": "a", "kind": "directory", "path": "absent"})", "cannot mount"},
      {R"({"id": "a", "kind": "directory", "path": "."},
          {"id": "a", "kind": "directory", "path": "."})",
       "mount 1: the id \"a\" is used twice"},
      {"{", "not JSON"},
  }));
  const TempFolder folder;
  const Path plan = folder.write("p.json", R"({"schemaVersion": 1, "mounts": [)" + entries + "]}");
  assets::Mounts mounts{disk()};

  CHECK_THROWS_WITH(assets::mountPlan(plan, mounts), mentions(cause));
}

TEST_CASE("gameinfo.txt mounts its search paths in order, and reports the rest") {
  const TempFolder root;
  root.write("tf/GameInfo.txt", gameInfo(R"(
      game+mod tf/custom/*   game+mod TF\misc.vpk   game_lv tf/lv.vpk   gamebin tf/bin
      game tf/lv.vpk [$X360]   Game |GameInfo_Path|.   game tf   game tf/absent/*
      game |all_source_engine_paths|hl2   game hl2/english.vpk )"));
  for (const char* name :
       {"tf/custom/B_dir.vpk", "tf/misc_dir.vpk", "tf/lv.vpk", "hl2/pak01_dir.vpk"}) {
    root.write(name, smallVpk());
  }
  for (const char* name : {"tf/custom/a/x", "tf/custom/B_000.vpk", "tf/custom/bad.vpk", "tf/bin/x",
                           "tf/custom/readme.txt", "update/x", "tf_dlc2/x", "tf_dlc10/x"}) {
    root.write(name, "text");
  }

  const Game game(root / GENERATE("tf", "tf/", "tf/gameinfo.txt", "."));

  CHECK(game.report.title == "Title");
  CHECK(game.mountedUnder(root) == Names{"tf/custom/a", "tf/custom/B_dir.vpk", "tf/misc_dir.vpk",
                                         "update", "tf_dlc10", "tf_dlc2", "tf", "hl2/pak01_dir.vpk",
                                         "hl2"});
  CHECK(game.report.missing == Names{"hl2/english.vpk"});
  REQUIRE(game.warnings.groups().size() == 1);
  CHECK_THAT(describe(game.warnings.groups()[0]), mentions("bad.vpk"));
}

TEST_CASE("a mod finds the games that it builds on through Steam's files and mount.cfg") {
  const TempFolder root;
  root.write("one/steamapps/sourcemods/mod/gameinfo.txt",
             gameInfo("game |gameinfo_path|. game portal2 game |appid_440|tf game |appid_9|x "));
  root.write("one/steamapps/sourcemods/mod/cfg/mount.cfg",
             "mountcfg { a \"" + (root / "css").string() + R"(" b "C:\absent" })");
  root.write("one/steamapps/appmanifest_620.acf", "AppState { installdir \"Portal 2\" }");
  root.write("one/steamapps/libraryfolders.vdf",
             "libraryfolders { 1 { path \"" + (root / "two").string() + "\" } }");
  root.write("two/steamapps/appmanifest_440.acf", "AppState { installdir TF2 }");
  root.write("one/steamapps/common/Portal 2/portal2/x", "");
  root.write("two/steamapps/common/TF2/tf/x", "");
  root.write("css/css_dir.vpk", smallVpk());

  const Game game(root / "one/steamapps/sourcemods/mod");

  CHECK(game.mountedUnder(root) == Names{"one/steamapps/sourcemods/mod",
                                         "one/steamapps/common/Portal 2/portal2",
                                         "two/steamapps/common/TF2/tf", "css", "css/css_dir.vpk"});
  CHECK(game.report.missing == Names{"|appid_9|x", "C:\\absent"});
}

TEST_CASE("a Strata game mounts folders of other apps after its own") {
  const TempFolder root;
  root.write("steamapps/common/p2ce/gameinfo.txt",
             "GameInfo { mount { 620 { required 1 portal2 {} absent {} } } }");
  root.write("steamapps/appmanifest_620.acf", "AppState { installdir Portal }");
  root.write("steamapps/common/Portal/portal2/x", "");

  const Game game(root / "steamapps/common/p2ce");

  CHECK(game.mountedUnder(root) ==
        Names{"steamapps/common/p2ce", "steamapps/common/Portal/portal2"});
  CHECK(game.report.missing == Names{"|appid_620|absent"});
}

TEST_CASE("the game is found above its map") {
  const TempFolder root;
  root.write("tf/gameinfo.txt", gameInfo(""));

  CHECK(assets::findGameAbove(disk(), root / "tf/maps/a.bsp") == root / "tf");
  CHECK(assets::findGameAbove(disk(), root / "tf/download/maps/a.bsp") == root / "tf");
  CHECK_FALSE(assets::findGameAbove(disk(), root / "tf/../maps/a.bsp"));
}

TEST_CASE("what is no game is refused with its cause") {
  const TempFolder root;
  root.write("a/gameinfo.txt", "");
  root.write("b/gameinfo.txt", "");

  CHECK_THROWS_WITH(Game(root.path()), mentions("several games"));
  CHECK_THROWS_WITH(Game(root / "a"), mentions("no GameInfo block"));
  CHECK_THROWS_WITH(Game(root / "absent"), mentions("cannot mount"));
  CHECK_THROWS_WITH(Game(root.write("game.exe", "")), mentions("not a folder"));
}

TEST_CASE("every file of every corpus archive is read, unless its part is absent") {
  SKIP_WITHOUT_CORPUS();
  std::size_t read = 0;

  for (const char* extension : {".vpk", ".gma"}) {
    for (const Path& archive : corpusFiles("source", extension)) {
      INFO(archive);
      if (assets::isVpkPartName(archive)) {
        CHECK_THROWS_WITH(Game(archive), mentions("name the _dir.vpk file"));
        continue;
      }
      const Game game(archive);
      for (const std::string& path : game.mounts.list("", "")) {
        if (archive.parent_path().filename() == "v2_chunks_missing") {
          CHECK_THROWS_WITH(game.mounts.read(path), mentions("No such file"));
        } else {
          CHECK(game.mounts.read(path));
          ++read;
        }
      }
    }
  }
  CHECK(read > 0);
}

TEST_CASE("every corpus gameinfo.txt mounts its own folder, and reports the retail ones") {
  SKIP_WITHOUT_CORPUS();
  const std::vector<Path> files = corpusFiles("source", "gameinfo.txt");
  REQUIRE_FALSE(files.empty());

  for (const Path& file : files) {
    INFO(file);
    const Game game(file.parent_path());
    CHECK_FALSE(game.report.title.empty());
    CHECK(game.report.mounted == std::vector{fs::canonical(file.parent_path())});
    CHECK_FALSE(game.report.missing.empty());
    CHECK(game.warnings.groups().empty());
  }
}

}  // namespace bsp_to_glb::test
