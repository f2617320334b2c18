#pragma once

#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"

namespace bsp_to_glb::importers::source {

/// The length of rope from one entity of a chain to the next.
struct Rope {
  level::Node node;
  std::size_t material;
  geometry::Mesh mesh;  // a thin tube, in world space
};

/// Without those whose material is missing.
std::vector<Rope> hangRopes(const game::Rules& rules, MaterialImporter& materials);

}  // namespace bsp_to_glb::importers::source
