#include "bsp_to_glb/scene/passes.hpp"

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb::scene {
namespace {

const char* suffixOf(Pass pass) {
  switch (pass) {
    case Pass::Base:
      return "";
    case Pass::SolidBlend:
      return " (second)";
    case Pass::Blend:
      return " (blend)";
    case Pass::Glow:
      return " (glow)";
  }
  return "";
}

}  // namespace

Vec2 PassMaterial::uv(const Vec2& stored) const {
  const Vec2 moved = layer->uvTransform ? layer->uvTransform->apply(stored) : stored;
  return isFinite(moved) ? moved : Vec2(0);
}

VertexColour toVertexColour(const Vec3& light, float alpha) {
  return {Vec4(saturate(light), saturate(alpha)) * 65535.0F + 0.5F};
}

PassMaterials::Shading PassMaterials::shadingOf(const level::Layer& layer,
                                                LightSource source) const {
  if (!layer.lit || lighting_ == level::Lighting::Baked) return Shading::Unlit;
  if (lighting_ != level::Lighting::Lightmap) return Shading::Physical;
  return source == LightSource::Lightmap ? Shading::Lightmapped : Shading::Unlit;
}

const level::Layer* PassMaterials::layerOf(const level::Material& material, Pass pass,
                                           LightSource source) const {
  if (pass == Pass::Base) return &material.base;
  if (pass != Pass::Glow) return material.blend ? &*material.blend : nullptr;
  // An unlit material has no emission, so vertex colours would dim the parts that glow too.
  const bool baseIsDimmed = material.base.lit && source != LightSource::None &&
                            shadingOf(material.base, source) == Shading::Unlit;
  return material.glow && baseIsDimmed ? &*material.glow : nullptr;
}

Material PassMaterials::make(const level::Material& whole, const level::Layer& layer, Pass pass,
                             Shading shading) const {
  Material material{.name = whole.name + suffixOf(pass),
                    .pbr = layer.pbr,
                    .shading = layer.shading,
                    .sourceName = whole.sourceName,
                    .sourceIndex = whole.sourceIndex};
  level::Pbr& pbr = material.pbr;
  if (pass == Pass::SolidBlend) {
    pbr.alphaMode = whole.base.pbr.alphaMode;
    pbr.alphaCutoff = whole.base.pbr.alphaCutoff;
  }
  if (material.shading && pass == Pass::SolidBlend) material.shading->textures.erase("blendMask");
  if (material.shading && pass == Pass::Blend) {
    material.shading->features.insert("secondLayer");
    material.shading->blend = "alpha";
  }
  if (shading == Shading::Lightmapped) material.lightmap = lightmap_;
  if (shading == Shading::Unlit) {
    material.unlit = true;
    pbr.emissive = Vec3(0);
    pbr.normalTexture = pbr.emissiveTexture = pbr.specularTexture = std::nullopt;
  }
  return material;
}

std::optional<PassMaterial> PassMaterials::find(std::size_t material, Pass pass,
                                                LightSource source) {
  const level::Material& whole = level_.materials[material];
  const level::Layer* layer = layerOf(whole, pass, source);
  if (layer == nullptr) return std::nullopt;

  const Shading shading = shadingOf(*layer, source);
  const auto [found, added] = made_.try_emplace({material, pass, shading}, materials_.size());
  if (added) materials_.push_back(make(whole, *layer, pass, shading));
  return PassMaterial{
      .layer = layer,
      .pass = pass,
      .material = found->second,
      .lightmapped = shading == Shading::Lightmapped,
      .vertexLit = shading == Shading::Unlit && layer->lit && source != LightSource::None};
}

}  // namespace bsp_to_glb::scene
