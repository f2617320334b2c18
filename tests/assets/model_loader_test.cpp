#include "bsp_to_glb/assets/model_loader.hpp"

#include "bsp_to_glb/core/bzip2.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/formats/bsp/static_props.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"
#include "builders/mdl_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

/// A loader and all that it needs.
struct ModelGame {
  explicit ModelGame(const Blob& pakfile)
      : files(pakfile, mounts, assets::OnBadMountedFile::Warn, warnings) {}
  explicit ModelGame(const ZipBuilder& pak) : ModelGame(Blob(pak.bytes())) {}
  explicit ModelGame(const Path& source) : ModelGame(ZipBuilder()) {
    mounts.add({"game", source, assets::openFileTree(disk(), source)});
  }

  assets::Mounts mounts{disk()};
  Warnings warnings;
  assets::MapFiles files;
  assets::ModelLoader loader{files, warnings};
};

MdlBuilder looseCrate() {
  return MdlBuilder().addBox({Vec3(0), Vec3(16)});
}

Blob corpusMap(const std::string& name) {
  return decodeBzip2(disk().read(corpus() / "source/maps" / (name + ".bsp.bz2")).bytes(), kGiB);
}

double shareFacingAway(const mdl::Geometry& geometry) {
  double all = 0;
  double away = 0;
  for (const SkinnedMesh& mesh : geometry.meshes) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3, ++all) {
      const std::uint32_t a = mesh.indices[i];
      const std::uint32_t b = mesh.indices[i + 1];
      const std::uint32_t c = mesh.indices[i + 2];
      const Vec3 front =
          glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
      if (glm::dot(front, mesh.normals[a] + mesh.normals[b] + mesh.normals[c]) < 0) ++away;
    }
  }
  return away / all;
}

Box posedBounds(const ModelGame& game, const assets::LoadedModel& model,
                std::string_view sequence = {}) {
  const auto transforms =
      geometry::skinningTransforms(model.bones, game.loader.firstFrame(model, sequence));
  Box bounds;
  for (const SkinnedMesh& mesh : model.geometry.meshes) {
    const SkinnedMesh posed = geometry::posedMesh(mesh, transforms);
    for (const Vec3& position : posed.positions) bounds.add(position);
  }
  return bounds;
}

void checkModel(const ModelGame& game, const std::string& path) {
  CAPTURE(path);
  const assets::LoadedModel* full = game.loader.load({path});
  REQUIRE(full != nullptr);
  // Smooth normals lean past a few thin triangles, most of all at bent joints.
  CHECK(shareFacingAway(full->geometry) < 0.01);
  CHECK(shareFacingAway(game.loader.load({.path = path, .lod = 99})->geometry) < 0.01);
  const Box hull = full->model->hull.grown(0.05F);
  CHECK(glm::min(hull.min, posedBounds(game, *full).min) == hull.min);
  CHECK(glm::max(hull.max, posedBounds(game, *full).max) == hull.max);
  CHECK(game.warnings.groups().empty());
}

}  // namespace

TEST_CASE("placements share a model however they spell it") {
  ZipBuilder pak;
  looseCrate().addTo(pak);
  const ModelGame game(pak);
  ThreadPool pool(4);
  std::vector<const assets::LoadedModel*> found(32);
  pool.forEach(found.size(), [&](std::size_t i) {
    const char* path = i % 2 == 0 ? "models/test/box.mdl" : "Models\\Test\\BOX.mdl";
    found[i] = game.loader.load({.path = path, .body = static_cast<int>(i)});
  });
  REQUIRE(found[0] != nullptr);
  CHECK(std::count(found.begin(), found.end(), found[0]) == 32);
  CHECK(found[0]->geometry.meshes.at(0).positions.size() == 24);
  CHECK(shareFacingAway(found[0]->geometry) == 0);
  CHECK(game.warnings.groups().empty());
}

TEST_CASE("a skin changes a model's materials, and one out of range is skin 0") {
  MdlBuilder model = looseCrate();
  model.materialFolder = "\\Models\\old\\..\\test";
  model.textures = {"Wood", "metal"};
  model.skins = {{1}, {0}};
  ZipBuilder pak;
  model.addTo(pak);
  const ModelGame game(pak);
  const assets::LoadedModel& posed = *game.loader.load({model.path});
  CHECK(game.loader.materials(posed, 1).at(0) == "models/test/wood");
  for (const int skin : {0, 2, -1})
    CHECK(game.loader.materials(posed, skin).at(0) == "models/test/metal");
}

TEST_CASE("a model takes its material from the first folder that has it") {
  const MdlBuilder model = looseCrate();
  ByteWriter mdl;
  mdl.append(model.mdl());
  const int end = static_cast<int>(mdl.size());
  mdl.set(212, std::array{3, end});
  mdl.put(std::array{end + 12, end + 14, end + 16}, "a", "b", "c");
  ZipBuilder pak;
  pak.add("m.mdl", mdl.bytes()).add("m.vvd", model.vvd()).add("m.sw.vtx", model.vtx());
  pak.add("m.dx90.vtx", "stale").add("materials/c/box.vmt", "").add("materials/b/box.vmt", "");
  const ModelGame game(pak);
  CHECK(game.loader.materials(*game.loader.load({"m.mdl"}), 0).at(0) == "b/box");
}

TEST_CASE("an absent model is null, and an incomplete one is also a warning") {
  const ModelGame game(
      ZipBuilder().add("a.mdl", looseCrate().mdl()).add("a.vvd", looseCrate().vvd()));
  CHECK(game.loader.load({"b.mdl"}) == nullptr);
  CHECK(game.warnings.groups().empty());
  CHECK(game.loader.load({"a.mdl"}) == nullptr);
  CHECK_THAT(describe(game.warnings.groups().at(0)),
             mentions("a.mdl: its .dx90.vtx file is missing"));
}

TEST_CASE("a prop's baked light comes from either range, and a misfit is a warning") {
  const auto white = [](const MdlVertex&) { return Vec3(1); };
  const auto black = [](const MdlVertex&) { return Vec3(0); };
  ZipBuilder pak;
  looseCrate().addTo(pak);
  pak.add("sp_0.vhv", looseCrate().vhv(black)).add("sp_hdr_0.vhv", looseCrate().vhv(white));
  pak.add("sp_1.vhv", looseCrate().vhv(white)).add("sp_2.vhv", MdlBuilder().vhv(white));
  const ModelGame game(pak);
  const assets::LoadedModel& posed = *game.loader.load({looseCrate().path});
  const auto red = [&](std::size_t prop, bool hdr) {
    return game.loader.bakedLight(posed, prop, hdr).value()[0][0].r;
  };
  CHECK(red(0, false) == 0);
  CHECK(red(0, true) == Approx(1).margin(0.01));
  CHECK(red(1, true) == Approx(1).margin(0.01));
  CHECK_FALSE(game.loader.bakedLight(posed, 3, true));
  CHECK(game.warnings.groups().empty());
  CHECK_FALSE(game.loader.bakedLight(posed, 2, true));
  CHECK(game.warnings.has("badPropLight"));
}

TEST_CASE("corpus models face outwards and fit their hulls") {
  SKIP_WITHOUT_CORPUS();
  std::size_t count = 0;
  for (const char* source :
       {"models", "misc/game_bisounours", "misc/game_ricochet", "vpk/v1_single_l4d2_addon.vpk",
        "vpk/v2_single_catwalk_models.vpk", "vpk/v2_single_plumber.vpk"}) {
    const ModelGame game(corpus() / "source" / source);
    for (const std::string& path : game.mounts.list("", ".mdl")) {
      checkModel(game, path);
      ++count;
    }
  }
  for (const char* map : {"fy_mario_quick", "koth_zythesnow_a10", "soccer_cps_mini"}) {
    const TempFolder folder;
    const Blob pakfile = bsp::BspFile(corpusMap(map)).data(bsp::Lump::Pakfile);
    const ModelGame game(folder.write("pak.zip", pakfile.bytes()));
    for (const std::string& path : game.mounts.list("", ".mdl")) {
      checkModel(game, path);
      ++count;
    }
  }
  CHECK(count >= 58);
}

TEST_CASE("corpus sequences: encodings agree, and an unknown name gives the default pose") {
  SKIP_WITHOUT_CORPUS();
  const ModelGame game(corpus() / "source/models");
  const auto corner = [&](std::string_view path, std::string_view sequence = {}) {
    return posedBounds(game, *game.loader.load({.path = path}), sequence).min;
  };
  CHECK(glm::distance(corner("v49_plumber_animated_monkey.mdl"),
                      corner("v49_plumber_frame_animated_monkey.mdl")) < 0.01F);
  const std::string_view bat = "v48_animated_v_batte.mdl";
  CHECK(glm::distance(corner(bat), corner(bat, "Draw")) > 1);
  CHECK(game.warnings.groups().empty());
  CHECK(corner(bat, "juggle") == corner(bat));
  CHECK(game.warnings.has("badSequence"));
}

TEST_CASE("soccer_cps_mini's baked light fits its models, vertex for vertex") {
  SKIP_WITHOUT_CORPUS();
  const bsp::BspFile map(corpusMap("soccer_cps_mini"));
  ModelGame game(map.data(bsp::Lump::Pakfile));
  const bsp::StaticProps props =
      bsp::decodeStaticProps(map.gameLump("sprp").value(), map.version(), game.warnings);
  REQUIRE(props.props.size() == 6);
  for (std::size_t prop = 0; prop < props.props.size(); ++prop) {
    const assets::LoadedModel* posed =
        game.loader.load({props.dictionary.at(props.props[prop].model)});
    REQUIRE(posed != nullptr);
    const VertexLight light = game.loader.bakedLight(*posed, prop, false).value();
    // With colours on the wrong vertices, neighbours would differ as much as strangers do.
    float alongEdges = 0;
    float atRandom = 0;
    for (std::size_t m = 0; m < light.size(); ++m) {
      const std::vector<std::uint32_t>& indices = posed->geometry.meshes[m].indices;
      for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Vec3 colour = light[m].at(indices[i]);
        alongEdges += glm::distance(colour, light[m].at(indices[i + 1]));
        atRandom += glm::distance(colour, light[m].at(indices[i * 7919 % indices.size()]));
      }
    }
    CAPTURE(prop);
    CHECK(alongEdges < atRandom / 2);
  }
}

}  // namespace bsp_to_glb::test
