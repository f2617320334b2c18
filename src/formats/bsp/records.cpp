#include "bsp_to_glb/formats/bsp/records.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::bsp {
namespace {

/// INFRA and the Source 1 Dota 2 share it.
constexpr std::int32_t kInfraVersion = 22;

glm::ivec2 ivec2(ByteView r, std::size_t at) {
  return {r.i32(at), r.i32(at + 4)};
}

std::array<std::uint8_t, 4> styles(ByteView r, std::size_t at) {
  return std::bit_cast<std::array<std::uint8_t, 4>>(r.u32(at));
}

Face decodeFace(ByteView r) {
  // The top bit of the primitive count turns shadows off.
  return {r.u16(0),  r.i32(4),     r.i16(8),     r.i16(10), r.i16(12),          styles(r, 16),
          r.i32(20), ivec2(r, 28), ivec2(r, 36), r.u16(50), r.u16(48) & 0x7FFFU};
}

Face decodeWideFace(ByteView r) {
  // Here the shadow flag is the lowest bit.
  return {r.u32(0),  r.i32(8),     r.i32(12),    r.i32(16), r.i32(20),     styles(r, 28),
          r.i32(32), ivec2(r, 40), ivec2(r, 48), r.u32(64), r.u32(60) >> 1};
}

Leaf decodeLeaf(ByteView r) {
  const Box bounds{{r.i16(8), r.i16(10), r.i16(12)}, {r.i16(14), r.i16(16), r.i16(18)}};
  return {r.u32(0),  r.i16(4),  r.u16(6),  r.u16(6) & 0x1FFU, bounds,
          r.u16(20), r.u16(22), r.u16(24), r.u16(26)};
}

Leaf decodeWideLeaf(ByteView r) {
  return {r.u32(0),  r.i32(4),  r.u32(8), r.u32(8) & 0x1FFFFU, {r.vec3(12), r.vec3(24)}, r.u32(36),
          r.u32(40), r.u32(44), r.u32(48)};
}

DispInfo decodeDispInfo(ByteView r) {
  constexpr std::size_t kWideSize = 232;
  return {r.vec3(0), r.i32(12), r.i32(16),
          r.i32(20), r.i32(32), r.size() == kWideSize ? r.u32(36) : r.u16(36),
          r.i32(24)};
}

/// The bytes of a lump whose layout we know up to version `newest`, and in Strata's wide form.
ByteView versioned(const BspFile& file, Lump lump, std::int32_t newest) {
  const std::int32_t version = file.lumpVersion(lump);
  const std::int32_t known = file.isWide(lump) ? newest + 1 : newest;
  if (file.has(lump) && (version < 0 || version > known)) {
    fail(ErrorKind::Unsupported, "{}: version {} is not supported", lumpName(lump), version);
  }
  return file.view(lump);
}

}  // namespace

Table<TypedPlane> planes(const BspFile& file) {
  return {file.view(Lump::Planes), 20, [](ByteView r) {
            return TypedPlane{{r.vec3(0), r.f32(12)}, r.i32(16)};
          }};
}

Table<TexInfo> texInfos(const BspFile& file) {
  return {file.view(Lump::TexInfo), 72, [](ByteView r) {
            return TexInfo{{r.vec4(0), r.vec4(16)}, {r.vec4(32), r.vec4(48)}, r.u32(64), r.i32(68)};
          }};
}

Table<TexData> texDatas(const BspFile& file) {
  return {file.view(Lump::TexData), 32, [](ByteView r) {
            return TexData{r.vec3(0), r.i32(12), ivec2(r, 16)};
          }};
}

Table<Face> faces(const BspFile& file, Lump lump) {
  if (file.isWide(lump)) return {versioned(file, lump, 1), 72, decodeWideFace};
  return {versioned(file, lump, 1), 56, decodeFace};
}

Table<Vec3> vertices(const BspFile& file) {
  return Table<Vec3>(file.view(Lump::Vertices));
}

Table<Edge> edges(const BspFile& file) {
  return Table<Edge>(file.view(Lump::Edges), !file.isWide(Lump::Edges));
}

Table<std::int32_t> surfEdges(const BspFile& file) {
  return Table<std::int32_t>(file.view(Lump::SurfEdges));
}

Table<Vec3> normals(const BspFile& file) {
  return Table<Vec3>(file.view(Lump::Normals));
}

Table<Primitive> primitives(const BspFile& file) {
  const ByteView lump = file.view(Lump::Primitives);
  if (file.isWide(Lump::Primitives)) {
    return {lump, 20, [](ByteView r) { return Primitive{r.u8(0), r.u32(4), r.u32(8), r.u32(16)}; }};
  }
  // INFRA's records are 16 bytes and Dota 2's are 10. Where both sizes divide the lump, the
  // first record decides: its indices start at 0, and only the short form has a count at byte 4.
  if (file.version() == kInfraVersion && lump.size() % 16 == 0 &&
      (lump.size() % 10 != 0 || lump.empty() || lump.u16(4) == 0)) {
    return {lump, 16, [](ByteView r) { return Primitive{r.u8(0), r.u32(4), r.u32(8), r.u16(14)}; }};
  }
  return {lump, 10, [](ByteView r) { return Primitive{r.u8(0), r.u16(2), r.u16(4), r.u16(8)}; }};
}

Table<Model> models(const BspFile& file) {
  return {file.view(Lump::Models), 48, [](ByteView r) {
            return Model{r.vec3(0), r.vec3(12), r.vec3(24), r.i32(36), r.i32(40), r.i32(44)};
          }};
}

Table<DispInfo> dispInfos(const BspFile& file) {
  const ByteView lump = versioned(file, Lump::DispInfo, 0);
  if (file.isWide(Lump::DispInfo)) return {lump, 232, decodeDispInfo};
  const bool isDota = file.version() == kInfraVersion && lump.size() % 176 != 0;
  return {lump, isDota ? 180U : 176U, decodeDispInfo};
}

Table<DispVertex> dispVertices(const BspFile& file) {
  return {file.view(Lump::DispVerts), 20, [](ByteView r) {
            return DispVertex{r.vec3(0), r.f32(12), r.f32(16)};
          }};
}

Table<glm::ivec3> cubemapOrigins(const BspFile& file) {
  const ByteView lump = file.view(Lump::Cubemaps);
  return {lump.slice(0, lump.size() / 16 * 16), 16,
          [](ByteView r) { return glm::ivec3(r.i32(0), r.i32(4), r.i32(8)); }};
}

Table<Node> nodes(const BspFile& file) {
  return {versioned(file, Lump::Nodes, 0), file.isWide(Lump::Nodes) ? 48U : 32U, [](ByteView r) {
            return Node{r.i32(0), {r.i32(4), r.i32(8)}};
          }};
}

Table<Leaf> leaves(const BspFile& file) {
  const ByteView lump = versioned(file, Lump::Leaves, 1);
  if (file.isWide(Lump::Leaves)) return {lump, 56, decodeWideLeaf};
  // Version 0 ends with an ambient cube.
  return {lump, file.lumpVersion(Lump::Leaves) == 0 ? 56U : 32U, decodeLeaf};
}

Table<Brush> brushes(const BspFile& file) {
  return {file.view(Lump::Brushes), 12, [](ByteView r) {
            return Brush{r.i32(0), r.i32(4), r.u32(8)};
          }};
}

Table<BrushSide> brushSides(const BspFile& file) {
  const ByteView lump = file.view(Lump::BrushSides);
  if (file.isWide(Lump::BrushSides)) {
    return {lump, 16, [](ByteView r) {
              return BrushSide{r.u32(0), r.i32(4), r.i32(8), r.i16(12)};
            }};
  }
  return {lump, 8, [](ByteView r) { return BrushSide{r.u16(0), r.i16(2), r.i16(4), r.i16(6)}; }};
}

Table<std::uint32_t> indices(const BspFile& file, Lump lump) {
  return indexTable(file.view(lump), lump != Lump::DispTris && file.isWide(lump));
}

std::vector<std::string> materialNames(const BspFile& file) {
  const Table<TexData> records = texDatas(file);
  if (records.size() > limits::kMaterials) {
    fail("{}: {} records are over the limit of {}", lumpName(Lump::TexData), records.size(),
         limits::kMaterials);
  }
  const Table<std::uint32_t> offsets = indexTable(file.view(Lump::StringTable), true);
  const ByteView strings = file.view(Lump::StringData);
  std::vector<std::string> names;
  for (const TexData& record : records) {
    const std::string_view name = strings.cString(offsets[record.nameIndex]);
    if (name.size() > limits::kNameBytes) {
      fail("{}: a name is over the limit of {} bytes", strings.name(), limits::kNameBytes);
    }
    names.push_back(withForwardSlashes(name));
  }
  return names;
}

}  // namespace bsp_to_glb::bsp
