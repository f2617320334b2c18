#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/lighting/light_grid.hpp"

namespace bsp_to_glb::level {

/// The ways to show a level's light: as vertex colours, as an atlas, as lights, or not at all.
enum class Lighting : std::uint8_t { Baked, Lightmap, Dynamic, None };

/// The light that the map's compiler stored for its faces. It is not clamped, and is decoded when
/// it is asked for. Any thread may ask.
class Lightmaps {
 public:
  struct Layout {
    glm::uvec2 size{1};
    /// A light style is a channel that the game can dim or switch. Each has samples of its own.
    std::vector<std::uint16_t> styles;
    /// Whether each style also has samples for the three directions of a bump-mapped surface.
    bool directional = false;
  };

  Lightmaps() = default;
  Lightmaps(const Lightmaps&) = delete;
  Lightmaps& operator=(const Lightmaps&) = delete;
  virtual ~Lightmaps() = default;

  virtual std::size_t size() const = 0;
  virtual Layout layout(std::size_t index) const = 0;
  /// The sum of the styles that are on when the map starts.
  virtual lighting::LightGrid atStart(std::size_t index) const = 0;
  /// `slot` counts the layout's styles. `direction` is 0 for a flat surface, or else 1 to 3.
  virtual lighting::LightGrid ofStyle(std::size_t index, std::size_t slot,
                                      std::size_t direction) const = 0;
};

/// A lamp or a sun, fitted to the inverse-square falloff that viewers' lights have.
struct Light {
  enum class Kind : std::uint8_t { Point, Spot, Directional };
  static constexpr float kReferenceDistance = 100;

  std::string name;
  Kind kind = Kind::Point;
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};
  /// As in a `LightGrid`, at the reference distance.
  Vec3 brightness{1};
  std::optional<float> range;
  float innerCone = 0;  // radians from the axis
  float outerCone = 0;
  /// Whether it is off when the map starts.
  bool hidden = false;
};

}  // namespace bsp_to_glb::level
