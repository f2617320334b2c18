// The layout is that of hardwareverts.h in the Source SDK.

#include "bsp_to_glb/formats/mdl/vhv.hpp"

#include <array>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::mdl {
namespace {

/// MeshHeader_t. The file has one for each strip group of each LOD.
struct VhvGroup {
  static constexpr std::size_t kSize = 28;
  ByteView bytes;

  std::uint32_t lod() const { return bytes.u32(0); }
  std::size_t vertexCount() const { return bytes.u32(4); }
  std::size_t offset() const { return bytes.u32(8); }
};

/// FileHeader_t
struct VhvHeader {
  ByteView file;

  std::int32_t version() const { return file.i32(0); }
  std::int32_t checksum() const { return file.i32(4); }
  std::size_t vertexSize() const { return file.u32(12); }
  ByteView groups() const { return file.records(40, file.u32(20), VhvGroup::kSize); }
};
constexpr std::size_t kColourSize = 4;  // blue, green, red and a byte that we do not use

const std::array<float, 256>& linearByByte() {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (int i = 0; i < 256; ++i) values[i] = static_cast<float>(std::pow(2 * i / 255.0, 2.2));
    return values;
  }();
  return table;
}

void appendColours(ByteSpan vertices, std::size_t vertexSize, std::vector<Vec3>& colours) {
  const std::array<float, 256>& linear = linearByByte();
  const float share = static_cast<float>(kColourSize) / static_cast<float>(vertexSize);
  for (std::size_t vertex = 0; vertex < vertices.size(); vertex += vertexSize) {
    Vec3 sum(0);
    for (std::size_t at = vertex; at < vertex + vertexSize; at += kColourSize) {
      sum += Vec3(linear[vertices[at + 2]], linear[vertices[at + 1]], linear[vertices[at]]);
    }
    colours.push_back(sum * share);
  }
}

std::vector<Vec3> coloursOfLod(const VhvHeader& header, const Geometry& geometry) {
  const ByteView entries = header.groups();
  const std::size_t vertexSize = header.vertexSize();
  const std::vector<std::size_t>& sizes = geometry.groupSizes;
  std::vector<Vec3> colours;
  colours.reserve(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}));
  std::size_t group = 0;
  for (std::size_t at = 0; at < entries.size(); at += VhvGroup::kSize) {
    const VhvGroup entry{entries.slice(at, VhvGroup::kSize)};
    if (entry.lod() != geometry.lod) continue;
    const std::size_t count = entry.vertexCount();
    if (group < sizes.size()) {
      if (count != sizes[group])
        fail("it lights {} vertices where the model has {}", count, sizes[group]);
      appendColours(header.file.records(entry.offset(), count, vertexSize).bytes(), vertexSize,
                    colours);
    }
    ++group;
  }
  if (group != sizes.size())
    fail("it lights {} strip groups, and the model has {}", group, sizes.size());
  return colours;
}

}  // namespace

VertexLight readVertexLight(ByteSpan vhv, const Geometry& geometry) {
  const VhvHeader header{ByteView("VHV", vhv)};
  if (header.version() != 2) {
    fail(ErrorKind::Unsupported, "VHV version {} is not 2", header.version());
  }
  const std::size_t vertexSize = header.vertexSize();
  if (vertexSize != kColourSize && vertexSize != 3 * kColourSize) {
    fail(ErrorKind::Unsupported, "a VHV vertex of {} bytes is neither one colour nor three",
         vertexSize);
  }
  // Three colours mean CS:GO, which ignores the checksum, so its maps ship with stale ones.
  if (vertexSize == kColourSize && header.checksum() != geometry.checksum)
    fail("its checksum is not the model's");
  const std::vector<Vec3> colours = coloursOfLod(header, geometry);
  VertexLight light;
  light.reserve(geometry.meshes.size());
  for (const std::vector<std::uint32_t>& indices : geometry.lightIndices) {
    std::vector<Vec3>& ofMesh = light.emplace_back();
    ofMesh.reserve(indices.size());
    for (const std::uint32_t index : indices) ofMesh.push_back(colours[index]);
  }
  return light;
}

}  // namespace bsp_to_glb::mdl
