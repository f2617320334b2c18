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

}  // namespace bsp_to_glb::mdl
