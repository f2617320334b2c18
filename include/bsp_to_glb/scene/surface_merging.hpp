#pragma once

#include "bsp_to_glb/lighting/display_atlas.hpp"
#include "bsp_to_glb/scene/coats.hpp"

namespace bsp_to_glb::scene {

/// The primitives of one region of one part, in drawing order.
struct MergedRegion {
  std::size_t part;
  std::vector<Primitive> primitives;
};

/// Merges surfaces by material, within each part and each of about `chunks` regions of the world.
/// The level's light grids must be exposed. `atlas` is null unless the mode has one.
std::vector<MergedRegion> mergeSurfaces(const Level& level, const Presentation& presentation,
                                        std::size_t chunks, const lighting::DisplayAtlas* atlas,
                                        Palette& palette, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
