#pragma once

#include "bsp_to_glb/image/sampler.hpp"
#include "bsp_to_glb/output/picture/stage.hpp"

namespace bsp_to_glb::output {

/// One triangle of a piece, with its vertices in the world.
struct Facet {
  Facet(const Piece& of, std::size_t triangle);

  const Piece* piece;
  geometry::Triangle indices;
  std::array<geometry::Vertex, 3> vertices;
};

/// The weights of a triangle's corners at a pixel, and how they change to its two neighbours.
struct Barycentrics {
  Vec3 weights{0};
  Vec3 right{1};
  Vec3 down{1};
};

/// What a surface is like at one point. Colours are linear.
struct ShadedPoint {
  Vec3 albedo{0};
  float alpha = 1;
  /// Nothing where the surface ignores light.
  std::optional<Vec3> light;
  Vec3 emission{0};
  Vec3 position{0};

  Vec3 colour() const { return albedo * light.value_or(Vec3(1)) + emission; }
};

/// Gives the colours of a stage, by the materials' approximations and the level's own light. Any
/// thread may ask.
class SurfaceShader {
 public:
  SurfaceShader(const Stage& stage, std::uint32_t maxTextureSide, ThreadPool& pool);

  const Stage& stage() const { return stage_; }
  /// The exposure at which the level's light reads well as a whole.
  float overallExposure() const { return overallExposure_; }

  ShadedPoint shade(const Facet& facet, const Barycentrics& point) const;
  /// Whether a cut-out has a hole there.
  bool isCutAway(const Facet& facet, const Barycentrics& point) const;

 private:
  Vec4 texelOf(const level::Layer& layer, const std::optional<level::Texture>& texture,
               const Facet& facet, const Barycentrics& point) const;
  Vec3 lightOn(const Facet& facet, const Vec3& weights, const Vec3& position) const;

  const Stage& stage_;
  ImageSampler textures_;
  std::vector<lighting::LightGrid> lightmaps_;
  std::vector<Lazy<level::ModelLight>> modelLights_;
  float overallExposure_ = 1;
};

}  // namespace bsp_to_glb::output
