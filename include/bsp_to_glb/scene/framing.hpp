#pragma once

#include "bsp_to_glb/scene/prepared_level.hpp"

namespace bsp_to_glb::scene {

/// Where the camera and the sky go, given all else that a level shows.
struct Framing {
  level::Viewpoint viewpoint;
  /// From the cube between -1 and 1 to one around everything.
  Transform sky;
  /// No two visible points are further apart.
  float span = 0;
};

Framing frame(const PreparedLevel& prepared);

}  // namespace bsp_to_glb::scene
