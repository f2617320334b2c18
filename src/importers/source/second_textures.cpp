#include "bsp_to_glb/importers/source/second_textures.hpp"

#include <algorithm>

namespace bsp_to_glb::importers::source {
namespace {

Vec2 scaleOf(const vmt::Parameters& vmt, std::string_view key) {
  const Vec2 scale = vmt.transform(key).value_or(UvTransform()).scale;
  return scale.x != 0 && scale.y != 0 ? scale : Vec2(1);
}

/// The scale of the transform `key` over that of the base texture. The quotient is bounded, because
/// an infinite one times a `$detailscale` of 0 is not a number.
Vec2 scaleOverBase(const vmt::Parameters& vmt, std::string_view key) {
  constexpr float kLargestQuotient = 1e9F;
  return glm::clamp(scaleOf(vmt, key) / scaleOf(vmt, "$basetexturetransform"), -kLargestQuotient,
                    kLargestQuotient);
}

Layering detailLayering(const vmt::Parameters& vmt, const assets::Texture& detail) {
  Vec2 repeats = vmt.vector("$detailscale", Vec3(4));
  if (vmt.has("$detailtexturetransform")) repeats *= scaleOverBase(vmt, "$detailtexturetransform");
  return {.mode = detailModeOf(vmt, detail),
          .repeats = repeats,
          .strength = saturate(vmt.number("$detailblendfactor", 1)),
          .tint = decodeTint(vmt, vmt.vector("$detailtint", Vec3(1)))};
}

/// Whether it only roughens the base texture, or is too large to fit into one repeat of that.
bool countsByItsMean(const Layering& layering, bool mustTile) {
  const bool multiplies =
      layering.mode == LayerMode::MultiplyTwice || layering.mode == LayerMode::GreyTwice;
  const Vec2 repeats = glm::abs(layering.repeats);
  constexpr float kGrain = 4;
  return (multiplies && std::min(repeats.x, repeats.y) >= kGrain) ||
         (mustTile && std::max(repeats.x, repeats.y) < 0.5F);
}

}  // namespace

LayerMode detailModeOf(const vmt::Parameters& vmt, const assets::Texture& detail) {
  if (vmt.shader == "worldtwotextureblend") {
    return vmt.flag("$detail_alpha_mask_base_texture") ? LayerMode::ShadeThroughAlpha
                                                       : LayerMode::Over;
  }
  if (detail.header.has(vtf::Flag::SsBump))
    return vmt.has("$bumpmap") ? LayerMode::BumpOnly : LayerMode::GreyTwice;
  const float mode = vmt.number("$detailblendmode");
  const bool isKnown = mode >= 0 && mode <= static_cast<float>(LayerMode::GreyTwice);
  return isKnown ? static_cast<LayerMode>(static_cast<int>(mode)) : LayerMode::MultiplyTwice;
}

Vec3 addSecondTexture(TextureEdit& edit, const vmt::Parameters& vmt,
                      const TextureFinder& findTexture, bool mustTile) {
  const bool isTwoTexture = vmt.shader == "unlittwotexture";
  const assets::Texture* second = findTexture(isTwoTexture ? "$texture2" : "$detail");
  if (second == nullptr) return Vec3(1);
  Layering layering = isTwoTexture ? Layering{.mode = LayerMode::Multiply,
                                              .repeats = scaleOverBase(vmt, "$texture2transform")}
                                   : detailLayering(vmt, *second);
  if (layering.mode == LayerMode::BumpOnly || layering.strength == 0) return Vec3(1);
  if (countsByItsMean(layering, mustTile)) return layerOnto(Vec4(1), meanPixel(*second), layering);

  constexpr float kMostRepeats = 1024;
  layering.repeats = glm::clamp(layering.repeats, -kMostRepeats, kMostRepeats);
  if (mustTile)
    layering.repeats =
        glm::sign(layering.repeats) * glm::max(glm::round(glm::abs(layering.repeats)), 1.0F);
  edit.detail = second;
  edit.layering = layering;
  return Vec3(1);
}

}  // namespace bsp_to_glb::importers::source
