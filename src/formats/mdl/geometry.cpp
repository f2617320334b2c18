#include "bsp_to_glb/formats/mdl/geometry.hpp"

#include <algorithm>
#include <optional>

#include "bsp_to_glb/formats/mdl/vvd_records.hpp"

namespace bsp_to_glb::mdl {
namespace {

/// The vertices of a .vvd file, numbered as the meshes number them.
class VertexFile {
 public:
  VertexFile(ByteSpan bytes, const Model& model) {
    const vvd::Header header(bytes);
    if (!header.hasSignature()) fail("not a VVD file");
    if (header.version() != 4) {
      fail(ErrorKind::Unsupported, "VVD version {} is not 4", header.version());
    }
    if (header.checksum() != model.checksum) fail("the .vvd file's checksum is not the model's");
    records_ = header.vertices();

    const RecordArray<vvd::Fixup> fixups = header.fixups();
    Budget budget("vertices", limits::kModelVertices);
    for (std::size_t i = 0; i < fixups.size(); ++i) {
      const std::uint32_t first = fixups[i].firstVertex();
      const std::uint32_t count = fixups[i].vertexCount();
      budget.spend(count);
      for (std::uint32_t n = 0; n < count; ++n) order_.push_back(first + n);
    }
  }

  /// Where in the file a vertex is.
  std::size_t placeOf(std::size_t index) const {
    if (order_.empty()) return index;
    if (index >= order_.size()) fail("VVD: need vertex {}, have {}", index, order_.size());
    return order_[index];
  }

  vvd::Vertex operator[](std::size_t index) const {
    return {records_.slice(placeOf(index) * vvd::Vertex::kSize, vvd::Vertex::kSize)};
  }

 private:
  ByteView records_;
  std::vector<std::uint32_t> order_;
};

BoneWeights readWeights(const vvd::Vertex& vertex, std::size_t boneCount) {
  BoneWeights read{.count = std::clamp<std::uint8_t>(vertex.boneCount(), 1, 3)};
  for (std::size_t slot = 0; slot < read.count; ++slot) {
    const std::size_t bone = read.bones[slot] = vertex.bone(slot);
    if (bone >= boneCount) fail("a vertex follows bone {} of {}", bone, boneCount);
    read.weights[slot] = read.count == 1 ? 1 : vertex.weight(slot);
    if (!isInModelRange(Vec4(vertex.position(), read.weights[slot]))) {
      fail("a vertex position is not finite");
    }
  }
  return read;
}

void addVertex(const vvd::Vertex& vertex, std::size_t boneCount, SkinnedMesh& mesh) {
  if (!isFinite(vertex.position())) fail("a vertex position is not finite");
  mesh.positions.push_back(vertex.position());
  mesh.normals.push_back(isFinite(vertex.normal()) ? vertex.normal() : Vec3(0));
  mesh.uvs.push_back(isFinite(vertex.uv()) ? vertex.uv() : Vec2(0));
  if (boneCount != 0) mesh.weights.push_back(readWeights(vertex, boneCount));
}

/// Adds the triangles of a strip group to the last mesh, with the vertices that they use.
void addGroup(const StripGroup& group, const MeshRange& range, const VertexFile& vertices,
              std::size_t boneCount, std::size_t firstLightIndex, Geometry& geometry) {
  constexpr std::uint32_t kUnused = UINT32_MAX;
  SkinnedMesh& mesh = geometry.meshes.back();
  std::vector<std::uint32_t>& lightIndices = geometry.lightIndices.back();
  if (mesh.indices.empty()) {
    mesh.positions.reserve(group.vertices.size());
    mesh.normals.reserve(group.vertices.size());
    mesh.uvs.reserve(group.vertices.size());
    mesh.indices.reserve(group.indices.size());
    lightIndices.reserve(group.vertices.size());
  }

  std::vector<std::uint32_t> placeInMesh(group.vertices.size(), kUnused);
  for (const std::uint16_t index : group.indices) {
    if (placeInMesh[index] == kUnused) {
      placeInMesh[index] = static_cast<std::uint32_t>(mesh.positions.size());
      addVertex(vertices[range.firstVertex + group.vertices[index]], boneCount, mesh);
      lightIndices.push_back(static_cast<std::uint32_t>(firstLightIndex + index));
    }
    mesh.indices.push_back(placeInMesh[index]);
  }
}

/// Without a `body`, it has the meshes of all variants.
Geometry buildMeshes(const Model& model, const VertexFile& vertices, const Lod& lod,
                     std::optional<std::int32_t> body, std::size_t boneCount) {
  Geometry geometry{.checksum = model.checksum, .lod = lod.number};
  const MeshRange* openRange = nullptr;
  std::size_t firstLightIndex = 0;
  for (const StripGroup& group : lod.groups) {
    const BodyPart& part = model.bodyParts[group.bodyPart];
    if ((!body || group.variant == part.choice(*body)) && !group.indices.empty()) {
      const MeshRange& range = part.variants[group.variant].meshes[group.mesh];
      if (&range != openRange) {
        geometry.meshes.push_back({.material = range.material});
        geometry.lightIndices.emplace_back();
        openRange = &range;
      }
      addGroup(group, range, vertices, boneCount, firstLightIndex, geometry);
    }
    firstLightIndex += group.vertices.size();
    geometry.groupSizes.push_back(group.vertices.size());
  }

  for (SkinnedMesh& mesh : geometry.meshes) {
    if (boneCount == 0) normaliseNormals(mesh);
    for (const Vec3& position : mesh.positions) geometry.bounds.add(position);
  }
  return geometry;
}

}  // namespace

Geometry buildGeometry(const Model& model, ByteSpan vvdFile, const Lod& lod, std::int32_t body,
                       std::size_t boneCount) {
  return buildMeshes(model, VertexFile(vvdFile, model), lod, body, boneCount);
}

std::vector<MeshSource> findSources(const Geometry& geometry, const Lod& lod) {
  // The light indices count the vertices of all strip groups.
  std::vector<std::uint16_t> numbers;
  std::vector<std::size_t> ends;
  for (const StripGroup& group : lod.groups) {
    numbers.insert(numbers.end(), group.vertices.begin(), group.vertices.end());
    ends.push_back(numbers.size());
  }
  std::vector<MeshSource> sources;
  for (const std::vector<std::uint32_t>& indices : geometry.lightIndices) {
    const StripGroup& group =
        lod.groups[std::upper_bound(ends.begin(), ends.end(), indices.front()) - ends.begin()];
    sources.push_back({.bodyPart = group.bodyPart, .variant = group.variant, .mesh = group.mesh});
    sources.back().vertices.reserve(indices.size());
    for (const std::uint32_t index : indices) sources.back().vertices.push_back(numbers[index]);
  }
  return sources;
}

std::vector<StoredMesh> buildAllMeshes(const Model& model, ByteSpan vvdFile, const Lod& lod,
                                       std::size_t boneCount) {
  const VertexFile vertices(vvdFile, model);
  const ByteView tangents = vvd::Header(vvdFile).tangents();
  Geometry geometry = buildMeshes(model, vertices, lod, std::nullopt, boneCount);
  std::vector<StoredMesh> meshes;
  for (MeshSource& source : findSources(geometry, lod)) {
    const std::size_t first =
        model.bodyParts[source.bodyPart].variants[source.variant].meshes[source.mesh].firstVertex;
    StoredMesh stored{.source = std::move(source),
                      .mesh = std::move(geometry.meshes[meshes.size()])};
    for (const std::uint16_t number : stored.source.vertices) {
      if (tangents.empty()) break;
      stored.tangents.push_back(tangents.vec4(vertices.placeOf(first + number) * sizeof(Vec4)));
    }
    meshes.push_back(std::move(stored));
  }
  return meshes;
}

}  // namespace bsp_to_glb::mdl
