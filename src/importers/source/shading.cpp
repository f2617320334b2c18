// Says which features of its shader a Source material uses, and with what values. The variables
// keep the material's own names, because proxies refer to them.
#include "bsp_to_glb/importers/source/shading.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/source/proxy_steps.hpp"
#include "bsp_to_glb/importers/source/second_textures.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// The rows of the transform that undoes this one, or of none if it cannot be undone.
std::vector<float> inverseRowsOf(const UvTransform& transform) {
  const std::vector<float> m = rowsOf(transform);
  const float determinant = m[0] * m[4] - m[1] * m[3];
  if (std::abs(determinant) < 1e-12F) return rowsOf({});
  return {m[4] / determinant,  -m[1] / determinant, (m[1] * m[5] - m[4] * m[2]) / determinant,
          -m[3] / determinant, m[0] / determinant,  (m[3] * m[2] - m[0] * m[5]) / determinant};
}

/// A blended material's second layer is drawn as a material of its own. `ending` is that of the
/// keys of its textures: "" or "2".
class ShadingBuilder {
 public:
  ShadingBuilder(const vmt::Parameters& vmt, const MaterialRequest& request,
                 const TextureFinder& findTexture, ImageLibrary& images, std::string_view ending)
      : vmt_(vmt), request_(request), find_(findTexture), images_(images), ending_(ending) {}

  level::Shading build(const level::Layer& layer) && {
    if (layer.uvTransform) shading_.variables["storeduv"] = inverseRowsOf(*layer.uvTransform);
    addTint();
    if (vmt_.shader == "water") {
      describeWater();
    } else if (vmt_.shader == "refract") {
      describeRefraction();
    } else {
      describeSurface(layer);
    }
    addFeatureIf("noFog", vmt_.flag("$nofog"));
    addProxySteps(shading_, vmt_, request_.tint);
    if (!ending_.empty()) takeSecondVariables();
    return std::move(shading_);
  }

 private:
  bool addFeatureIf(std::string_view name, bool isUsed) {
    if (isUsed) shading_.features.insert(name);
    return isUsed;
  }
  void addNumber(std::string_view key, float fallback) {
    shading_.variables[std::string(key.substr(1))] = {vmt_.number(key, fallback)};
  }
  void addVector(std::string_view key, const Vec3& fallback) {
    const Vec3 value = vmt_.vector(key, fallback);
    shading_.variables[std::string(key.substr(1))] = {value.x, value.y, value.z};
  }
  void addTransform(std::string_view key) {
    if (const std::optional<UvTransform> transform = vmt_.transform(key))
      shading_.variables[std::string(key.substr(1))] = rowsOf(*transform);
  }

  bool isAnimated(std::string_view key) const {
    if (request_.usage == Usage::Effect) return true;
    return std::any_of(vmt_.proxies.begin(), vmt_.proxies.end(), [&](const vmt::Parameters& proxy) {
      return equalsNoCase(proxy.text("animatedtexturevar"), key) ||
             (key == "$basetexture" && equalsNoCase(proxy.text("resultvar"), "$frame"));
    });
  }

  /// False if the material has no such texture.
  bool addTexture(std::string_view role, std::string_view key, TextureEdit edit = {}) {
    edit.texture = find_(key);
    if (edit.texture == nullptr) return false;
    if (!isAnimated(key)) {
      if (role == "base") edit.frame = statedFrame(vmt_, own("$frame"), *edit.texture);
      shading_.textures[role] = {useTexture(images_, edit)};
      return true;
    }
    const std::uint32_t frames = std::min(edit.texture->header.frames, limits::kTextureFrames);
    for (edit.frame = 0; edit.frame < frames; ++edit.frame)
      shading_.textures[role].push_back(useTexture(images_, edit));
    return true;
  }

  /// The key of this layer's own value.
  std::string own(std::string_view key) const { return fmt::format("{}{}", key, ending_); }

  void addTint() {
    addVector("$color", Vec3(1));
    addNumber("$alpha", 1);
    const bool takesTint = takesEntityTint(vmt_);
    if (takesTint) addVector("$color2", Vec3(1));
    const auto& [red, green, blue, alpha] = request_.tint.colour;
    const Vec3 colour = takesTint ? Vec3(red, green, blue) / 255.0F : Vec3(1);
    shading_.variables["entitycolor"] = {colour.r, colour.g, colour.b,
                                         static_cast<float>(alpha) / 255};
    addFeatureIf("linearTint", isBrushShader(vmt_));
  }

  void addNormalMap(std::string_view key, bool needsAlpha) {
    const bool isSsBump = vmt_.flag("$ssbump");
    const bool isFound =
        addTexture("bump", key,
                   {.treatment = isSsBump ? Treatment::Opaque : Treatment::NormalMap,
                    .keepsAlpha = needsAlpha});
    if (!isFound) return;
    addFeatureIf("ssBump", isSsBump);
    addTransform("$bumptransform");
  }

  void describeWater() {
    shading_.shader = "water";
    addNormalMap("$normalmap", true);
    addVector("$fogcolor", kDefaultWaterFog);
    addNumber("$fogstart", 0);
    addNumber("$fogend", 400);
    addVector("$reflecttint", Vec3(1));
    addVector("$refracttint", Vec3(1));
    addNumber("$reflectamount", 0.8F);
    addNumber("$refractamount", 0);
    addFeatureIf("fromBelow", vmt_.number("$abovewater", 1) == 0);
    const bool isCheap = vmt_.flag("$forcecheap");
    addFeatureIf("refracts", !isCheap && vmt_.has("$refracttexture"));
    addFeatureIf("mirrors", !isCheap && vmt_.has("$reflecttexture"));
    addFeatureIf("reflects", vmt_.has("$envmap"));
    if (!addFeatureIf("layeredRipples", vmt_.vector("$scroll1", Vec3(0)).x != 0)) return;
    addVector("$scroll1", Vec3(0));
    addVector("$scroll2", Vec3(0));
  }

  void describeRefraction() {
    shading_.shader = "refract";
    addNormalMap("$normalmap", true);
    addTexture("tint", "$refracttinttexture");
    addFeatureIf("refracts", true);
    addVector("$refracttint", Vec3(1));
    addNumber("$refractamount", 2);
    describeReflection();
  }

  void describeSurface(const level::Layer& layer) {
    // Translation draws a texture that glows all over as unlit, which the shader does by itself.
    addFeatureIf("lit", layer.lit || vmt_.flag("$selfillum") || isBrushShader(vmt_));
    addFeatureIf("halfLambert", vmt_.flag("$halflambert"));
    addFeatureIf("turns", request_.usage == Usage::TurningSprite);
    describeReflection();
    describeGlow();
    describePhong();
    const bool normalAlphaIsMask = shading_.features.contains("normalAlphaMasksReflection") ||
                                   shading_.features.contains("phong");
    addNormalMap(vmt_.has(own("$bumpmap")) ? own("$bumpmap") : "$bumpmap", normalAlphaIsMask);
    addFeatureIf("flatLight", vmt_.flag("$nodiffusebumplighting"));
    addTexture("lightWarp", "$lightwarptexture");
    describeDetail();
    describeBase(layer);
  }

  void describeBase(const level::Layer& layer) {
    const bool isSecond = !ending_.empty();
    const level::AlphaMode mode = layer.pbr.alphaMode;
    const bool isCutOut = mode == level::AlphaMode::Mask && !isSecond;
    addFeatureIf("alphaMasksTint", vmt_.flag("$blendtintbybasealpha"));
    addTexture("tintMask", "$tintmasktexture");
    addNumber("$blendtintcoloroverbase", 0);
    const bool alphaIsMask = shading_.features.contains("alphaMasksTint") ||
                             shading_.features.contains("baseAlphaMasksReflection") ||
                             (shading_.features.contains("glows") && !vmt_.has("$selfillummask"));
    const bool blends = vmt_.flag("$translucent") || vmt_.flag("$vertexalpha") ||
                        vmt_.number("$alpha", 1) < 1 || request_.usage == Usage::Effect;
    const bool usesAlpha = isCutOut || (blends && !alphaIsMask && !isSecond);
    addFeatureIf("textureAlpha", usesAlpha);
    addTexture("base", vmt_.shader == "eyerefract" ? "$iris" : own("$basetexture"),
               {.treatment = isCutOut ? Treatment::CutOut : Treatment::Opaque,
                .cutoff = layer.pbr.alphaCutoff,
                .keepsAlpha =
                    usesAlpha || alphaIsMask || shading_.features.contains("baseAlphaMasksPhong")});
    addTransform("$basetexturetransform");
    addTransform(own("$basetexturetransform"));
    if (isSecond) addTexture("blendMask", "$blendmodulatetexture");
    if (isCutOut) shading_.variables["alphatestreference"] = {layer.pbr.alphaCutoff};
    if (mode == level::AlphaMode::Blend && !isSecond) shading_.blend = "alpha";
    if (vmt_.flag("$additive") || request_.tint.additive) shading_.blend = "addByAlpha";
    if (isModulating(vmt_)) shading_.blend = modulatesTwice(vmt_) ? "modulateTwice" : "modulate";
    if (vmt_.shader == "lightmapped_4wayblend") describeFourWayBlend();
  }

  void describeFourWayBlend() {
    addFeatureIf("fourWay", true);
    addTexture("base2", "$basetexture2");
    addTexture("base3", "$basetexture3");
    addTexture("base4", "$basetexture4");
    for (int layer = 1; layer <= 4; ++layer) {
      addNumber(fmt::format("$texture{}_lumstart", layer), 0);
      addNumber(fmt::format("$texture{}_lumend", layer), 1);
      if (layer == 1) continue;
      addNumber(fmt::format("$texture{}_blendstart", layer), 0);
      addNumber(fmt::format("$texture{}_blendend", layer), 1);
      addNumber(fmt::format("$lumblendfactor{}", layer), 1);
      addVector(fmt::format("$texture{}_uvscale", layer), Vec3(1));
    }
  }

  void describeDetail() {
    const bool isTwoTexture = vmt_.shader == "unlittwotexture";
    const std::string_view key = isTwoTexture ? "$texture2" : "$detail";
    const assets::Texture* detail = find_(key);
    if (detail == nullptr) return;
    const LayerMode mode = isTwoTexture ? LayerMode::Multiply : detailModeOf(vmt_, *detail);
    if (mode == LayerMode::BumpOnly) return;
    addTexture("detail", key, {.keepsAlpha = detail->header.hasAlpha()});
    shading_.variables["detailblendmode"] = {static_cast<float>(mode)};
    addVector("$detailscale", Vec3(isTwoTexture ? 1 : 4));
    addVector("$detailtint", Vec3(1));
    addNumber("$detailblendfactor", 1);
    addTransform(isTwoTexture ? "$texture2transform" : "$detailtexturetransform");
    addFeatureIf("twoTextures", isTwoTexture);
  }

  void describeReflection() {
    if (!addFeatureIf("reflects", !vmt_.text("$envmap").empty())) return;
    addVector("$envmaptint", Vec3(1));
    addVector("$envmapsaturation", Vec3(1));
    addNumber("$envmapcontrast", 0);
    addNumber("$fresnelreflection", 1);
    const bool hasMask = addTexture("reflectionMask", "$envmapmask");
    const bool byNormal = vmt_.flag("$normalmapalphaenvmapmask") && vmt_.has("$bumpmap");
    addFeatureIf("normalAlphaMasksReflection", byNormal);
    addFeatureIf("baseAlphaMasksReflection", vmt_.flag("$basealphaenvmapmask") && !byNormal);
    // Without its mask, a wall with a few shiny spots would be a mirror.
    const bool lacksMask =
        (vmt_.has("$envmapmask") && !hasMask) || (byNormal && find_("$bumpmap") == nullptr);
    if (lacksMask) shading_.features.erase("reflects");
  }

  void describeGlow() {
    if (!vmt_.flag("$selfillum")) return;
    const assets::Texture* base = find_(own("$basetexture"));
    const bool hasMask = addTexture("glowMask", "$selfillummask");
    if (addFeatureIf("glows", hasMask || (base != nullptr && base->header.hasAlpha())))
      addVector("$selfillumtint", Vec3(1));
  }

  void describePhong() {
    const bool byBase = vmt_.flag("$basemapalphaphongmask");
    // The game turns it off in a material that has nothing to mask it with.
    const bool hasMask = byBase || find_("$bumpmap") != nullptr;
    if (!addFeatureIf("phong", vmt_.flag("$phong") && hasMask && !isBrushShader(vmt_))) return;
    addFeatureIf("baseAlphaMasksPhong", byBase);
    addFeatureIf("halfLambert", vmt_.number("$phongdisablehalflambert") == 0);
    const bool hasExponents =
        addTexture("phongExponent", "$phongexponenttexture", {.keepsAlpha = true});
    addNumber("$phongexponent", hasExponents ? 0 : 5);
    addNumber("$phongboost", 1);
    addVector("$phongtint", Vec3(1));
    addVector("$phongfresnelranges", {0, 0.5F, 1});
    addFeatureIf("albedoTintsPhong", hasExponents && vmt_.flag("$phongalbedotint"));
    if (!addFeatureIf("rim", vmt_.flag("$rimlight"))) return;
    addFeatureIf("exponentAlphaMasksRim", hasExponents && vmt_.flag("$rimmask"));
    addNumber("$rimlightexponent", 4);
    addNumber("$rimlightboost", 1);
  }

  /// Lets the second layer's variables, such as "frame2", stand in for the first's.
  void takeSecondVariables() {
    for (const std::string name : {"basetexturetransform", "bumptransform", "frame", "bumpframe"}) {
      if (!shading_.variables.contains(own(name))) continue;
      shading_.proxies.push_back({.kind = "equals",
                                  .result = {.variable = name},
                                  .inputs = {{"a", {.variable = own(name)}}}});
      shading_.variables[name] = shading_.variables[own(name)];
    }
  }

  const vmt::Parameters& vmt_;
  const MaterialRequest& request_;
  const TextureFinder& find_;
  ImageLibrary& images_;
  std::string_view ending_;
  level::Shading shading_;
};

}  // namespace

void addShading(level::Material& material, const vmt::Parameters& vmt,
                const MaterialRequest& request, const TextureFinder& findTexture,
                ImageLibrary& images) {
  // A stand-in for a missing texture, and a side of the sky, are drawn as glTF says.
  const bool hasOwnShader = isOneOf(vmt.shader, {"water", "refract"});
  const bool isStandIn = !material.mappingSize && (vmt.has("$basetexture") || !vmt.has("$envmap"));
  if (request.usage == Usage::Sky || (isStandIn && !hasOwnShader)) return;
  // Its four layers are one pass, by weights that the second layer's alpha knows nothing of.
  if (vmt.shader == "lightmapped_4wayblend") material.blend.reset();
  material.base.shading =
      ShadingBuilder(vmt, request, findTexture, images, "").build(material.base);
  if (material.blend) {
    material.blend->shading =
        ShadingBuilder(vmt, request, findTexture, images, "2").build(*material.blend);
  }
  if (material.glow) material.glow->shading = level::Shading{.shader = "none"};
}

}  // namespace bsp_to_glb::importers::source
