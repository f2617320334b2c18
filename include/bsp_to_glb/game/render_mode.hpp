#pragma once

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb::game {

/// The values of `rendermode`. GoldSrc has those up to `Additive`, and Source has them all.
enum class RenderMode : std::int32_t {
  Normal = 0,
  Colour = 1,
  Texture = 2,
  Glow = 3,
  Solid = 4,
  Additive = 5,
  Environmental = 6,
  WorldGlow = 9,
  None = 10,
};

inline RenderMode renderModeOf(const Entity& entity) {
  return static_cast<RenderMode>(entity.integer("rendermode"));
}

}  // namespace bsp_to_glb::game
