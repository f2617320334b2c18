#include "bsp_to_glb/scene/coats.hpp"

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::scene {

Vec2 Finish::uv(const Vec2& stored) const {
  const Vec2 moved = paint->uvTransform ? paint->uvTransform->apply(stored) : stored;
  return isFinite(moved) ? moved : Vec2(0);
}

VertexColour toVertexColour(const Vec3& light, float alpha) {
  return {Vec4(saturate(light), saturate(alpha)) * 65535.0F + 0.5F};
}

Palette::Shading Palette::shadingOf(const Paint& paint, LightSource source) const {
  if (!paint.lit || lighting_ == Lighting::Baked) return Shading::Unlit;
  if (lighting_ != Lighting::Lightmap) return Shading::Physical;
  return source == LightSource::Grid ? Shading::Lightmapped : Shading::Unlit;
}

Material Palette::makeMaterial(const Look& look, const Paint& paint, Coat coat,
                               Shading shading) const {
  constexpr std::array<std::string_view, 4> kSuffixes{"", " (second)", " (blend)", " (glow)"};
  Material material = paint.material;
  material.name += kSuffixes[static_cast<std::size_t>(coat)];
  if (coat == Coat::SolidBlend) {
    material.alphaMode = look.base.material.alphaMode;
    material.alphaCutoff = look.base.material.alphaCutoff;
  }
  if (shading == Shading::Lightmapped) material.lightmap = lightmap_;
  if (shading == Shading::Unlit) {
    material.unlit = true;
    material.emissive = Vec3(0);
    material.normalTexture = material.emissiveTexture = material.specularTexture = std::nullopt;
  }
  return material;
}

std::optional<Finish> Palette::finish(std::size_t look, Coat coat, LightSource source) {
  const Look& whole = level_.looks[look];
  const Paint* paint = &whole.base;
  if (coat != Coat::Base) {
    const std::optional<Paint>& layer = coat == Coat::Glow ? whole.glow : whole.blend;
    if (!layer) return std::nullopt;
    paint = &*layer;
  }
  const bool baseIsDimmed = whole.base.lit && source != LightSource::None &&
                            shadingOf(whole.base, source) == Shading::Unlit;
  if (coat == Coat::Glow && !baseIsDimmed) return std::nullopt;

  const Shading shading = shadingOf(*paint, source);
  const auto [found, added] = made_.try_emplace({look, coat, shading}, materials_.size());
  if (added) materials_.push_back(makeMaterial(whole, *paint, coat, shading));
  return Finish{paint, coat, found->second, shading == Shading::Lightmapped,
                shading == Shading::Unlit && paint->lit && source != LightSource::None};
}

}  // namespace bsp_to_glb::scene
