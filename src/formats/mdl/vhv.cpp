// The layout is that of hardwareverts.h in the Source SDK.

#include "bsp_to_glb/formats/mdl/vhv.hpp"

#include <array>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::mdl {
namespace {

constexpr std::size_t kHeaderSize = 40;
constexpr std::size_t kEntrySize = 28;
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

/// The file has an entry for each strip group of each LOD.
std::vector<Vec3> coloursOfLod(const ByteView& file, std::size_t vertexSize,
                               const Geometry& geometry) {
  const ByteView entries = file.records(kHeaderSize, file.u32(20), kEntrySize);
  const std::vector<std::size_t>& sizes = geometry.groupSizes;
  std::vector<Vec3> colours;
  colours.reserve(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}));
  std::size_t group = 0;
  for (std::size_t at = 0; at < entries.size(); at += kEntrySize) {
    if (entries.u32(at) != geometry.lod) continue;
    const std::size_t count = entries.u32(at + 4);
    if (group < sizes.size()) {
      if (count != sizes[group])
        fail("it lights {} vertices where the model has {}", count, sizes[group]);
      appendColours(file.records(entries.u32(at + 8), count, vertexSize).bytes(), vertexSize,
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
  const ByteView file("VHV", vhv);
  if (file.i32(0) != 2) fail(ErrorKind::Unsupported, "VHV version {} is not 2", file.i32(0));
  const std::size_t vertexSize = file.u32(12);
  if (vertexSize != kColourSize && vertexSize != 3 * kColourSize) {
    fail(ErrorKind::Unsupported, "a VHV vertex of {} bytes is neither one colour nor three",
         vertexSize);
  }
  // Three colours mean CS:GO, which ignores the checksum, so its maps ship with stale ones.
  if (vertexSize == kColourSize && file.i32(4) != geometry.checksum)
    fail("its checksum is not the model's");
  const std::vector<Vec3> colours = coloursOfLod(file, vertexSize, geometry);
  VertexLight light;
  light.reserve(geometry.meshes.size());
  for (const Mesh& mesh : geometry.meshes) {
    std::vector<Vec3>& ofMesh = light.emplace_back();
    ofMesh.reserve(mesh.lightIndices.size());
    for (const std::uint32_t index : mesh.lightIndices) ofMesh.push_back(colours[index]);
  }
  return light;
}

}  // namespace bsp_to_glb::mdl
