#pragma once

#include "bsp_to_glb/scene/prepared_level.hpp"

namespace bsp_to_glb::scene {

/// The share of a rough picture from `viewpoint` that differs from its commonest appearance. It is
/// 0 for a view of nothing but darkness, the sky or one bare wall.
float varietyOfView(const PreparedLevel& prepared, const level::Viewpoint& viewpoint);

/// A view with less than this shows next to nothing.
constexpr float kLeastVariety = 0.04F;

}  // namespace bsp_to_glb::scene
