#pragma once

#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// The extensions that hold a map's logic, collision, sounds and particles: see docs/web.md.
class GltfGameplay {
 public:
  /// Packs the shapes and the sounds, and adds them to `buffer`, which points into this object.
  /// The environment must have a level.
  GltfGameplay(const scene::Environment& environment, GltfBuffer& buffer, ThreadPool& pool);
  GltfGameplay(const GltfGameplay&) = delete;
  GltfGameplay& operator=(const GltfGameplay&) = delete;

  void write(JsonWriter& json, GltfExtensions& extensions) const;

 private:
  void packCollision();
  void writeCollision(JsonWriter& json) const;

  const scene::Environment& environment_;
  const level::Level& level_;
  std::vector<std::string> surfaces_;
  /// The corners, triangles, pieces and bodies.
  std::array<Blob, 4> tables_;
  std::vector<Blob> sounds_;
  /// Those of the tables come first, and then those of the sounds.
  std::size_t firstView_ = 0;
};

}  // namespace bsp_to_glb::output
