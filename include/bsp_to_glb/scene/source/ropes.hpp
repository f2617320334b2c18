#pragma once

#include "bsp_to_glb/scene/source/entity_rules.hpp"

namespace bsp_to_glb::scene::source {

/// The length of rope from one entity of a chain to the next.
struct Rope {
  Part part;
  std::size_t look;
  geometry::Mesh mesh;  // a thin tube, in world space
};

/// Without those whose material is missing.
std::vector<Rope> hangRopes(const EntityList& entities, const EntityRules& rules, Looks& looks);

}  // namespace bsp_to_glb::scene::source
