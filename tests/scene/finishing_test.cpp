#include "bsp_to_glb/scene/finishing.hpp"

#include "bsp_to_glb/scene/compaction.hpp"
#include "bsp_to_glb/scene/texture_budget.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using Sides = std::vector<std::uint32_t>;

/// A square of two triangles that share no vertex, with one repeat of its texture.
scene::Geometry looseSquare(float side, float height = 0) {
  scene::Geometry square{.uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}},
                         .indices = {0, 1, 2, 3, 4, 5}};
  for (const Vec2& uv : square.uvs) square.positions.emplace_back(uv * side, height);
  square.normals.assign(6, {0, 0, 1});
  return square;
}

scene::Primitive primitiveWith(scene::Geometry geometry, std::size_t material) {
  return {.geometry = std::make_shared<const scene::Geometry>(std::move(geometry)),
          .material = material};
}

/// A node for each side, with a square of that side and an image of its own.
scene::Scene sceneOfSquares(const std::vector<float>& sides) {
  scene::Scene made{.roots = {{}}};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    made.roots[0].nodes.push_back(i);
    made.nodes.push_back({.mesh = i});
    made.meshes.push_back({.primitives = {primitiveWith(looseSquare(sides[i]), i)}});
    made.materials.push_back({.pbr = {.baseTexture = level::Texture{.image = i}}});
  }
  return made;
}

Sides sidesWithin(double pixels, const scene::Scene& shown, std::uint32_t maxSide = 16384) {
  ImageLibrary images;
  for (std::size_t i = 0; i < shown.materials.size(); ++i)
    images.add({.name = std::to_string(i), .size = {1024, 1024}});
  ThreadPool pool(1);
  Sides sides = scene::fitTextureBudget(images, scene::measureImageUse(shown, images.size(), pool),
                                        maxSide, pixels);
  for (std::uint32_t& side : sides) side = std::min(side, 1024U);
  return sides;
}

std::vector<scene::Primitive> compacted(std::vector<scene::Primitive> primitives) {
  scene::Scene made{.meshes = {{.primitives = std::move(primitives)}},
                    .materials = {{},
                                  {.unlit = true},
                                  {.pbr = {.alphaMode = level::AlphaMode::Blend}},
                                  {.pbr = {.alphaMode = level::AlphaMode::Blend}}}};
  ThreadPool pool(1);
  scene::compactGeometry(made, pool);
  return made.meshes[0].primitives;
}

}  // namespace

TEST_CASE("a texture budget goes to what covers most") {
  const scene::Scene shown = sceneOfSquares({1, 8});

  CHECK(sidesWithin(2 << 20, shown) == Sides{1024, 1024});
  CHECK(sidesWithin((2 << 20) - 1, shown) == Sides{512, 1024});
  CHECK(sidesWithin(300'000, shown) == Sides{128, 512});
  CHECK(sidesWithin(0, shown) == Sides{1, 1});
  CHECK(sidesWithin(2 << 20, shown, 100) == Sides{100, 100});
}

TEST_CASE("of two textures that cover one area, the first to shrink is the one") {
  scene::Scene shown = sceneOfSquares({4, 4});
  SECTION("whose texels are denser") {
    scene::Geometry tiled = looseSquare(4);
    for (Vec2& uv : tiled.uvs) uv *= 3;
    shown.meshes[1].primitives = {primitiveWith(tiled, 1)};
  }
  SECTION("that has fewer instances") {
    shown.nodes[0].instances =
        std::make_shared<const scene::Instances>(scene::Instances{.scales = {Vec3(1), Vec3(1)}});
  }
  SECTION("that is hidden") {
    shown.roots = {{.nodes = {0}}, {.nodes = {1}}};
  }
  CHECK(sidesWithin((2 << 20) - 1, shown) == Sides{1024, 512});
}

TEST_CASE("primitives of one material are joined, and their equal vertices too") {
  const auto joined = compacted({primitiveWith(looseSquare(1), 0), primitiveWith(looseSquare(1), 1),
                                 primitiveWith(looseSquare(1, 5), 0)});

  REQUIRE(joined.size() == 2);
  CHECK(joined[0].geometry->indices ==
        std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7});
  CHECK(joined[0].geometry->positions.at(7) == Vec3(0, 1, 5));
  CHECK(joined[0].geometry->normals.size() == 8);
  CHECK(joined[1].geometry->normals.empty());  // its material is unlit
}

TEST_CASE("blended primitives keep their order, and the vertices that set their bounds") {
  scene::Geometry anchored = looseSquare(1);
  anchored.indices.resize(3);
  const auto joined = compacted(
      {primitiveWith(anchored, 2), primitiveWith(anchored, 3), primitiveWith(anchored, 2)});

  REQUIRE(joined.size() == 3);
  CHECK(joined[2].material == 2);
  CHECK(joined[2].geometry->positions.back() == Vec3(0, 1, 0));
}

TEST_CASE("vertices that differ in their light stay apart") {
  scene::Primitive primitive = primitiveWith(looseSquare(1), 1);
  primitive.colours.assign(6, scene::VertexColour(9));
  primitive.colours[3].r = 1;

  const scene::Primitive welded = compacted({primitive}).at(0);

  CHECK(welded.geometry->indices == std::vector<std::uint32_t>{0, 1, 2, 3, 2, 4});
  CHECK(welded.colours.at(3).r == 1);
}

TEST_CASE("morph targets follow their vertices into a joined primitive") {
  scene::Geometry morphing = looseSquare(1);
  morphing.targets = {{.vertices = {3}, .positions = {Vec3(2)}, .normals = {Vec3(0)}}};

  const auto joined = compacted({primitiveWith(morphing, 1), primitiveWith(morphing, 1)});

  REQUIRE(joined.size() == 1);
  CHECK(joined[0].geometry->positions.size() == 12);
  CHECK(joined[0].geometry->targets.at(0).vertices == std::vector<std::uint32_t>{3, 9});
}

TEST_CASE("large images come back whole from a scratch file, or stay in memory without one") {
  // A cache stands in for the encoder. Its images are more than stays in memory.
  constexpr std::size_t kImageBytes = 12 * kMiB;
  struct LargeImages : scene::ImageCache {
    EncodedImage get(const std::string& key,
                     const std::function<EncodedImage()>& /*encode*/) override {
      return {.bytes = Blob(Bytes(kImageBytes, key.back()))};
    }
  } cache;
  ImageLibrary images;
  for (const char letter : std::string_view("abcda"))
    images.add(
        {.name = std::to_string(images.size()), .identity = [=] { return std::string{letter}; }});
  scene::Scene made = sceneOfSquares({1, 1, 1, 1, 1});
  const TempFolder folder;
  ThreadPool pool(1);
  Warnings warnings;
  Timings timings;

  scene::finishScene(made, images, {},
                     {.pool = pool,
                      .warnings = warnings,
                      .timings = timings,
                      .imageCache = &cache,
                      .scratchFolder = folder / GENERATE(".", "absent")});

  CHECK(folder.list().empty());
  REQUIRE(made.images.size() == 4);
  CHECK(made.materials[4].pbr.baseTexture->image == 0);
  for (std::size_t i = 0; i < made.images.size(); ++i) {
    const std::string expected(kImageBytes, static_cast<char>('a' + i));
    CHECK((made.images[i].content.bytes.text() == expected));
  }
}

}  // namespace bsp_to_glb::test
