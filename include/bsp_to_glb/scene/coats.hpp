#pragma once

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/scene/assembler.hpp"

namespace bsp_to_glb::scene {

/// One of the passes in which a look is drawn.
enum class Coat : std::uint8_t {
  Base,
  SolidBlend,  // the second texture, on triangles that show nothing else
  Blend,       // the second texture, over the base
  Glow,
};

/// What a thing's light comes from.
enum class LightSource : std::uint8_t { None, Grid, Vertices };

/// A coat of a look as one lighting mode draws it.
struct Finish {
  const Paint* paint;
  Coat coat;
  std::size_t material;
  bool lightmapped;
  /// Whether light goes into its vertex colours.
  bool vertexLit;

  /// In map units: little enough not to be seen, and enough for a depth buffer at 200 metres.
  float lift() const { return coat == Coat::Blend ? 0.1F : coat == Coat::Glow ? 0.05F : 0; }
  Vec2 uv(const Vec2& stored) const;
};

/// Makes the scene's materials from looks, each when it is first drawn.
class Palette {
 public:
  /// `lightmap` is the atlas, in the lighting mode that has one.
  Palette(const Level& level, Lighting lighting, const std::optional<Texture>& lightmap,
          std::vector<Material>& materials)
      : level_(level), lighting_(lighting), lightmap_(lightmap), materials_(materials) {}

  /// Nothing if the look has no such coat in this mode.
  std::optional<Finish> finish(std::size_t look, Coat coat, LightSource source);

 private:
  enum class Shading : std::uint8_t { Unlit, Lightmapped, Physical };
  Shading shadingOf(const Paint& paint, LightSource source) const;
  Material makeMaterial(const Look& look, const Paint& paint, Coat coat, Shading shading) const;

  const Level& level_;
  Lighting lighting_;
  std::optional<Texture> lightmap_;
  std::vector<Material>& materials_;
  std::map<std::tuple<std::size_t, Coat, Shading>, std::size_t> made_;
};

/// `light` and `alpha` run from 0 to 1.
VertexColour toVertexColour(const Vec3& light, float alpha = 1);

}  // namespace bsp_to_glb::scene
