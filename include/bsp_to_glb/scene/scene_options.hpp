#pragma once

#include <cstdint>
#include <optional>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/image/encoding.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::scene {

enum class Units : std::uint8_t { Metres, Source };

/// What the intensity of a light means. Importers disagree.
enum class LightUnits : std::uint8_t {
  Unitless,  // a sun of pi shows a texture as it is, as in three.js and Babylon.js
  Physical,  // candela and lux, at 683 lumens to the watt, as Blender reads them
  Godot,     // its energy, which falls off with the distance and not with its square
};

struct SceneOptions {
  /// Without one, the level's own default.
  std::optional<level::Lighting> lighting;
  /// Without one, it is chosen from the map.
  std::optional<float> exposure;
  Units units = Units::Metres;
  LightUnits lightUnits = LightUnits::Unitless;
  ImageEncoding images;
  /// In megapixels, for all textures together.
  std::optional<float> textureBudget;
  /// Whether geometry is joined, quantised and packed with meshoptimizer.
  bool compress = false;
  /// Whether the props of one model are GPU instances, each with its own light.
  bool instanceProps = false;
  /// Whether the scene has an `Environment`. The level must have been imported with its shading.
  bool shading = false;
  /// Whether a scene with `shading` has the level's sounds too.
  bool sounds = true;
  std::uint32_t atlasWidth = 4096;
  std::uint32_t chunks = 1;
  /// Whether what the game hides is kept, under a second root.
  bool hidden = true;

  /// Output units for each of the map's, which are inches.
  float scale() const { return units == Units::Metres ? kMetresPerUnit : 1; }
};

/// How a scene was lit and scaled, which its GLB records.
struct Presentation {
  level::Lighting lighting = level::Lighting::None;
  float exposure = 1;
  float scale = 1;
  LightUnits lightUnits = LightUnits::Unitless;
};

}  // namespace bsp_to_glb::scene
