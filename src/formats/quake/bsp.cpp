#include "bsp_to_glb/formats/quake/bsp.hpp"

#include <algorithm>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::quake {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kExtensionEntrySize = 32;

/// Where the header keeps each lump that we read.
struct Directory {
  std::size_t start;
  std::size_t count;
  std::size_t vertices, texinfo, faces, lighting, edges, surfedges, models;
};
constexpr Directory kQuakeDirectory{4, 15, 3, 6, 7, 8, 12, 13, 14};
constexpr Directory kQuake2Directory{8, 19, 2, 5, 6, 7, 11, 12, 13};
constexpr std::size_t kTexturesLump = 2;

struct Variant {
  std::string_view magic;
  Family family;
  std::int32_t version;
  bool wide;
};
constexpr std::array<Variant, 6> kVariants{{
    {"\x1d\0\0\0"sv, Family::Quake, 29, false},
    {"BSP2", Family::Quake, 29, true},
    {"2PSB", Family::Quake, 29, true},
    {"\x1e\0\0\0"sv, Family::GoldSrc, 30, false},
    {"IBSP\x26\0\0\0"sv, Family::Quake2, 38, false},
    {"QBSP\x26\0\0\0"sv, Family::Quake2, 38, true},
}};

const Variant* variantOf(ByteSpan file) {
  for (const Variant& variant : kVariants) {
    if (asText(file).starts_with(variant.magic)) return &variant;
  }
  return nullptr;
}

class Lumps {
 public:
  Lumps(ByteSpan file, const Directory& directory)
      : file_(file),
        entries_(ByteView("header", file).records(directory.start, directory.count, 8)) {}

  ByteView get(std::size_t index, std::string_view name) const {
    const std::uint32_t size = entries_.u32(8 * index + 4);
    if (size == 0) return {name, {}};
    return ByteView(name, file_).slice(entries_.u32(8 * index), size);
  }

  /// BSPX follows the lump that ends last.
  ByteView extensions() const {
    std::size_t end = 0;
    for (std::size_t at = 0; at < entries_.size(); at += 8) {
      end = std::max(end, std::size_t{entries_.u32(at)} + entries_.u32(at + 4));
    }
    end = (end + 3) / 4 * 4;
    const ByteView file("BSPX", file_);
    if (!file.holds(end, 8) || !file.from(end).startsWith("BSPX")) return {};
    return file.records(end + 8, file.u32(end + 4), kExtensionEntrySize);
  }

 private:
  ByteSpan file_;
  ByteView entries_;
};

std::array<std::uint8_t, 4> stylesAt(ByteView r, std::size_t at) {
  return {r.u8(at), r.u8(at + 1), r.u8(at + 2), r.u8(at + 3)};
}

Table<Face> faceTable(ByteView lump, bool wide) {
  if (wide) {
    return {lump, 28, [](ByteView r) {
              return Face{r.u32(0),  r.u32(4) != 0,   r.u32(8), r.u32(12),
                          r.u32(16), stylesAt(r, 20), r.i32(24)};
            }};
  }
  return {lump, 20, [](ByteView r) {
            return Face{r.u16(0),  r.u16(2) != 0,   r.u32(4), r.u16(8),
                        r.u16(10), stylesAt(r, 12), r.i32(16)};
          }};
}

Table<std::array<std::uint32_t, 2>> edgeTable(ByteView lump, bool wide) {
  using Edge = std::array<std::uint32_t, 2>;
  if (wide) return {lump, 8, [](ByteView r) { return Edge{r.u32(0), r.u32(4)}; }};
  return {lump, 4, [](ByteView r) { return Edge{r.u16(0), r.u16(2)}; }};
}

Table<Texinfo> texinfoTable(ByteView lump, Family family) {
  if (family == Family::Quake2) {
    return {lump, 76, [](ByteView r) {
              return Texinfo{{r.vec4(0), r.vec4(16)}, 0, r.text(40, 32), r.u32(32)};
            }};
  }
  return {lump, 40, [](ByteView r) {
            return Texinfo{{r.vec4(0), r.vec4(16)}, r.u32(32), {}, 0, (r.u32(36) & 1) != 0};
          }};
}

/// The variants differ in how many collision hulls come before a model's faces, which end it.
Table<Model> modelTable(ByteView lump, Family family) {
  // Hexen II has eight hulls. Its seventh, which is unused, lies where Quake counts faces.
  const bool isHexen2 = !lump.empty() && lump.size() % 80 == 0 && lump.u32(60) == 0;
  const std::size_t stride = family == Family::Quake2 ? 48 : isHexen2 ? 80 : 64;
  return {
      lump, stride, [](ByteView r) {
        return Model{{r.vec3(0), r.vec3(12)}, r.u32(r.size() - 8), r.u32(r.size() - 4), r.i32(36)};
      }};
}

bool looksLikeEntities(ByteView lump) {
  const std::string_view text = trim(asText(lump.bytes()));
  return text.starts_with('{') && text.find("\"classname\"") != std::string_view::npos;
}

/// Tools leave old text, or the end-of-file byte of DOS, after the NUL.
EntityList readEntities(const Blob& file, ByteView lump) {
  return parseEntityLump(file.share(asBytes(lump.text(0, lump.size()))));
}

}  // namespace

ByteView Bsp::extension(std::string_view name) const {
  for (std::size_t at = 0; at < extensions.size(); at += kExtensionEntrySize) {
    if (extensions.text(at, 24) != name) continue;
    return ByteView(name, file.bytes()).slice(extensions.u32(at + 24), extensions.u32(at + 28));
  }
  return {name, {}};
}

void Bsp::readCorners(const Face& face, std::vector<Vec3>& corners) const {
  if (face.surfedgeCount > limits::kQuakeFaceCorners) {
    fail("it has {} corners, over the limit of {}", face.surfedgeCount, limits::kQuakeFaceCorners);
  }
  corners.clear();
  for (const std::int64_t surfedge : surfedges.slice(face.firstSurfedge, face.surfedgeCount)) {
    const std::uint32_t vertex = surfedge < 0 ? edges[-surfedge][1] : edges[surfedge][0];
    const Vec3 corner = vertices[vertex];
    if (!isFinite(corner) || glm::length(corner) > limits::kQuakeCoordinate) {
      fail("vertex {} is not a number, or too far away", vertex);
    }
    corners.push_back(corner);
  }
  std::reverse(corners.begin(), corners.end());
}

// CRC-16/CCITT-FALSE, of all but the closing NUL.
std::uint16_t entityLumpCrc(const Bsp& bsp) {
  constexpr std::uint32_t kPolynomial = 0x1021;
  const ByteSpan lump = bsp.entityLump.bytes();
  std::uint32_t crc = 0xFFFF;
  for (const std::uint32_t byte : lump.first(std::max<std::size_t>(lump.size(), 1) - 1)) {
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 15 & 1) * kPolynomial;
  }
  return static_cast<std::uint16_t>(crc);
}

bool isBsp(ByteSpan file) {
  return variantOf(file) != nullptr;
}

Bsp readBsp(const Blob& file) {
  const Variant* variant = variantOf(file.bytes());
  if (variant == nullptr) fail("this is not a compiled Quake, Quake II or GoldSrc map");
  const Family family = variant->family;
  const Directory& directory = family == Family::Quake2 ? kQuake2Directory : kQuakeDirectory;
  const Lumps lumps(file.bytes(), directory);
  // Half-Life: Blue Shift swaps the first two lumps.
  const bool swapped = family == Family::GoldSrc && looksLikeEntities(lumps.get(1, "planes"));

  const auto leadingVector = [](ByteView r) { return r.vec3(0); };
  Bsp bsp;
  bsp.file = file;
  bsp.family = family;
  bsp.version = variant->version;
  bsp.entityLump = lumps.get(swapped ? 1 : 0, "entities");
  bsp.entities = readEntities(file, bsp.entityLump);
  bsp.planeLump = lumps.get(swapped ? 0 : 1, "planes");
  bsp.planeNormals = {bsp.planeLump, 20, leadingVector};
  bsp.vertices = {lumps.get(directory.vertices, "vertices"), 12, leadingVector};
  bsp.edges = edgeTable(lumps.get(directory.edges, "edges"), variant->wide);
  bsp.surfedges = {lumps.get(directory.surfedges, "surfedges"), 4,
                   [](ByteView r) { return r.i32(0); }};
  bsp.faces = faceTable(lumps.get(directory.faces, "faces"), variant->wide);
  bsp.texinfos = texinfoTable(lumps.get(directory.texinfo, "texinfo"), family);
  bsp.models = modelTable(lumps.get(directory.models, "models"), family);
  if (family != Family::Quake2) bsp.textures = lumps.get(kTexturesLump, "textures");
  bsp.lighting = lumps.get(directory.lighting, "lighting");
  bsp.extensions = lumps.extensions();
  if (bsp.models.empty()) fail("models: there is no world model, as after a compile that stopped");
  return bsp;
}

}  // namespace bsp_to_glb::quake
