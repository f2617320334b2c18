#include "bsp_to_glb/output/data/raw_atlas.hpp"

#include "support/read_map.hpp"

namespace bsp_to_glb::test {
namespace {

using bsp::Lump;
using importers::source::FaceLights;
using output::RawAtlas;
using Choice = importers::LightSetChoice;

constexpr importers::source::LightSet kLdr{Lump::Faces, Lump::Lighting};

MapFile litFloor(LightSets sets) {
  MapBuilder map;
  map.light(map.addFloor(64), Vec3(1), {.sets = sets});
  return map.file();
}

importers::source::LightSet choose(const MapFile& file, Choice choice) {
  return importers::source::chooseLightSet(ReadMap(file).map, choice);
}

/// A lit floor of 64, at (10, 20) of an atlas of 100 by 50.
AtlasDescription describedFloor() {
  return parseAtlasDescription(
      "\xEF\xBB\xBF"
      R"({"atlasWidth": 100, "atlasHeight": 50, "tool": "any", "faces": [
            {"faceIndex": 7, "w": 5, "h": 5, "atlasX": 10, "atlasY": 20,
             "lmVecs": [[0.0625, 0, 0, 0], [0, -0.0625, 0, 0]], "lmMinsS": -1, "lmMinsT": -4,
             "verts": [[64, 64, 0], [0, 0, 0.0004], [0, 64, 0], [64, 0, 0]]}]})");
}

Image painted(const output::RawAtlas& atlas, std::size_t layer) {
  Image image(atlas.size().x, atlas.size().y);
  atlas.paint(layer, 0, image);
  return image;
}

}  // namespace

TEST_CASE("the light set is HDR where there is one, unless another is asked for") {
  const MapFile both = litFloor(LightSets::Both);

  CHECK(choose(both, Choice::Auto).faces == Lump::FacesHdr);
  CHECK(choose(both, Choice::Ldr).lighting == Lump::Lighting);
  CHECK_FALSE(choose(both, Choice::None).lighting);
  CHECK(choose(litFloor(LightSets::Ldr), Choice::Auto).lighting == Lump::Lighting);
  CHECK_FALSE(choose(MapBuilder().file(), Choice::Auto).lighting);
  CHECK_THROWS_WITH(choose(litFloor(LightSets::Ldr), Choice::Hdr), mentions("incomplete"));
  CHECK_THROWS_WITH(choose(litFloor(LightSets::Hdr), Choice::Ldr), mentions("incomplete"));
}

TEST_CASE("HDR light without HDR faces uses the LDR faces, with a warning") {
  const ReadMap read(litFloor(LightSets::Hdr).replace(lumps::kFacesHdr, {}));

  const importers::source::LightSet set = importers::source::chooseLightSet(read.map, Choice::Auto);

  CHECK(set.faces == Lump::Faces);
  CHECK(set.isHdr());
  CHECK(read.warnings.has("hdrLightWithoutFaces"));
}

TEST_CASE("sky, nodraw and nolight faces are unlit, but a trigger is not") {
  MapBuilder map;
  for (const std::uint32_t flags : {kSurfSky, kSurfNoDraw, kSurfNoLight, kSurfTrigger}) {
    map.light(map.addFloor(64, {.flags = flags}), Vec3(1));
  }
  map.addFloor(64);
  const ReadMap read(map);

  const FaceLights lights(read.faces, kLdr);

  CHECK(lights.all().size() == 1);
  CHECK(lights.find(3) == 0U);
}

TEST_CASE("light that runs past its lump is refused") {
  const ReadMap read(litFloor(LightSets::Ldr).replace(lumps::kLighting, Bytes(100)));

  CHECK_THROWS_WITH(FaceLights(read.faces, kLdr), mentions("face 0: its light ends at byte 104"));
}

TEST_CASE("packed rectangles stay inside the page and never overlap") {
  std::vector<glm::uvec2> sizes;
  for (std::uint32_t k = 0; k < 200; ++k) sizes.emplace_back(1 + k * 7 % 17, 1 + k * 5 % 13);
  const std::uint32_t maxWidth = GENERATE(17U, 4096U);

  const lighting::AtlasLayout layout = lighting::packAtlas(sizes, maxWidth);

  CHECK(layout.size.x <= maxWidth);
  std::set<std::pair<std::uint32_t, std::uint32_t>> covered;
  std::size_t area = 0;
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    REQUIRE(glm::max(layout.corners[k] + sizes[k], layout.size) == layout.size);
    for (std::uint32_t i = 0; i < sizes[k].x * sizes[k].y; ++i, ++area) {
      covered.emplace(layout.corners[k].x + i % sizes[k].x, layout.corners[k].y + i / sizes[k].x);
    }
  }
  CHECK(covered.size() == area);
  CHECK_THROWS_WITH(lighting::packAtlas(sizes, 16), mentions("--atlas-width"));
  CHECK(lighting::packAtlas({}, 0).size == glm::uvec2(1));
}

TEST_CASE("a corner's atlas coordinates address the sample that was taken there") {
  const auto colourAt = [](const Vec3& position) { return (position + 1.0F) / 256.0F; };
  MapBuilder map;
  map.addFloor(32, {}, {80, 16, 0});
  map.displace(map.addFloor(64), {.startCorner = 1});
  for (const std::size_t face : {0U, 1U}) {
    map.light(face, [&](const MapLuxel& luxel) { return colourAt(luxel.position); });
  }
  const ReadMap read(map);
  const FaceLights lights(read.faces, kLdr);
  const RawAtlas atlas(lights, 4096);

  const Image image = painted(atlas, 0);
  const output::AtlasMapping mapping = atlas.mapping(2);

  for (const std::size_t face : {0U, 1U}) {
    for (const geometry::Vertex& vertex : read.faces.triangulate(face).vertices) {
      const glm::uvec2 at = mapping.uv(mapping.faces[face].value(), vertex.luxel) * mapping.size;
      CHECK(image.at(at.x, at.y) == encodeLightSample(colourAt(vertex.position)));
    }
  }
}

TEST_CASE("each style and direction has its own samples, with or without CS:GO's spare block") {
  const bool spareBlocks = GENERATE(false, true);
  const auto colourOf = [](std::size_t slot, std::size_t layer) { return Vec3(1, slot, layer); };
  MapBuilder map;
  for (const std::uint32_t flags : {kSurfBumpLight, 0U}) {
    const std::size_t face = map.addFloor(16, {.flags = flags});
    for (std::uint8_t slot = 0; slot < 2; ++slot) {
      map.light(face, [&](const MapLuxel& at) { return colourOf(slot, at.block); }, {slot});
      std::vector<Rgba8>& samples = map.faces[face].lightmaps.back().samples;
      if (spareBlocks) samples.insert(samples.end(), 4, Rgba8(9));
    }
  }
  const ReadMap read(map);
  const FaceLights lights(read.faces, kLdr);
  const RawAtlas atlas(lights, 4096);
  const auto sample = [&](std::size_t face, std::size_t slot, std::size_t layer) {
    const glm::uvec2 at = atlas.corner(face, slot) + 1U;
    return Rgba8(painted(atlas, layer).at(at.x, at.y));
  };

  CHECK(sample(0, 0, 2) == encodeLightSample(colourOf(0, 2)));
  CHECK(sample(0, 1, 3) == encodeLightSample(colourOf(1, 3)));
  CHECK(sample(1, 1, 0) == encodeLightSample(colourOf(1, 0)));
  CHECK(sample(1, 0, 1) == Rgba8(0));
}

TEST_CASE("a described atlas is matched by corners and axes, and gives its own numbers") {
  const ReadMap read(litFloor(LightSets::Ldr));

  const output::AtlasMapping mapping = output::matchDescribedAtlas(read.faces, describedFloor());

  const Vec2 luxel = mapping.projection(0)->at({64, 0, 0});
  CHECK(isNear(mapping.uv(mapping.faces[0].value(), luxel), Vec2(15.5F / 100, 24.5F / 50)));
}

TEST_CASE("a face takes the last entry with its index if that fits, else the first that fits") {
  const ReadMap read(litFloor(LightSets::Ldr));
  AtlasDescription description = describedFloor();
  std::vector<AtlasDescription::Entry>& entries = description.entries;
  for (const float x : {30.0F, 40.0F}) {
    entries.push_back({0, {x, 0}, entries[0].axes, entries[0].mins, entries[0].corners});
  }
  const auto place = [&] { return output::matchDescribedAtlas(read.faces, description).faces[0]; };

  CHECK(place().value().corner.x == 40);
  entries[2].axes[0].w = 0.002F;
  CHECK(place().value().corner.x == 10);
  entries[0].corners.pop_back();
  entries[1].corners.clear();
  CHECK_FALSE(place());
}

TEST_CASE("a damaged atlas description is refused with the cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"{", "not JSON"},
      {"[]", "atlasWidth is missing"},
      {R"({"atlasWidth": 0, "atlasHeight": 1})", "atlasWidth must be positive"},
      {R"({"atlasWidth": 1, "atlasHeight": "1"})", "atlasHeight must be a number"},
      {R"({"atlasWidth": 1, "atlasHeight": 1, "faces": {}})", "faces must be an array"},
      {R"({"atlasWidth": 1, "atlasHeight": 1, "faces": [{"w": 1, "h": 1, "faceIndex": -1}]})",
       "entry 0: faceIndex"},
  }));

  CHECK_THROWS_WITH(parseAtlasDescription(text), mentions(cause));
}

}  // namespace bsp_to_glb::test
