#pragma once

#include "bsp_to_glb/formats/bsp/prop_references.hpp"
#include "bsp_to_glb/geometry/bsp_faces.hpp"
#include "bsp_to_glb/output/texture_package.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// The JSON of each group of outputs' figures; empty for a group that the run did not ask for.
struct Statistics {
  std::string render;
  std::string collision;
  std::string entityGraph;
  std::string staticPhysics;
  std::string bspPak;

  /// All groups by name, null where empty.
  void write(JsonWriter& json) const;
  /// The data preset's line on stdout: the one group alone, or all by name.
  std::string line() const;
};

/// The `render` group of a data GLB. `textures` is empty if the run wrote none.
std::string renderStatistics(const scene::Scene& scene, const geometry::BspFaces& faces,
                             const bsp::PropReferences& props,
                             const assets::MaterialTable& materials,
                             const TexturePackage& textures);

}  // namespace bsp_to_glb::output
