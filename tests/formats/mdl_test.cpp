#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/formats/mdl/sequences.hpp"
#include "bsp_to_glb/formats/mdl/vhv.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"
#include "builders/animated_mdl.hpp"
#include "builders/fields.hpp"
#include "builders/mdl_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

constexpr std::uint32_t kDelta = 0x4;
constexpr std::uint32_t kByFrame = 0x40;
constexpr std::uint16_t kHalfEight = 0x4800;

MdlBuilder crate() {
  return MdlBuilder().addBox({Vec3(0), Vec3(16)});
}

template <class... Values>
Bytes words(Values... values) {
  return ByteWriter().put(std::array{static_cast<std::uint16_t>(values)...}).take();
}

mdl::Geometry build(const Bytes& mdl, ByteSpan vvd, ByteSpan vtx) {
  const mdl::Model model = mdl::readModel(Blob(mdl));
  return mdl::buildGeometry(model, vvd, mdl::readLod(vtx, model, 0), 0, {});
}

Bytes crateWith(const AnimatedMdl& animation) {
  return animation.addTo(crate().mdl());
}

/// Where a pose puts the stored point (1, 0, 0). Every file that the model asks for is `other`.
Vec3 posedPoint(const Bytes& model, std::string_view sequence = {},
                const std::optional<Blob>& other = {}) {
  const auto load = [&](std::string_view) { return other; };
  const mdl::Model read = mdl::readModel(Blob(model));
  const Pose pose = mdl::firstFrameOfSequence(read, sequence, load).value();
  return geometry::skinningTransforms(mdl::readSkeleton(read), pose).at(0).point({1, 0, 0});
}

bool near(const Vec3& a, const Vec3& b) {
  return glm::distance(a, b) < 0.001F;
}

// It turns a quarter about z, and lifts by 8.
const Bytes kRawTrack = words(0x0300, 0, 32768, 32768, 27969, 0, 0, kHalfEight);
const Vec3 kTurnedAndLifted(0, 1, 8);

/// One body part of two variants with two LODs, each a strip of two triangles. A strip's vertices
/// start at `2 * variant + lod`.
Bytes stripsVtx(std::int32_t checksum, int extraSize) {
  ByteWriter out;
  out.put(std::array{7, 0, 0, 0, checksum, 2, 0, 1, 36, 2, 8, 2, 16, 2, 32}).zeros(48);
  for (int i = 0; i < 4; ++i) {
    const int lod = 60 + 12 * i;
    out.set(lod, std::array{1, static_cast<int>(out.size()) - lod});
    const int vertices = 52 + 2 * extraSize;
    out.put(1, 9, '\0', std::array{4, vertices, 4, vertices + 36, 1, 25 + extraSize})
        .zeros(1 + extraSize);
    out.put(std::array{4, 0, 4, 0}, std::int16_t{0}, '\2').zeros(8 + extraSize);
    for (int n = 0; n < 4; ++n) out.put(0, i + n, '\0');
    out.append(words(0, 1, 2, 3));
  }
  return out.take();
}

}  // namespace

TEST_CASE("a model's body value and LOD choose its strips") {
  const MdlBuilder builder = crate();
  mdl::Model model = mdl::readModel(Blob(builder.mdl()));
  model.version = GENERATE(48, 49);
  model.bodyParts[0].variants.push_back({{{.material = 7, .vertexCount = 24}}});
  model.bodyParts[0].base = 3;
  const Bytes vtx = stripsVtx(model.checksum, GENERATE(0, 8));

  const mdl::Lod last = mdl::readLod(vtx, model, 9);
  REQUIRE(last.groups.size() == 2);
  CHECK(last.number == 1);
  CHECK(last.groups[1].vertices.front() == 3);
  CHECK(last.groups[1].indices == std::vector<std::uint16_t>{0, 2, 1, 1, 2, 3});

  const auto meshOf = [&](int body) {
    return mdl::buildGeometry(model, builder.vvd(), last, body, {}).meshes.at(0);
  };
  CHECK(meshOf(2).material == 0);
  CHECK(meshOf(3).material == 7);
  CHECK(mdl::buildGeometry(model, builder.vvd(), last, 3, 0).lightIndices.at(0).front() == 4);
  CHECK(meshOf(6).material == 0);

  model.flags |= static_cast<std::uint32_t>(mdl::Flag::HasShadowLod);
  CHECK(mdl::readLod(vtx, model, 9).number == 0);
}

TEST_CASE("broken normals and texture coordinates are replaced") {
  MdlBuilder builder = crate();
  const Vec3 normal = builder.meshes[0].vertices[0].normal;
  builder.meshes[0].vertices[0].normal = Vec3(std::nanf(""));
  builder.meshes[0].vertices[0].uv = Vec2(std::nanf(""));
  const SkinnedMesh mesh = build(builder.mdl(), builder.vvd(), builder.vtx()).meshes.at(0);
  CHECK(mesh.normals[0] == normal);
  CHECK(mesh.uvs[0] == Vec2(0));
}

TEST_CASE("model files that are cut or do not belong together are refused") {
  const Bytes mdl = crate().mdl();
  const Bytes vvd = crate().vvd();
  const Bytes vtx = crate().vtx();
  CHECK_THROWS_WITH(build(patched(mdl, 4, 37), vvd, vtx), mentions("version 37"));
  CHECK_THROWS_WITH(build(mdl, patched(vvd, 8, 1), vtx), mentions(".vvd file's checksum"));
  CHECK_THROWS_WITH(build(mdl, vvd, patched(vtx, 16, 1)), mentions(".vtx file's checksum"));
  CHECK(refusedPrefixes(vtx, [&](const Blob& part) { build(mdl, vvd, part.bytes()); }) ==
        vtx.size());
  // What lies after the vertices, and after the meshes, is never read.
  CHECK(refusedPrefixes(vvd, [&](const Blob& part) { build(mdl, part.bytes(), vtx); }) ==
        64 + 24 * 48);
  CHECK(refusedPrefixes(mdl, [](const Blob& part) { mdl::readModel(part); }) == mdl.size() - 8);
}

TEST_CASE("each animation encoding gives its first frame") {
  CHECK(near(posedPoint(crateWith({{kRawTrack}})), kTurnedAndLifted));

  const std::uint64_t turn64 = 1ULL << 20 | 1ULL << 41 | 1790032ULL << 42;
  const Bytes raw64 = ByteWriter().put(0x2100, turn64).append(words(0, 0, kHalfEight)).take();
  CHECK(near(posedPoint(crateWith({{raw64}})), kTurnedAndLifted));

  // The bone's scales are 1, so this turns by one radian.
  const Bytes streams = words(0x0C00, 0, 0, 0, 12, 0, 0, 10, 0x0101, 1, 0x0101, -8);
  CHECK(near(posedPoint(crateWith({{streams}})), {std::cos(1.0F), std::sin(1.0F), -8}));

  const auto byFrame = [](std::uint8_t flags, const Bytes& constants, const Bytes& frame) {
    ByteWriter out;
    out.put(std::array{25, 25 + static_cast<int>(constants.size()), 0, 0, 0, 0}, flags);
    return posedPoint(crateWith({{out.append(constants).append(frame).take()}, kByFrame}));
  };
  const Bytes turn48 = words(32768, 32768, 27969);
  const Bytes smallestThree = words(0x8000 | 32766, 0x8000 | 16384, 16384);  // w, x, y
  const Bytes halves = words(0, 0, kHalfEight);
  const Bytes floats = ByteWriter().put(Vec3(0, 0, 8)).take();
  CHECK(near(byFrame(0x02 | 0x04, turn48, halves), kTurnedAndLifted));
  CHECK(near(byFrame(0x01 | 0x08, halves, turn48), kTurnedAndLifted));
  CHECK(near(byFrame(0x40 | 0x10, smallestThree, floats), kTurnedAndLifted));
  CHECK(near(byFrame(0x20 | 0x80, floats, smallestThree), kTurnedAndLifted));
}

TEST_CASE("a sequence is weighted, blended at parameter 0, or added to the bind pose") {
  const Bytes lift = words(0x0100, 0, 0, 0, kHalfEight);
  CHECK(near(posedPoint(crateWith({.cells = {lift}, .weight = 0})), {1, 0, 0}));
  CHECK(near(posedPoint(crateWith({{words(255, 0), lift}})), {1, 0, 2}));

  const std::size_t bindPosition = ByteView("MDL", crate().mdl()).u32(160) + 32;
  const auto raised = [&](const AnimatedMdl& model) {
    return patched(crateWith(model), bindPosition, Vec3(0, 0, 5));
  };
  CHECK(near(posedPoint(raised({{lift}})), {1, 0, 8}));
  CHECK(near(posedPoint(raised({{lift}, kDelta})), {1, 0, 13}));
}

TEST_CASE("a sequence is found by name or activity, in an .ani file or an included model") {
  const Bytes model = crateWith({{kRawTrack}});
  CHECK(near(posedPoint(model, "OPEN"), kTurnedAndLifted));
  CHECK(near(posedPoint(model, "act_open"), kTurnedAndLifted));
  CHECK_FALSE(mdl::firstFrameOfSequence(mdl::readModel(Blob(model)), "shut", {}));

  const Bytes external = crateWith({.cells = {kRawTrack}, .isInAni = true});
  const Blob ani(ByteWriter().put(0).append(kRawTrack).take());
  CHECK(near(posedPoint(external, "", ani), kTurnedAndLifted));
  CHECK_THROWS_WITH(posedPoint(external), mentions("a.ani is missing"));

  ByteWriter including;
  including.append(crate().mdl());
  including.set(336, std::array{1, static_cast<int>(including.size())});
  const Bytes outer = including.put(std::array{0, 8}).text("b.mdl").zeros(1).take();
  CHECK(near(posedPoint(outer, "", Blob(model)), kTurnedAndLifted));
  const auto itself = [&](std::string_view) { return Blob(outer); };
  CHECK_FALSE(mdl::firstFrameOfSequence(mdl::readModel(Blob(outer)), "", itself));
}

TEST_CASE("baked light lands on the vertices that it was baked for") {
  const MdlBuilder builder = crate().addBox({Vec3(20), Vec3(32)});
  const mdl::Geometry geometry = build(builder.mdl(), builder.vvd(), builder.vtx());
  const Bytes vhv = builder.vhv([](const MdlVertex& vertex) { return vertex.position / 16.0F; });

  const VertexLight light = mdl::readVertexLight(vhv, geometry);
  for (std::size_t i = 0; i < 48; ++i) {
    CHECK(glm::distance(light.at(i / 24).at(i % 24),
                        geometry.meshes[i / 24].positions[i % 24] / 16.0F) < 0.03F);
  }
  CHECK_THROWS_WITH(mdl::readVertexLight(patched(vhv, 4, 1), geometry), mentions("checksum"));
  CHECK_THROWS_WITH(mdl::readVertexLight(patched(vhv, 44, 23), geometry), mentions("23 vertices"));
}

TEST_CASE("three colours for a vertex give their mean, whatever the checksum") {
  const mdl::Geometry geometry = build(crate().mdl(), crate().vvd(), crate().vtx());
  ByteWriter vhv;
  vhv.put(std::array{2, -1, 2, 12, 24, 1, 0, 0, 0, 0, 0, 24, 68, 0, 0, 0, 0});
  for (int i = 0; i < 24; ++i) vhv.put(std::array{0xFF0000, 0xFFFF00, 0xFF0000});
  const Vec3 colour = mdl::readVertexLight(vhv.bytes(), geometry).at(0).at(23);
  CHECK(near(colour, Vec3(3, 1, 0) * std::pow(2.0F, 2.2F) / 3.0F));
}

}  // namespace bsp_to_glb::test
