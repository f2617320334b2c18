#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "builders/fields.hpp"
#include "builders/memory_files.hpp"
#include "builders/phy_builder.hpp"
#include "builders/rigged_mdl.hpp"
#include "builders/vtf_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

constexpr std::uint32_t kIsDelta = 0x4;
constexpr std::uint32_t kIsAutoplay = 0x8;
constexpr std::uint32_t kIsDeclared = 0x800;

/// A box in a game that is not on the disk.
struct LoneModel {
  LoneModel() {
    box.addBox({Vec3(-1), Vec3(1)});
    addText("/game/gameinfo.txt",
            "GameInfo { FileSystem { SearchPaths { game |gameinfo_path|. } } }");
  }

  void addText(const Path& name, std::string_view text) {
    source.add(name, Blob(Bytes(text.begin(), text.end())));
  }
  void addOther(const Path& name, const RiggedMdl& other) {
    source.add(name, Blob(other.addTo(MdlBuilder().mdl())));
  }

  const level::Level& open(const Bytes& mdl) {
    content.emplace(assets::mountContent(source, {}, path, warnings));
    input = importers::openInput(Blob(mdl), {.path = path,
                                             .options = options,
                                             .mounts = content->mounts,
                                             .pool = pool,
                                             .timings = timings,
                                             .warnings = warnings});
    return input->level();
  }
  const level::Level& open() {
    source.add("/game/models/box.vvd", Blob(box.vvd()));
    source.add("/game/models/box.dx90.vtx", Blob(box.vtx()));
    return open(rig.addTo(box.mdl()));
  }
  std::span<const Clip> clips() { return open().models.at(0).clips; }

  MdlBuilder box;
  RiggedMdl rig;
  Path path = "/game/models/box.mdl";
  importers::ImportOptions options;
  MemorySource source;
  ThreadPool pool{1};
  Timings timings;
  Warnings warnings;
  std::optional<assets::GameContent> content;
  std::unique_ptr<const importers::Input> input;
};

std::vector<float> heightsOf(const Clip& clip, std::size_t bone = 0) {
  std::vector<float> heights;
  for (const Pose& pose : clip.poses) heights.push_back(pose.at(bone).position.z);
  return heights;
}

std::string clipNames(std::span<const Clip> clips) {
  std::string names;
  for (const Clip& clip : clips) names += clip.name + ' ';
  return names;
}

}  // namespace

TEST_CASE("a sequence gives every frame at its own rate, however it is cut into sections") {
  LoneModel model;
  const std::int32_t section = GENERATE(0, 2, 3, 5);
  model.rig.sequences = {{.name = "Rise",
                          .lifts = {1, 1, 1, 4, -2, 7},
                          .framesPerSecond = 0.35F,
                          .framesPerSection = section}};
  const std::span<const Clip> clips = model.clips();
  REQUIRE(clipNames(clips) == "Rise ");
  CHECK(clips[0].framesPerSecond == 0.35F);
  CHECK(heightsOf(clips[0]) == std::vector<float>{1, 1, 1, 4, -2, 7});
}

TEST_CASE("a delta is added to the base pose, and an autoplay sequence to every other") {
  LoneModel model;
  model.rig.sequences = {{.name = "nod", .lifts = {1, 2}, .flags = kIsDelta},
                         {.name = "stand", .lifts = {30, 40}},
                         {.name = "taller", .lifts = {100}, .flags = kIsDelta | kIsAutoplay}};
  const level::Level& level = model.open();
  const std::span<const Clip> clips = level.models.at(0).clips;
  REQUIRE(clips.size() == 3);
  CHECK(heightsOf(clips[0]) == std::vector<float>{131, 132});
  CHECK(heightsOf(clips[1]) == std::vector<float>{130, 140});
  CHECK(heightsOf(clips[2]) == std::vector<float>{130});
  CHECK(level.poses.at(0).at(0).position.z == 130);
}

TEST_CASE("includes merge depth first, by the names of sequences, bones and attachments") {
  LoneModel model;
  model.rig = {.bones = {"root", "head"},
               .sequences = {{.name = "walk", .flags = kIsDeclared},
                             {.name = "never", .flags = kIsDeclared}},
               .includes = {"Models\\A.mdl", "models/b.mdl", "models/gone.mdl", "models/bad.mdl"}};
  model.addOther("/game/models/a.mdl", {.includes = {"models/a.mdl", "models/deep.mdl"}});
  model.addOther("/game/models/deep.mdl", {.bones = {"extra", "root", "HEAD"},
                                           .sequences = {{.name = "WALK", .lifts = {5}, .bone = 2}},
                                           .attachments = {"hat"}});
  model.addOther("/game/models/b.mdl", {.sequences = {{.name = "walk"}, {.name = "run"}}});
  model.addText("/game/models/bad.mdl", "IDST");

  const level::Level& level = model.open();
  const level::Model& read = level.models.at(0);
  REQUIRE(clipNames(read.clips) == "WALK run ");
  CHECK(heightsOf(read.clips[0], 1) == std::vector<float>{15});
  REQUIRE(read.attachments.size() == 1);
  CHECK(read.attachments[0].bone == 1);
  CHECK(level.missing.front().path == "models/gone.mdl");
  CHECK(model.warnings.has("badIncludedModel"));
}

TEST_CASE("sequences can be lent by another model, and chosen by a pattern") {
  LoneModel model;
  model.rig.sequences = {{.name = "idle"}};
  model.addOther("/elsewhere/moves.mdl", {.sequences = {{.name = "run_n"}, {.name = "Run_s"}}});
  model.addOther("/elsewhere/fish.mdl", {.bones = {"fin"}});
  model.options.animationsFrom = {"/elsewhere/moves.mdl"};
  SECTION("all") {
    CHECK(clipNames(model.clips()) == "idle run_n Run_s ");
  }
  SECTION("some") {
    model.options.sequences = "run_?";
    CHECK(clipNames(model.clips()) == "run_n Run_s ");
  }
  SECTION("a pattern that matches none") {
    model.options.sequences = "swim";
    CHECK(model.clips().empty());
    CHECK(model.warnings.has("noSuchSequence"));
  }
  SECTION("a skeleton with nothing in common") {
    model.options.animationsFrom = {"/elsewhere/fish.mdl"};
    CHECK_THROWS_WITH(model.open(), mentions("none of its bones"));
  }
}

TEST_CASE(
    "a model of animations alone needs no other file, and one with meshes names what it lacks") {
  LoneModel model;
  model.rig.sequences = {{.name = "idle"}};
  const level::Model& read = model.open(model.rig.addTo(MdlBuilder().mdl())).models.at(0);
  CHECK(read.bones.size() == 1);
  CHECK(read.clips.size() == 1);

  LoneModel incomplete;
  CHECK_THROWS_WITH(incomplete.open(incomplete.box.mdl()), mentions(".vvd file is missing"));
}

TEST_CASE("a flex with a pair is split between two targets by each vertex's side") {
  LoneModel model;
  model.rig.flexDescriptors = {"smileL", "smileR", "unused", "jaw"};
  model.rig.flexes = {{.descriptor = 0, .pair = 1, .vertex = 5, .side = 51},
                      {.descriptor = 3, .vertex = 2, .side = 255, .steps = -2048}};
  const level::Model& read = model.open().models.at(0);
  CHECK(std::vector(read.morphTargets.begin(), read.morphTargets.end()) ==
        std::vector<std::string>{"smileL", "smileR", "jaw"});
  const SkinnedMesh& mesh = read.meshes[0];
  REQUIRE(mesh.morphs.size() == 3);
  CHECK(mesh.morphs[0].positions.at(0).x == Approx(0.8));
  CHECK(mesh.morphs[1].positions.at(0).x == Approx(0.2));
  CHECK(mesh.morphs[2].positions.at(0).x == -0.5F);
  CHECK(mesh.positions.at(mesh.morphs[0].vertices.at(0)) ==
        model.box.meshes[0].vertices[5].position);
}

TEST_CASE("an eye shows its iris on its white, projected along the line of sight") {
  LoneModel model;
  model.rig.irisWidth = 4;
  model.addText("/game/materials/models/test/box.vmt", "Eyes { $basetexture white $iris iris }");
  model.source.add("/game/materials/white.vtf",
                   Blob(buildVtf(solidImage(4, 4, {200, 200, 200, 255}))));
  model.source.add("/game/materials/iris.vtf", Blob(buildVtf(solidImage(4, 4, {0, 0, 255, 255}))));
  const level::Level& level = model.open();

  const SkinnedMesh& mesh = level.models.at(0).meshes[0];
  for (std::size_t i = 0; i < mesh.positions.size(); ++i)
    CHECK(mesh.uvs[i] == Vec2(mesh.positions[i].y, -mesh.positions[i].z) / 4.0F + 0.5F);
  const level::Material& material =
      level.materials.at(level.nodes.at(0).model->materials.at(0).value());
  const Image image = level.images[material.base.pbr.baseTexture.value().image].pixels();
  CHECK(image.at(0, 0) == Rgba8(200, 200, 200, 255));
  CHECK(image.at(1, 1) == Rgba8(0, 0, 255, 255));
}

TEST_CASE("each skin has its materials, and --skin chooses the one that is shown") {
  LoneModel model;
  model.box.textures = {"red", "blue"};
  model.box.skins = {{0}, {1}};
  model.options.skin = GENERATE(1, 2);
  const level::Level& level = model.open();
  const level::ModelInstance& instance = level.nodes.at(0).model.value();
  REQUIRE(instance.skins.size() == 2);
  CHECK(level.materials.at(instance.skins[1].at(0).value()).name == "models/test/blue");
  CHECK(instance.materials == instance.skins[model.options.skin % 2]);
  CHECK(model.warnings.has("noSuchSkin") == (model.options.skin == 2));
}

TEST_CASE("the solids of a ragdoll stand at their bones, and a lone solid in the model's space") {
  LoneModel model;
  model.rig.bones = {"root", "head"};
  model.options.colliders = true;
  const std::size_t count = GENERATE(1, 2);
  const PhyModel physics{.solids = std::vector(count, phySolid({{Vec3(0), Vec3(2)}})),
                         .keyText = "solid { index 0 name Head }"};
  model.source.add("/game/models/box.phy", Blob(phyFile(physics)));
  const level::Level& level = model.open();
  REQUIRE(level.colliders.size() == count);
  Box bounds;
  for (const Vec3& position : level.colliders[0].positions) bounds.add(position);
  CHECK(bounds.max.z == Approx(count == 1 ? 2 : 12));
}

TEST_CASE("a model past a limit is refused, and a sequence past one is left out") {
  LoneModel model;
  SECTION("bones") {
    model.rig.bones.resize(limits::kModelBones + 1);
    CHECK_THROWS_WITH(model.open(), mentions("1024 bones"));
  }
  SECTION("includes") {
    model.rig.includes.resize(limits::kModelIncludes + 1);
    CHECK_THROWS_WITH(model.open(), mentions("included models"));
  }
  SECTION("frames") {
    model.rig.sequences = {
        {.name = "long", .lifts = std::vector<std::int16_t>(limits::kAnimationFrames + 1)},
        {.name = "short"}};
    CHECK(clipNames(model.clips()) == "short ");
    CHECK(model.warnings.has("sequenceLeftOut"));
  }
  SECTION("frames times bones") {
    model.rig.bones.resize(200);
    model.rig.sequences = {
        {.name = "long", .lifts = std::vector<std::int16_t>(limits::kAnimationFrames)}};
    CHECK_THROWS_WITH(model.open(), mentions("choose fewer with --sequences"));
  }
}

TEST_CASE("the loader of a map's props gives a sequence as a clip") {
  LoneModel model;
  model.rig.sequences = {{.name = "idle"}, {.name = "Open", .lifts = {0, 8}}};
  model.source.add(model.path, Blob(model.rig.addTo(model.box.mdl())));
  model.open();
  const assets::ModelLoader loader(*model.input->gameFiles(), model.warnings);
  const assets::LoadedModel* prop = loader.load({.path = "models/box.mdl"});
  REQUIRE(prop != nullptr);
  const Clip* clip = loader.clip(*prop, "OPEN");
  REQUIRE(clip != nullptr);
  CHECK(heightsOf(*clip) == std::vector<float>{0, 8});
  CHECK(loader.clip(*prop, "open") == clip);
  CHECK(loader.clip(*prop, "shut") == nullptr);
}

}  // namespace bsp_to_glb::test
