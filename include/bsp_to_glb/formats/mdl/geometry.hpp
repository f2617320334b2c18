#pragma once

#include "bsp_to_glb/formats/mdl/pose.hpp"
#include "bsp_to_glb/formats/mdl/vtx.hpp"

namespace bsp_to_glb::mdl {

/// In Source axes and model space. It has triangles, they use every vertex, and every number is
/// finite.
struct Mesh {
  std::uint32_t material = 0;  // for `Model::materialCandidates`
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;  // unit length
  std::vector<Vec2> uvs;
  std::vector<std::uint32_t> indices;  // counter-clockwise triangles
  /// For each vertex, its place among those of all the LOD's strip groups. Baked light is stored
  /// in that order.
  std::vector<std::uint32_t> lightIndices;
};

/// One body, LOD and pose of a model. Every skin shares it.
struct Geometry {
  std::vector<Mesh> meshes;
  Box bounds;  // of the positions

  // What a .vhv file must agree with.
  std::int32_t checksum = 0;
  std::uint32_t lod = 0;
  std::vector<std::size_t> groupSizes;  // the vertex count of each of the LOD's strip groups
};

/// Throws unless `vvd` was compiled with `model`.
Geometry buildGeometry(const Model& model, ByteSpan vvd, const Lod& lod, std::int32_t body,
                       const Skinning& skinning);

}  // namespace bsp_to_glb::mdl
