#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "bsp_to_glb/core/skinned_mesh.hpp"
#include "bsp_to_glb/lighting/light_probe.hpp"

namespace bsp_to_glb::level {

/// A model as it is stored, not posed. Its instances share it.
struct Model {
  std::span<const SkinnedMesh> meshes;
  /// None if the meshes are rigid.
  std::span<const Bone> bones;
  Box bounds;

  // Only where a model is converted on its own. In a map, one that plays a clip has attachments.
  std::span<const Clip> clips;
  std::span<const Attachment> attachments;
  /// The name of each morph target.
  std::span<const std::string> morphTargets;
};

/// The light on one instance of a model.
struct ModelLight {
  /// What the map's compiler stored for each vertex. If that is empty, the probe shades them.
  VertexLight baked;
  lighting::LightProbe probe;
};

struct ModelInstance {
  std::size_t model = 0;
  /// Among the level's poses. An empty one leaves the vertices as they are stored.
  std::size_t pose = 0;
  /// What it plays over and over in a map, or null. It has two poses or more, and the first is
  /// `pose`.
  const Clip* clip = nullptr;
  /// What the map's logic may have it play, by the names that it uses.
  std::map<std::string, const Clip*> sequences;
  /// For each mesh; none for one that is not drawn.
  std::vector<std::optional<std::size_t>> materials;
  /// The same under each of the model's skins, if it has several and is converted on its own, or if
  /// the map's logic changes its skin.
  std::vector<std::vector<std::optional<std::size_t>>> skins;
  /// Takes the world's box around the posed model. Any thread may call it. Without it, the model
  /// is at full brightness.
  std::function<ModelLight(const Box& bounds)> light;

  bool isAnimated() const { return clip != nullptr || !sequences.empty(); }
};

}  // namespace bsp_to_glb::level
