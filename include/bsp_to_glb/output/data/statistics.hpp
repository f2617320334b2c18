#pragma once

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/bsp/prop_references.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"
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

/// What became of the textures of a texture package; all 0 if the run wrote none.
struct TextureCounts {
  std::size_t sources = 0;
  std::size_t decoded = 0;
  std::size_t unsupported = 0;
  std::size_t invalid = 0;
  std::size_t outputs = 0;
};

/// The `render` group of a data GLB.
std::string renderStatistics(const scene::Scene& scene, const importers::source::BspFaces& faces,
                             const bsp::PropReferences& props,
                             const assets::MaterialTable& materials, const TextureCounts& textures);

}  // namespace bsp_to_glb::output
