#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/output/sidecars/phy_report.hpp"
#include "bsp_to_glb/output/sidecars/physics.hpp"
#include "builders/phy_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

const Box kCube{Vec3(0), Vec3(16)};
const Bytes kBall{'V', 'P', 'H', 'Y', 0, 1, 2, 0};

std::string manifestOf(const std::vector<phy::Model>& models, const Blob& binary) {
  JsonWriter json;
  output::writePhysicsManifest(json, models, binary.bytes(), 20);
  return std::string(json.text());
}

}  // namespace

TEST_CASE("physics shapes are numbered across models, past unsupported solids") {
  ThreadPool pool(2);
  Warnings warnings;
  const Bytes lump = physicsLump({{0, {phySolid({kCube, kCube}), kBall}, "table { a b }"},
                                  {5, {phySolid({kCube}, PhyLayout::Legacy)}, "solid { mass 2 }"}});
  const std::vector<phy::Model> models = phy::readLump(lump, pool, warnings);
  const Blob binary = output::encodePhysicsBinary(models);

  const ByteView view("binary", binary.bytes());
  REQUIRE(view.size() == 64 + 2 * 72 + 3 * 20 + 24 * 12 + 36 * 16);
  CHECK(view.text(0, 8) == "BSPPHYS");
  const ByteView legacyShape = view.slice(64 + 72, 72);
  CHECK(legacyShape.i32(0) == 5);
  CHECK(legacyShape.u32(8) == 1);
  CHECK(legacyShape.u32(12) == 2);
  CHECK(legacyShape.u32(64) == 0xFFFFFFFF);
  const ByteView lastConvex = view.slice(view.u32(40) + 2 * 20, 20);
  CHECK(lastConvex.u32(0) == 16);
  CHECK(lastConvex.u32(8) == 24);

  const std::string manifest = manifestOf(models, binary);
  CHECK_THAT(manifest, mentions(sha256Hex(binary.bytes())));
  CHECK_THAT(manifest, mentions(R"("solids":3,"decodedSolids":2,"unsupportedSolids":1,)"));
  CHECK_THAT(manifest, mentions(R"({"status":"unsupported","kind":"ball"},"shapeIndex":null})"));
  CHECK_THAT(manifest, mentions(R"({"status":"decoded"},"shapeIndex":1})"));
  CHECK_THAT(manifest, mentions(R"("entries":[{"type":"scalar","key":"a","value":"b"}])"));
}

TEST_CASE("a map without physics gives empty outputs and a warning") {
  ThreadPool pool(1);
  Warnings warnings;
  const std::vector<phy::Model> models = phy::readLump({}, pool, warnings);
  const Blob binary = output::encodePhysicsBinary(models);
  CHECK(warnings.has("noPhysics"));
  CHECK(binary.size() == 64);
  CHECK_THAT(manifestOf(models, binary), mentions(R"("models":[])"));
}

TEST_CASE("the report on a .phy file describes the binary only if there is one") {
  ThreadPool pool(1);
  const phy::File file = phy::readPhy(phyFile({.solids = {kBall, phySolid({kCube})}}, 77), pool);
  const auto report = [&](std::optional<ByteSpan> binary) {
    JsonWriter json;
    output::writePhyReport(json, file, binary);
    return std::string(json.text());
  };
  const std::string alone = report(std::nullopt);
  CHECK_THAT(alone, mentions(R"("solidCount":2,"checksum":77)"));
  CHECK_THAT(alone, mentions(R"("dragAxisAreas":null,"axisMapSize":null,"convexes":[])"));
  CHECK_THAT(alone, mentions(R"({"indices":[3,2,0],"materialIndex":0,"isVirtual":false})"));
  CHECK_THAT(alone, !mentions("binary"));

  const Blob binary = output::encodePhysicsBinary({&file.model, 1});
  CHECK(ByteView("binary", binary.bytes()).i32(64) == -1);
  CHECK_THAT(report(binary.bytes()), mentions(R"("solidShapeIndices":[null,0])"));
}

}  // namespace bsp_to_glb::test
