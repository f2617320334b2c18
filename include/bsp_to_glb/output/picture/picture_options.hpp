#pragma once

#include <cstdint>
#include <optional>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::output {

enum class View : std::uint8_t { Overview, Start, Best };

struct PictureOptions {
  /// Without one or `from`, a map gets its overview, and a model its best view.
  std::optional<View> view;
  std::optional<Vec2> size;
  /// The least and the greatest height that an overview shows.
  std::optional<Vec2> floor;
  /// Both or neither.
  std::optional<Vec3> from;
  std::optional<Vec3> to;
};

}  // namespace bsp_to_glb::output
