#pragma once

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/level/model.hpp"

namespace bsp_to_glb::importers {

/// Owns what a level's model of Quake, Quake II or GoldSrc points into.
struct ModelContent {
  /// Set where the level's images point into a file that they do not keep.
  Blob file;
  std::vector<SkinnedMesh> meshes;
  std::vector<Bone> bones;
  /// In which it is shown. Empty without bones.
  Pose pose;
  /// Of a model that brings its own light.
  VertexLight light;
  std::vector<Clip> clips;
  std::vector<Attachment> attachments;
  std::vector<std::string> morphTargets;
};

}  // namespace bsp_to_glb::importers
