#include "bsp_to_glb/importers/source/shaders.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/importers/source/second_textures.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// For a surface that lets light through, when the texture that says where is missing.
constexpr float kUnknownTranslucency = 0.35F;

/// What the game tests alpha against where the material does not say.
constexpr float kDefaultAlphaReference = 0.7F;

void setTranslucent(level::Pbr& material, float alpha) {
  material.alphaMode = level::AlphaMode::Blend;
  material.baseColour.a *= saturate(alpha);
}

void multiplyColour(level::Pbr& material, const Vec3& linear) {
  material.baseColour *= Vec4(saturate(linear), 1);
}

class Translation {
 public:
  Translation(const vmt::Parameters& parameters, const MaterialRequest& request,
              const TextureFinder& findTexture, ImageLibrary& images)
      : vmt_(parameters), request_(request), find_(findTexture), images_(images) {}

  std::optional<level::Material> run() {
    if (isInvisible()) return std::nullopt;
    const bool warps = (request_.surfaceFlags & bsp::kSurfaceWarp) != 0;
    if (request_.usage == Usage::Sky) {
      if (!translateSky()) return std::nullopt;
    } else if (vmt_.shader == "water" || (warps && !vmt_.has("$basetexture"))) {
      translateWater();
    } else if (isOneOf(vmt_.shader, {"refract", "eyeglint", "lightmappedreflective"})) {
      translateGlass();
    } else if (!translateSurface()) {
      return std::nullopt;
    }
    for (level::Layer* layer : material_.layers()) {
      // On a brush the tint scales the light, which a glow does not depend on.
      const bool escapesTint = material_.glow && layer == &*material_.glow && isBrushShader(vmt_);
      if (!escapesTint && !isTintInTexture_) multiplyColour(layer->pbr, tint());
      applyAlpha(layer->pbr);
    }
    return material_;
  }

 private:
  level::Pbr& pbr() { return material_.base.pbr; }

  bool isInvisible() const {
    return vmt_.flag("$no_draw") || vmt_.flag("%compilenodraw") || vmt_.flag("%compileinvisible") ||
           vmt_.flag("%compileclip") || vmt_.flag("%playerclip") || vmt_.flag("%compilenpcclip") ||
           vmt_.shader == "occlusion";
  }
  bool isAdditive() const { return vmt_.flag("$additive") || request_.tint.additive; }
  bool isDetailSprite() const {
    return request_.usage == Usage::Sprite || request_.usage == Usage::TurningSprite;
  }
  bool isLit() const {
    if (isDetailSprite() || request_.usage == Usage::Rope) return true;
    return !isAdditive() && !isModulating(vmt_) && !vmt_.shader.starts_with("unlit") &&
           !isOneOf(vmt_.shader, {"sprite", "sky", "monitorscreen", "wireframe"});
  }

  /// Of the material and the entity together; linear.
  Vec3 tint() const {
    if (isOneOf(vmt_.shader, {"eyes", "eyerefract", "teeth", "cable"})) return Vec3(1);
    Vec3 colour = decodeTint(vmt_, vmt_.vector("$color", Vec3(1)));
    if (!takesEntityTint(vmt_)) return colour;
    colour *= decodeTint(vmt_, vmt_.vector("$color2", Vec3(1)));
    const auto& [r, g, b, a] = request_.tint.colour;
    const Vec3 ofEntity = Vec3(r, g, b) / 255.0F;
    // Without a texture, it is an editor's colour for the brush.
    return colour * (material_.mappingSize ? decodeTint(vmt_, ofEntity) : srgbToLinear(ofEntity));
  }

  void applyAlpha(level::Pbr& tinted) const {
    const float alpha =
        vmt_.number("$alpha", 1) * static_cast<float>(request_.tint.colour[3]) / 255;
    if (alpha < 1) setTranslucent(tinted, alpha);
    tinted.doubleSided = vmt_.flag("$nocull") || isDetailSprite();
  }

  bool translateSky() {
    const bool hasPlain = vmt_.has("$basetexture");
    const assets::Texture* texture = find_("$basetexture");
    Treatment treatment = Treatment::Opaque;
    if (texture == nullptr) texture = find_("$hdrbasetexture");
    if (texture == nullptr) {
      texture = find_("$hdrcompressedtexture");
      treatment = Treatment::CompressedHdr;
    }
    if (texture == nullptr) return !hasPlain && vmt_.has("$color");
    ImageRecipe recipe = textureRecipe({.texture = texture, .treatment = treatment});
    recipe.enlarged = true;
    pbr().baseTexture = {.image = images_.add(std::move(recipe)),
                         .clampU = true,
                         .clampV = true,
                         .mipmapped = false};
    material_.base.uvTransform = vmt_.transform("$basetexturetransform");
    return true;
  }

  void translateWater() {
    // Water shows mostly what it reflects. A grey sky stands in for that.
    constexpr Vec3 kReflection(0.06F, 0.085F, 0.11F);
    const Vec3 fog = srgbToLinear(saturate(vmt_.vector("$fogcolor", kDefaultWaterFog)));
    multiplyColour(pbr(), fog + kReflection);
    setTranslucent(pbr(), 0.8F);
    pbr().roughness = 0.1F;
    if (const assets::Texture* normals = find_("$normalmap")) {
      if (!vmt_.has("$basetexture"))
        material_.mappingSize = {normals->header.width, normals->header.height};
      pbr().baseTexture =
          useTexture(images_, {.texture = normals, .treatment = Treatment::Ripples});
      pbr().normalTexture =
          useTexture(images_, {.texture = normals, .treatment = Treatment::NormalMap});
    }
  }

  void translateGlass() {
    multiplyColour(pbr(), srgbToLinear(vmt_.vector("$refracttint", Vec3(0.8F, 0.87F, 0.9F))));
    setTranslucent(pbr(), 0.2F);
    pbr().roughness = 0.1F;
    addNormals(pbr(), "$normalmap");
  }

  /// False if there is nothing worth drawing.
  bool translateSurface() {
    material_.base.lit = isLit();
    if (vmt_.has("$envmap") || vmt_.flag("$phong")) pbr().roughness = 0.5F;
    const assets::Texture* texture = find_(vmt_.shader == "eyerefract" ? "$iris" : "$basetexture");
    if (texture == nullptr) return translateStandIn();

    material_.base.uvTransform = vmt_.transform("$basetexturetransform");
    material_.base.seamlessScale =
        request_.usage == Usage::Brush ? vmt_.number("$seamless_scale") : 0;
    const assets::Texture* glowMask = vmt_.flag("$selfillum") ? find_("$selfillummask") : nullptr;
    const bool glows =
        vmt_.flag("$selfillum") && (glowMask != nullptr || texture->header.hasAlpha());
    const bool alphaIsMask = (glows && glowMask == nullptr) || vmt_.flag("$blendtintbybasealpha") ||
                             (vmt_.flag("$basealphaenvmapmask") && texture->header.hasAlpha());
    material_.mappingSize = {texture->header.width, texture->header.height};

    TextureEdit edit{.texture = texture, .frame = statedFrame(vmt_, "$frame", *texture)};
    multiplyColour(pbr(), addSecondTexture(edit, vmt_, find_, request_.usage == Usage::Brush));
    addMaskedTint(edit);
    const bool hasAlpha =
        texture->header.hasAlpha() || (edit.detail != nullptr && edit.detail->header.hasAlpha());
    edit.treatment = chooseTransparency(alphaIsMask, hasAlpha);
    edit.cutoff = pbr().alphaCutoff;
    pbr().baseTexture = useTexture(images_, edit);
    addNormals(pbr(), "$bumpmap");
    if (request_.usage == Usage::Brush) addBlend(edit);
    if (glows && material_.base.lit) addGlow(*texture, glowMask);
    return true;
  }

  void addMaskedTint(TextureEdit& edit) {
    const assets::Texture* mask = find_("$tintmasktexture");
    isTintInTexture_ = mask != nullptr || vmt_.flag("$blendtintbybasealpha");
    const float replacing = saturate(vmt_.number("$blendtintcoloroverbase"));
    if (isTintInTexture_ && (tint() != Vec3(1) || replacing > 0))
      edit.tint = {.colour = tint(), .replacing = replacing, .mask = mask};
  }

  bool translateStandIn() {
    const bool isSolid = request_.usage == Usage::Brush || request_.usage == Usage::Model;
    if (!isSolid || isAdditive() || isModulating(vmt_)) return false;
    // A material may name no texture on purpose, and is then its colour.
    const bool isPlain = !vmt_.has("$basetexture") && (vmt_.has("$color") || vmt_.has("$color2"));
    if (!isPlain) multiplyColour(pbr(), request_.standIn);
    const bool seeThrough = vmt_.flag("$translucent") || vmt_.flag("$alphatest") ||
                            (request_.surfaceFlags & bsp::kSurfaceTranslucent) != 0;
    if (seeThrough && !vmt_.has("$alpha")) setTranslucent(pbr(), kUnknownTranslucency);
    return true;
  }

  /// What alpha is tested against, if it is tested.
  std::optional<float> alphaCutoff(bool alphaIsMask) const {
    if (isDetailSprite()) return 0.5F;
    if (alphaIsMask || isAdditive() || !(vmt_.flag("$alphatest") || vmt_.flag("$translucent")))
      return std::nullopt;
    // The alpha is then a distance from the edge of the shape.
    if (vmt_.flag("$softedges"))
      return (vmt_.number("$edgesoftnessstart", 0.5F) + vmt_.number("$edgesoftnessend", 0.5F)) / 2;
    if (vmt_.flag("$distancealpha")) return 0.5F;
    if (!vmt_.flag("$alphatest")) return std::nullopt;
    const float reference = vmt_.number("$alphatestreference");
    return reference > 0 ? reference : kDefaultAlphaReference;
  }

  Treatment chooseTransparency(bool alphaIsMask, bool hasAlpha) {
    // Whatever makes the game blend a surface, it blends by the texture's alpha too.
    const bool blends = (vmt_.flag("$translucent") && !vmt_.flag("$opaquetexture")) ||
                        vmt_.flag("$vertexalpha") || vmt_.number("$alpha", 1) < 1;
    const bool translucent = blends && hasAlpha && !alphaIsMask;
    if (const std::optional<float> cutoff = alphaCutoff(alphaIsMask)) {
      pbr().alphaMode = level::AlphaMode::Mask;
      pbr().alphaCutoff = std::clamp(*cutoff, 0.001F, 0.99F);
      return Treatment::CutOut;
    }
    if (!translucent && !isAdditive() && !isModulating(vmt_)) return Treatment::Opaque;
    pbr().alphaMode = level::AlphaMode::Blend;
    if (isAdditive()) return translucent ? Treatment::AdditiveByAlpha : Treatment::Additive;
    if (!isModulating(vmt_)) return Treatment::Translucent;
    return modulatesTwice(vmt_) ? Treatment::ModulateTwice : Treatment::Modulate;
  }

  void addNormals(level::Pbr& bumped, std::string_view key) {
    const assets::Texture* normals = material_.base.lit ? find_(key) : nullptr;
    if (normals == nullptr) return;
    bumped.normalTexture = useTexture(
        images_, {.texture = normals,
                  .treatment = vmt_.flag("$ssbump") ? Treatment::SsBump : Treatment::NormalMap});
  }

  void addBlend(const TextureEdit& first) {
    const assets::Texture* second = find_("$basetexture2");
    if (second == nullptr) return;
    level::Layer& blend = material_.blend.emplace(material_.base);
    if (vmt_.has("$basetexturetransform2"))
      blend.uvTransform = vmt_.transform("$basetexturetransform2");
    addNormals(blend.pbr, "$bumpmap2");
    const assets::Texture* mask = find_("$blendmodulatetexture");
    blend.pbr.baseTexture = useTexture(
        images_, {.texture = second,
                  .treatment = mask != nullptr ? Treatment::BlendMask : Treatment::Opaque,
                  .mask = mask,
                  .frame = statedFrame(vmt_, "$frame2", *second),
                  .detail = first.detail,
                  .layering = first.layering});
    blend.pbr.alphaMode = mask != nullptr ? level::AlphaMode::Mask : level::AlphaMode::Blend;
    blend.pbr.alphaCutoff = kBlendMaskCutoff;
  }

  void addGlow(const assets::Texture& texture, const assets::Texture* mask) {
    const float share = meanGlow(texture, mask);
    if (share < 0.001F) return;
    if (share > 0.95F && pbr().alphaMode == level::AlphaMode::Opaque) {
      material_.base.lit = false;
      return;
    }
    const Vec3 glowTint = saturate(vmt_.vector("$selfillumtint", Vec3(1)));
    pbr().emissive = glowTint;
    pbr().emissiveTexture =
        useTexture(images_, {.texture = &texture, .treatment = Treatment::Emission, .mask = mask});
    level::Layer& glow = material_.glow.emplace(material_.base);
    glow.lit = false;
    glow.pbr.baseTexture =
        useTexture(images_, {.texture = &texture, .treatment = Treatment::Glow, .mask = mask});
    glow.pbr.alphaMode = level::AlphaMode::Blend;
    multiplyColour(glow.pbr, glowTint);
  }

  const vmt::Parameters& vmt_;
  const MaterialRequest& request_;
  const TextureFinder& find_;
  ImageLibrary& images_;
  level::Material material_;
  bool isTintInTexture_ = false;
};

}  // namespace

bool isBrushShader(const vmt::Parameters& parameters) {
  return matchesAnyOf(parameters.shader, "lightmapped* worldvertextransition worldtwotextureblend");
}

bool isModulating(const vmt::Parameters& parameters) {
  return isOneOf(parameters.shader, {"modulate", "decalmodulate"});
}

bool modulatesTwice(const vmt::Parameters& parameters) {
  return parameters.shader == "decalmodulate" || parameters.flag("$mod2x");
}

bool takesEntityTint(const vmt::Parameters& parameters) {
  return !parameters.flag("$notint") && parameters.number("$allowdiffusemodulation", 1) != 0;
}

std::uint32_t statedFrame(const vmt::Parameters& parameters, std::string_view key,
                          const assets::Texture& texture) {
  const float frame = parameters.number(key);
  const bool exists = frame > 0 && frame < static_cast<float>(texture.header.frames);
  return exists ? static_cast<std::uint32_t>(frame) : 0;
}

Vec3 decodeTint(const vmt::Parameters& parameters, const Vec3& written) {
  const bool isLinear = isBrushShader(parameters) || parameters.shader == "sky";
  return isLinear ? glm::max(written, 0.0F) : srgbToLinear(glm::clamp(written, 0.0F, 1e3F));
}

std::optional<level::Material> translateShader(const vmt::Parameters* parameters,
                                               const MaterialRequest& request,
                                               const TextureFinder& findTexture,
                                               ImageLibrary& images) {
  const vmt::Parameters none;
  std::optional<level::Material> material =
      Translation(parameters != nullptr ? *parameters : none, request, findTexture, images).run();
  if (material && request.usage == Usage::Sky) material->base.lit = false;
  return material;
}

}  // namespace bsp_to_glb::importers::source
