#include "bsp_to_glb/formats/phy/phy.hpp"

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/formats/phy/lump_blocks.hpp"
#include "builders/fields.hpp"
#include "builders/phy_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

const Box kCrate{{0, 0, 0}, {16, 32, 64}};
const Box kShelf{{-8, -8, 70}, {8, 8, 72}};

phy::Solid decode(const Bytes& body) {
  return phy::SolidReader(body).decode();
}

std::vector<phy::Model> readLump(ByteSpan lump) {
  ThreadPool pool(2);
  Warnings warnings;
  return phy::readLump(lump, pool, warnings);
}

/// Positive if its faces are clockwise from outside.
double volumeOf(const phy::Solid& solid, const phy::Convex& convex) {
  double sum = 0;
  for (const phy::Face& face : std::span(solid.faces).subspan(convex.firstFace, convex.faceCount)) {
    const auto corner = [&](int i) {
      return DVec3(solid.vertices.at(convex.firstVertex + face.indices[i]));
    };
    sum += glm::dot(corner(0), glm::cross(corner(2), corner(1)));
  }
  return sum / 6;
}

}  // namespace

TEST_CASE("a solid's ledges become clockwise convexes in Source space") {
  const PhyLayout layout = GENERATE(PhyLayout::Modern, PhyLayout::Wide, PhyLayout::Legacy);
  const phy::Solid solid = decode(phySolid({kCrate, kShelf}, layout));

  REQUIRE(solid.convexes.size() == 2);
  CHECK(solid.convexes[1].clientData == 1);
  CHECK(solid.convexes[1].firstVertex == 8);
  CHECK(volumeOf(solid, solid.convexes[0]) == Approx(16 * 32 * 64));
  CHECK(volumeOf(solid, solid.convexes[1]) == Approx(16 * 16 * 2));
  CHECK(glm::distance(solid.vertices[7], kCrate.max) < 0.001F);
  CHECK(glm::distance(solid.centerOfMass, Vec3(4, 12, 36)) < 0.001F);
  CHECK(solid.rotationInertia == Vec3(1, 3, 2));
  CHECK(solid.isLegacy == (layout == PhyLayout::Legacy));
  CHECK(solid.dragAxisAreas.has_value() != solid.isLegacy);
}

TEST_CASE("solids that are not polygons are named, not decoded") {
  const Bytes modern = phySolid({kCrate});
  const Bytes legacy = phySolid({kCrate}, PhyLayout::Legacy);
  CHECK(decode(patched(modern, 6, std::uint16_t{1})).kind == phy::SolidKind::Mopp);
  CHECK(decode(patched(modern, 6, std::uint16_t{2})).kind == phy::SolidKind::Ball);
  CHECK(decode(patched(modern, 6, std::uint16_t{9})).kind == phy::SolidKind::Unknown);
  CHECK(decode(patched(modern, 0, std::array{'Y', 'H', 'P', 'V'})).kind ==
        phy::SolidKind::SwappedEndian);
  CHECK(decode(patched(legacy, 44, std::array{'M', 'O', 'P', 'P'})).kind == phy::SolidKind::Mopp);
  CHECK(decode(patched(legacy, 44, 0)).faces.size() == 12);
}

TEST_CASE("a damaged solid fails with its cause") {
  const Bytes good = phySolid({kCrate, kShelf});
  const std::size_t lastNode = good.size() - 28;
  const std::size_t firstTriangle = 28 + 48 + 16;
  CHECK_THROWS_WITH(decode(patched(good, 4, std::uint16_t{0x200})), mentions("version 0x200"));
  CHECK_THROWS_WITH(decode(patched(good, lastNode, -56)), mentions("cycle"));
  CHECK_THROWS_WITH(decode(patched(good, 28, std::nanf(""))), mentions("not finite"));
  CHECK_THROWS_WITH(decode(patched(good, firstTriangle + 4, 5000)), mentions("point 5000"));
  CHECK_THROWS_WITH(decode(ByteWriter().append(good).put(0).take()), mentions("4 spare bytes"));
  const Bytes single = phySolid({kCrate});
  CHECK_THROWS_WITH(decode(patched(single, single.size() - 24, 0)), mentions("no ledges"));
}

TEST_CASE("the split of the physics lump is lenient about its end, and decoding is not") {
  const Bytes lump = physicsLump({{0, {phySolid({kCrate})}, "a {}"}, {3, {}, ""}});
  const ByteSpan unended = ByteSpan(lump).first(lump.size() - 16);
  const Bytes longer = ByteWriter().append(lump).put(7).take();

  const phy::LumpBlocks split = phy::splitLump(longer);
  REQUIRE(split.blocks.size() == 2);
  CHECK(split.blocks[0].keyData.size() == 5);
  CHECK(split.blocks[1].raw.size() == 17);
  CHECK(split.trailingData.size() == 4);
  CHECK_FALSE(phy::splitLump(unended).terminator);
  CHECK_THROWS_WITH(phy::splitLump(patched(lump, 4, -5)), mentions("negative"));

  CHECK(readLump(lump).at(1).modelIndex == 3);
  CHECK_THROWS_WITH(readLump(longer), mentions("follow the terminator"));
  CHECK_THROWS_WITH(readLump(patched(lump, 12, 0)), mentions("physics model 0"));
  // Only the empty prefix is valid.
  CHECK(refusedPrefixes(lump, [](const Blob& part) { readLump(part.bytes()); }) == lump.size() - 1);
}

TEST_CASE("physics key text types its solids and keeps the rest") {
  const phy::KeyData data = phy::readKeyText(R"(
      SOLID { "Mass" "1" mass 2.5 // the last one counts
              name "a \"b\"" massCenterOverride "1 2 3" colour red index { deep 1 } }
      editparams {})");
  REQUIRE(data.solids.size() == 1);
  const phy::SolidKeys& solid = data.solids[0];
  CHECK(solid.mass == 2.5F);
  CHECK(solid.name == "a \"b\"");
  CHECK(solid.massCenterOverride == Vec3(1, 2, 3));
  CHECK_FALSE(solid.index);
  CHECK(solid.unknown.at(0).value == "red");
  CHECK(solid.unknown.at(1).entries.at(0).key == "deep");
  CHECK(data.unknownBlocks.at(0).key == "editparams");

  CHECK_THROWS_WITH(phy::readKeyText("solid { mass nan }"), mentions("mass: \"nan\""));
  CHECK_THROWS_WITH(phy::readKeyText("solid { mass 1"), mentions("ends inside a block"));
  CHECK_THROWS_WITH(phy::readKeyText("mass 1"), mentions("not a block"));
  std::string nested;
  for (int i = 0; i < 200; ++i) nested += "a {";
  CHECK_THROWS_WITH(phy::readKeyText(nested), mentions("deeper than 128"));
}

TEST_CASE("a mass that the compiler could not work out is kept as text") {
  const std::string mass = GENERATE("1.#QNAN0", "-1.#IND00", "-nan(ind)");
  const phy::KeyData data = phy::readKeyText("solid { mass 1 mass " + mass + " volume 8 }");
  const phy::SolidKeys& solid = data.solids.at(0);
  CHECK_FALSE(solid.mass);
  CHECK(solid.volume == 8.0F);
  CHECK(solid.unknown.at(0).value == mass);
}

TEST_CASE("corpus .phy files enclose the volumes that their key text states") {
  SKIP_WITHOUT_CORPUS();
  ThreadPool pool(1);
  const std::vector<Path> paths = corpusFiles("source", ".phy");
  REQUIRE_FALSE(paths.empty());
  for (const Path& path : paths) {
    CAPTURE(path);
    const phy::Model model = phy::readPhy(disk().read(path).bytes(), pool).model;
    for (const phy::SolidKeys& keys : model.keyData.solids) {
      const phy::Solid& solid = model.solids.at(keys.index.value());
      double volume = 0;
      for (const phy::Convex& convex : solid.convexes) volume += volumeOf(solid, convex);
      CHECK(volume == Approx(keys.volume.value()).epsilon(0.01));
    }
  }
}

}  // namespace bsp_to_glb::test
