#pragma once

#include "bsp_to_glb/formats/mdl/vtx.hpp"

namespace bsp_to_glb::mdl {

/// One body and LOD of a model, in the pose in which it is stored. Every skin shares it.
struct Geometry {
  std::vector<SkinnedMesh> meshes;
  Box bounds;  // of the positions

  // What it takes to read the light that a .vhv file holds for the model.
  /// For each vertex of each mesh, its place among those of all the LOD's strip groups.
  std::vector<std::vector<std::uint32_t>> lightIndices;
  std::int32_t checksum = 0;
  std::uint32_t lod = 0;
  std::vector<std::size_t> groupSizes;  // the vertex count of each of the LOD's strip groups
};

/// With a `boneCount` of 0 the meshes are rigid. Throws unless `vvdFile` was compiled with `model`.
Geometry buildGeometry(const Model& model, ByteSpan vvdFile, const Lod& lod, std::int32_t body,
                       std::size_t boneCount);

/// Where one of a geometry's meshes comes from.
struct MeshSource {
  std::size_t bodyPart = 0;
  std::size_t variant = 0;
  std::size_t mesh = 0;
  /// For each vertex, its number within the mesh's range of the .vvd file.
  std::vector<std::uint16_t> vertices;
};

/// One for each mesh. `geometry` was built from `lod`.
std::vector<MeshSource> findSources(const Geometry& geometry, const Lod& lod);

/// One mesh of any variant, with the tangents that the .vvd file has for it.
struct StoredMesh {
  MeshSource source;
  SkinnedMesh mesh;
  std::vector<Vec4> tangents;
};

/// The meshes of all variants in one LOD. Otherwise as `buildGeometry`.
std::vector<StoredMesh> buildAllMeshes(const Model& model, ByteSpan vvdFile, const Lod& lod,
                                       std::size_t boneCount);

/// The endings that a model's .vtx file may have, the best first.
inline constexpr std::array kVtxEndings{".dx90.vtx", ".dx80.vtx", ".sw.vtx", ".vtx"};

}  // namespace bsp_to_glb::mdl
