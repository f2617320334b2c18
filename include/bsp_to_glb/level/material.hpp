#pragma once

#include <map>
#include <optional>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/image/image_library.hpp"
#include "bsp_to_glb/level/shading.hpp"

namespace bsp_to_glb::level {

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// A base colour that swings between two values as a sine wave.
struct Pulse {
  Vec4 low{1};
  Vec4 high{1};
  float period = 1;  // seconds
  float phase = 0;   // periods
};

/// The inputs of the physically based shading that stock viewers share. Nothing in it is metal.
struct Pbr {
  Vec4 baseColour{1};  // linear
  std::optional<Texture> baseTexture;
  std::optional<Texture> normalTexture;
  Vec3 emissive{0};
  std::optional<Texture> emissiveTexture;
  std::optional<Texture> specularTexture;  // the strength is its alpha
  float roughness = 1;
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5F;
  bool doubleSided = false;
  /// How fast the base and emissive textures' coordinates grow, in repeats a second. Never zero.
  std::optional<Vec2> scroll;
  std::optional<Pulse> pulse;

  /// A texture that does not repeat cannot scroll, and one that would take hours need not.
  void setScroll(const Vec2& velocity) {
    const float speed = glm::length(velocity);
    if (baseTexture && !baseTexture->clampU && !baseTexture->clampV && speed > 1e-4F &&
        speed < 1e3F)
      scroll = velocity;
  }
};

/// One layer of a material's approximation.
struct Layer {
  Pbr pbr;
  /// If not, it is drawn at full brightness.
  bool lit = true;
  std::optional<UvTransform> uvTransform;
  /// If not 0, the texture is projected along the world's axes, at this many repeats to a unit.
  float seamlessScale = 0;
  /// Only if the import asked for it, and `pbr` does not say all.
  std::optional<Shading> shading;
};

/// What an entity or a prop does to the materials that it is drawn with.
struct Tint {
  std::array<std::uint8_t, 4> colour{255, 255, 255, 255};  // sRGB and alpha
  bool additive = false;
  /// Of a conveyor belt, in units a second.
  std::int32_t conveyorSpeed = 0;

  auto operator<=>(const Tint&) const = default;
};

/// A material as its game describes it, for renderers that can do what the game does.
struct Shader {
  /// In lower case, such as "lightmappedgeneric". Empty if the material was not found.
  std::string name;
  /// By lower-case key, such as "$envmaptint".
  std::map<std::string, std::string, std::less<>> parameters;
  Tint tint;
  /// Looks for the texture that a parameter names, and gives its pixels as they are stored. Any
  /// thread may call it.
  std::function<std::optional<ImageRecipe>(std::string_view key)> texture;
};

/// A game's material, beside the nearest that stock viewers come to it. That takes up to three
/// layers, which are drawn one over the other.
struct Material {
  std::string name;
  /// The map's own name for it, and its place in the map's list of materials if it has one.
  std::string sourceName;
  std::optional<std::size_t> sourceIndex;
  Shader shader;
  /// The texels that one repeat covers on a brush, if the texture that sets this was found.
  std::optional<glm::uvec2> mappingSize;

  Layer base;
  /// Shows where `Vertex::alpha` is high. Its alpha mode says how the two meet.
  std::optional<Layer> blend;
  /// Laid over the base in place of its emission, for viewers that draw baked light unlit.
  std::optional<Layer> glow;

  /// As in `Collider`.
  std::string surface() const {
    const auto found = shader.parameters.find("$surfaceprop");
    return found == shader.parameters.end() ? "" : toLower(trim(found->second));
  }

  std::vector<Layer*> layers() {
    std::vector all{&base};
    if (blend) all.push_back(&*blend);
    if (glow) all.push_back(&*glow);
    return all;
  }
};

}  // namespace bsp_to_glb::level
