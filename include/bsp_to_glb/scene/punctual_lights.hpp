#pragma once

#include <optional>

#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::scene {

/// Nothing for a light that gives none.
std::optional<Light> toPunctualLight(const level::Light& source, const Presentation& presentation);

}  // namespace bsp_to_glb::scene
