#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// A glTF material has one layer, so a surface whose material has several is drawn several times.
/// Each time is a pass.
enum class Pass : std::uint8_t {
  Base,
  SolidBlend,  // the second texture, on triangles that show nothing else
  Blend,       // the second texture, over the base
  Glow,
};

/// What a thing's light comes from.
enum class LightSource : std::uint8_t { None, Lightmap, Vertices };

/// One pass of a level's material, as one lighting mode draws it.
struct PassMaterial {
  const level::Layer* layer = nullptr;
  Pass pass = Pass::Base;
  /// Among the scene's materials.
  std::size_t material = 0;
  bool lightmapped = false;
  /// Whether light goes into its vertex colours.
  bool vertexLit = false;

  /// How far above the base it is drawn, in map units.
  float lift() const;
  Vec2 uv(const Vec2& stored) const;
};

/// Makes the scene's materials from the level's, each when it is first drawn.
class PassMaterials {
 public:
  /// `lightmap` is the atlas, in the lighting mode that has one.
  PassMaterials(const level::Level& level, level::Lighting lighting,
                const std::optional<level::Texture>& lightmap, std::vector<Material>& materials)
      : level_(level), lighting_(lighting), lightmap_(lightmap), materials_(materials) {}

  /// Nothing if the level's material has no such pass in this mode.
  std::optional<PassMaterial> find(std::size_t material, Pass pass, LightSource source);

 private:
  enum class Shading : std::uint8_t { Unlit, Lightmapped, Physical };

  Shading shadingOf(const level::Layer& layer, LightSource source) const;
  const level::Layer* layerOf(const level::Material& material, Pass pass, LightSource source) const;
  Material make(const level::Material& whole, const level::Layer& layer, Pass pass,
                Shading shading) const;

  const level::Level& level_;
  level::Lighting lighting_;
  std::optional<level::Texture> lightmap_;
  std::vector<Material>& materials_;
  std::map<std::tuple<std::size_t, Pass, Shading>, std::size_t> made_;
};

// Little enough not to be seen, and enough for a depth buffer at 200 metres.
inline float PassMaterial::lift() const {
  if (pass == Pass::Blend) return 0.1F;
  return pass == Pass::Glow ? 0.05F : 0;
}

/// `light` and `alpha` run from 0 to 1.
VertexColour toVertexColour(const Vec3& light, float alpha = 1);

/// The same for light that has rolled off. That stays below 65535, which marks a vertex that is
/// simply at full brightness.
inline VertexColour toLitVertexColour(const Vec3& light, float alpha = 1) {
  return glm::min(toVertexColour(light, alpha),
                  VertexColour(glm::u16vec3(UINT16_MAX - 1), UINT16_MAX));
}

}  // namespace bsp_to_glb::scene
