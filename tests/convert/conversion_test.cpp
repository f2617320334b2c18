#include "bsp_to_glb/convert/conversion.hpp"

#include <set>

#include "bsp_to_glb/convert/output_plan.hpp"
#include "builders/map_builder.hpp"
#include "builders/memory_files.hpp"
#include "builders/vtf_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

/// A lit map in a game that is not on the disk.
struct MemoryGame {
  MemoryGame() {
    MapBuilder map;
    map.light(map.addFloor(64), Vec3(1));
    source.add("/game/maps/a.bsp", Blob(map.file().bytes()));
    addText("/game/gameinfo.txt",
            "GameInfo { FileSystem { SearchPaths { game |gameinfo_path|. } } }");
    addText("/game/Materials/test/wall.vmt", "LightmappedGeneric { $basetexture test/wall }");
  }

  void addText(const Path& path, std::string_view text) {
    source.add(path, Blob(Bytes(text.begin(), text.end())));
  }

  convert::Result run() {
    convert::settle(request);
    const assets::GameContent content =
        mountContent(source, request.settings.mounts, request.input, warnings);
    return convert::Conversion(request, {.mounts = content.mounts,
                                         .sink = sink,
                                         .pool = pool,
                                         .timings = timings,
                                         .warnings = warnings})
        .run();
  }

  convert::Request request{.input = "/game/maps/a.bsp",
                           .outputs = {{output::flag::kOut, "/out/a.glb"}}};
  MemorySource source;
  MemorySink sink;
  ThreadPool pool{2};
  Timings timings;
  Warnings warnings;
};

}  // namespace

TEST_CASE("the driver reaches files only through its source and its sink") {
  MemoryGame game;
  game.source.add("/game/materials/test/wall.vtf", Blob(buildVtf(solidImage(4, 4, Rgba8(255)))));
  game.request.settings.sidecars = true;
  const convert::Result result = game.run();

  CHECK(result.missingAssets.empty());
  CHECK(result.figures.images == 1);
  CHECK(game.sink.committed().at("/out/a.glb").starts_with("glTF"));
  CHECK(game.sink.committed().contains("/out/a.lightmap.bump-2.png"));
}

TEST_CASE("a strict run commits nothing after a warning, and all after a note") {
  MemoryGame game;
  game.request.settings.strict = true;
  game.request.flags = {"--no-csg"};
  CHECK_THROWS_WITH(game.run(), mentions("materials/test/wall.vtf"));
  CHECK(game.sink.committed().empty());

  MemoryGame whole;
  whole.source.add("/game/materials/test/wall.vtf", Blob(buildVtf(solidImage(4, 4, Rgba8(255)))));
  whole.request = game.request;
  CHECK(whole.run().files.size() == 1);
  CHECK_THAT(describe(whole.warnings.notes().at(0)), mentions("--no-csg on a compiled Valve BSP"));
}

TEST_CASE("the pakfile's folder must be new, in a folder that exists") {
  MemoryGame game;
  const auto [folder, cause] = GENERATE(table<std::string, std::string>(
      {{"/game/maps/", "exists already"}, {"/absent/pak", "parent"}}));
  game.request.outputs = {{output::flag::kPakFolder, folder},
                          {output::flag::kPakManifest, "/pak.json"}};
  CHECK_THROWS_WITH(game.run(), mentions(cause));
}

TEST_CASE("each row of the table of outputs has a flag of its own, and is written by some row") {
  std::set<std::string_view> flags;
  std::set<std::string_view> withWriters;
  for (const convert::OutputKind& kind : convert::outputTable()) {
    CHECK(flags.insert(kind.flag).second);
    if (kind.write != nullptr) withWriters.insert(kind.flag);
  }
  for (const convert::OutputKind& kind : convert::outputTable()) {
    CAPTURE(kind.flag);
    CHECK((kind.needs.empty() || flags.contains(kind.needs)));
    CHECK((kind.flag == output::flag::kOut || kind.write != nullptr ||
           withWriters.contains(kind.needs)));
  }
}

}  // namespace bsp_to_glb::test
