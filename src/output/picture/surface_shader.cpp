#include "bsp_to_glb/output/picture/surface_shader.hpp"

#include "bsp_to_glb/lighting/exposure.hpp"

namespace bsp_to_glb::output {
namespace {

template <class Value>
Value weighted(const Facet& facet, Value geometry::Vertex::*member, const Vec3& weights) {
  const auto& [a, b, c] = facet.vertices;
  return a.*member * weights.x + b.*member * weights.y + c.*member * weights.z;
}

/// Shows the shape of what has no light of its own: a sky above, and a lamp to the front and left.
Vec3 studioLight(const Vec3& normal) {
  const Vec3 toLamp(0.62F, -0.35F, 0.7F);
  return Vec3(0.42F + 0.14F * normal.z + 0.62F * std::max(glm::dot(normal, toLamp), 0.0F));
}

}  // namespace

Facet::Facet(const Piece& of, std::size_t triangle) : piece(&of), indices(of.triangle(triangle)) {
  for (std::size_t i = 0; i < 3; ++i) {
    const std::uint32_t index = indices[i];
    vertices[i] = of.surface != nullptr ? of.surface->mesh.vertices[index]
                                        : geometry::Vertex{.position = of.mesh->positions[index],
                                                           .normal = of.mesh->normals[index],
                                                           .uv = of.mesh->uvs[index]};
    vertices[i].position = of.transform.point(vertices[i].position);
    vertices[i].normal = of.transform.vector(vertices[i].normal);
  }
}

SurfaceShader::SurfaceShader(const Stage& stage, std::uint32_t maxTextureSide, ThreadPool& pool)
    : stage_(stage),
      textures_(stage.level().images, maxTextureSide),
      modelLights_(stage.level().nodes.size()) {
  const level::Lightmaps* stored = stage.level().lightmaps.get();
  if (stored == nullptr) return;
  lightmaps_.resize(stored->size());
  pool.forEach(lightmaps_.size(), 256, [&](std::size_t i) { lightmaps_[i] = stored->atStart(i); });
  lighting::LightMeter meter;
  for (const lighting::LightGrid& grid : lightmaps_) meter.read(grid.luxels);
  overallExposure_ = meter.exposure();
}

Vec4 SurfaceShader::texelOf(const level::Layer& layer, const std::optional<level::Texture>& texture,
                            const Facet& facet, const Barycentrics& point) const {
  if (!texture) return Vec4(1);
  std::array<Vec2, 3> uvs{facet.vertices[0].uv, facet.vertices[1].uv, facet.vertices[2].uv};
  for (std::size_t i = 0; i < 3; ++i) {
    if (layer.seamlessScale != 0) {
      const int axis = largestAxis(glm::abs(facet.vertices[0].normal));
      uvs[i] = geometry::projectAlong(axis, facet.vertices[i].position) * layer.seamlessScale;
    }
    if (layer.uvTransform) uvs[i] = layer.uvTransform->apply(uvs[i]);
  }
  const auto way = [&](const Vec3& weights) {
    return (uvs[1] - uvs[0]) * weights.y + (uvs[2] - uvs[0]) * weights.z;
  };
  return textures_.sample(texture->image,
                          {uvs[0] + way(point.weights), way(point.right), way(point.down)},
                          {texture->clampU, texture->clampV, texture->pointSampled});
}

Vec3 SurfaceShader::lightOn(const Facet& facet, const Vec3& weights, const Vec3& position) const {
  const Piece& piece = *facet.piece;
  const auto ofVertices = [&](const std::vector<Vec3>& light) {
    const auto [a, b, c] = facet.indices;
    return light[a] * weights.x + light[b] * weights.y + light[c] * weights.z;
  };
  if (const level::Surface* surface = piece.surface) {
    if (!surface->vertexLight.empty()) return ofVertices(surface->vertexLight);
    if (surface->lightmap)
      return lightmaps_[*surface->lightmap].sample(
          weighted(facet, &geometry::Vertex::luxel, weights));
  }
  const Vec3 normal = unitOr(weighted(facet, &geometry::Vertex::normal, weights), Vec3(0, 0, 1));
  const std::optional<level::ModelInstance>& instance = stage_.level().nodes[piece.node].model;
  if (piece.mesh == nullptr || !instance || !instance->light)
    return lightmaps_.empty() ? studioLight(normal) : Vec3(1);
  const level::ModelLight& light =
      modelLights_[piece.node].get([&] { return instance->light(piece.bounds); });
  return light.baked.empty() ? light.probe.shade(position, normal)
                             : ofVertices(light.baked[piece.meshIndex]);
}

ShadedPoint SurfaceShader::shade(const Facet& facet, const Barycentrics& point) const {
  const level::Material& material = *facet.piece->material;
  const level::Pbr& pbr = material.base.pbr;
  const Vec4 base = pbr.baseColour * texelOf(material.base, pbr.baseTexture, facet, point);
  ShadedPoint shaded{.albedo = base,
                     .alpha = pbr.alphaMode == level::AlphaMode::Blend ? saturate(base.a) : 1,
                     .position = weighted(facet, &geometry::Vertex::position, point.weights)};
  const float blended = weighted(facet, &geometry::Vertex::alpha, point.weights) / 255;
  if (material.blend && blended > 0) {
    const level::Pbr& second = material.blend->pbr;
    const Vec4 over =
        second.baseColour * texelOf(*material.blend, second.baseTexture, facet, point);
    float share = saturate(blended * over.a);
    if (second.alphaMode == level::AlphaMode::Mask) share = share >= second.alphaCutoff ? 1 : 0;
    shaded.albedo = glm::mix(shaded.albedo, Vec3(over), share);
  }
  if (!material.base.lit) return shaded;
  shaded.light = lightOn(facet, point.weights, shaded.position);
  if (pbr.emissive != Vec3(0)) {
    // It is the part of the colour that ignores light.
    shaded.emission =
        pbr.emissive * Vec3(texelOf(material.base, pbr.emissiveTexture, facet, point));
    shaded.albedo *=
        saturate(1 - luminance(shaded.emission) / std::max(luminance(shaded.albedo), 1e-4F));
  }
  return shaded;
}

bool SurfaceShader::isCutAway(const Facet& facet, const Barycentrics& point) const {
  const level::Layer& layer = facet.piece->material->base;
  return layer.pbr.baseColour.a * texelOf(layer, layer.pbr.baseTexture, facet, point).a <
         layer.pbr.alphaCutoff;
}

}  // namespace bsp_to_glb::output
