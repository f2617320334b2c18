#include "bsp_to_glb/importers/quake/materials.hpp"

#include <algorithm>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/image/filters.hpp"

namespace bsp_to_glb::importers {
namespace {

/// Of a surface whose texture is missing.
constexpr float kPlainGrey = 0.5F;
/// QuakeShack's highlights have an exponent n of 16, and glTF's roughness is (2 / (n + 2))^(1/4).
constexpr float kSpecularRoughness = 0.577F;

bool glows(std::uint8_t index, bool holes) {
  return index >= quake::kFirstFullbright && (!holes || index != quake::kClearIndex);
}

/// The texture, with alpha only where its colours ignore light.
Image fullbrightPart(const QuakeImage& source, bool holes) {
  Image image = source.decode(holes);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i].a = glows(source.texture.indexed.indices[i], holes) ? 255 : 0;
  }
  return image;
}

/// The diffuse image, or white, with the luminance image as its alpha; at the larger size.
Image luminousPart(const std::optional<QuakeImage>& diffuse, const QuakeImage& luminance,
                   bool holes) {
  const Image mask = luminance.decode();
  Image colours(1, 1);
  colours.pixels[0] = Rgba8(255);
  if (diffuse) colours = diffuse->decode(holes);
  Image image(std::max(mask.width, colours.width), std::max(mask.height, colours.height));
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const auto from = [&](const Image& source) {
        return source.at(x * source.width / image.width, y * source.height / image.height);
      };
      const Rgba8 strength = from(mask);
      Rgba8& pixel = image.at(x, y) = from(colours);
      pixel.a =
          static_cast<std::uint8_t>(std::max({strength.r, strength.g, strength.b}) * pixel.a / 255);
    }
  }
  return image;
}

class QuakeMaterialBuilder {
 public:
  QuakeMaterialBuilder(const QuakeImages& images, const QuakeTraits& traits,
                       const game::QuakeRendering& rendering, ImageLibrary& library)
      : images_(images), traits_(traits), rendering_(rendering), library_(library) {}

  level::Material make(std::string_view name) {
    level::Pbr& pbr = material_.base.pbr;
    material_.name = name;
    material_.sourceName = name;
    material_.shader = describeShader();
    pbr.doubleSided = rendering_.doubleSided;
    pbr.baseColour = Vec4(Vec3(images_.diffuse ? 1 : kPlainGrey), rendering_.opacity);
    if (traits_.fence) pbr.alphaMode = level::AlphaMode::Mask;
    if (traits_.blended || rendering_.opacity < 1 || rendering_.additive) {
      pbr.alphaMode = level::AlphaMode::Blend;
    }
    material_.base.lit = rendering_.lit;
    if (rendering_.flatColour) {
      const auto [red, green, blue] = *rendering_.flatColour;
      pbr.baseColour = Vec4(srgbToLinear(Vec3(red, green, blue) / 255.0F), rendering_.opacity);
      return std::move(material_);
    }
    if (images_.diffuse) addDiffuse(*images_.diffuse);
    if (material_.base.lit) addEmission();
    if (images_.normal) addNormal(*images_.normal);
    if (images_.specular) addSpecular(*images_.specular);
    for (level::Layer* layer : material_.layers()) layer->pbr.setScroll({-rendering_.flow, 0});
    return std::move(material_);
  }

 private:
  /// These games have no material files: a texture's name and flags say how it is drawn.
  level::Shader describeShader() const {
    level::Shader shader{.name = traits_.liquid  ? "liquid"
                                 : traits_.fence ? "fence"
                                                 : "surface",
                         .tint = {.colour = {255, 255, 255, toByte(rendering_.opacity)},
                                  .additive = rendering_.additive}};
    if (!images_.diffuse) return shader;
    shader.parameters["$basetexture"] = images_.diffuse->name;
    shader.texture = [recipe = images_.diffuse->recipe()](std::string_view key) {
      return key == "$basetexture" ? std::optional(recipe) : std::nullopt;
    };
    return shader;
  }

  level::Texture add(const QuakeImage& source, std::string_view variant, bool keepsAlpha,
                     std::function<Image()> paint) {
    const ImageRecipe recipe{
        .name = source.name + std::string(variant),
        .decode = [paint = std::move(paint)](std::uint32_t /*maxSide*/) { return paint(); },
        .size = source.texture.size,
        .keepsAlpha = keepsAlpha};
    // Quake's texels were drawn to be seen as squares; the later games filter theirs.
    return {.image = library_.add(recipe), .pointSampled = source.hasQuakePalette()};
  }

  void addDiffuse(const QuakeImage& source) {
    level::Pbr& pbr = material_.base.pbr;
    const bool additive = rendering_.additive;
    const std::string variant =
        fmt::format("{}{}", holes_ ? " (holes)" : "", additive ? " (added)" : "");
    pbr.baseTexture = add(source, variant, pbr.alphaMode != level::AlphaMode::Opaque,
                          [source, holes = holes_, additive] {
                            Image image = source.decode(holes);
                            if (additive) additiveToBlended(image, true);
                            return image;
                          });
  }

  void addEmission() {
    const std::optional<QuakeImage>& diffuse = images_.diffuse;
    if (const std::optional<QuakeImage>& mask = images_.luminance) {
      addGlow(*mask, fmt::format(" on {}", diffuse ? diffuse->name : "white"),
              [diffuse, mask, holes = holes_] { return luminousPart(diffuse, *mask, holes); });
    } else if (images_.fullbright) {
      material_.glow = {.pbr = material_.base.pbr, .lit = false};
      material_.base.pbr.emissive = Vec3(material_.base.pbr.baseColour);
      material_.base.pbr.emissiveTexture = material_.base.pbr.baseTexture;
    } else if (diffuse && diffuse->hasQuakePalette() && !traits_.liquid) {
      const ByteSpan indices = diffuse->texture.indexed.indices;
      if (std::any_of(indices.begin(), indices.end(), [&](auto i) { return glows(i, holes_); })) {
        addGlow(*diffuse, "",
                [diffuse, holes = holes_] { return fullbrightPart(*diffuse, holes); });
      }
    }
  }

  /// `paint` gives the colours that glow, and how much as their alpha.
  void addGlow(const QuakeImage& source, const std::string& variant,
               const std::function<Image()>& paint) {
    level::Pbr& pbr = material_.base.pbr;
    material_.glow = {.pbr = pbr, .lit = false};
    material_.glow->pbr.alphaMode = level::AlphaMode::Blend;
    material_.glow->pbr.baseTexture = add(source, variant + " (glow)", true, paint);
    pbr.emissive = Vec3(1);
    pbr.emissiveTexture = add(source, variant + " (emission)", false, [paint] {
      Image image = paint();
      multiplyByAlpha(image);
      return image;
    });
  }

  /// QSMAT's normal maps have red pointing left, and glTF's right. Both have green up.
  void addNormal(const QuakeImage& source) {
    material_.base.pbr.normalTexture = add(source, " (normal)", false, [source] {
      Image image = source.decode();
      for (Rgba8& pixel : image.pixels) pixel.r = static_cast<std::uint8_t>(255 - pixel.r);
      return image;
    });
  }

  void addSpecular(const QuakeImage& source) {
    material_.base.pbr.roughness = kSpecularRoughness;
    material_.base.pbr.specularTexture = add(source, " (specular)", true, [source] {
      Image image = source.decode();
      for (Rgba8& pixel : image.pixels) pixel = {255, 255, 255, pixel.r};
      return image;
    });
  }

  const QuakeImages& images_;
  const QuakeTraits& traits_;
  const game::QuakeRendering& rendering_;
  ImageLibrary& library_;
  bool holes_ = traits_.fence;
  level::Material material_;
};

}  // namespace

level::Material makeGoldSrcDecal(const QuakeImage& image, ImageLibrary& library) {
  // Most decals have one colour, the palette's last, and an index that is their opacity.
  const Rgba8 last = image.palette[quake::kClearIndex];
  const bool isStencil = image.name.starts_with('{') && last != Rgba8(0, 0, 255, 255);
  QuakeImage shown = image;
  if (isStencil) shown.takeIndexAsAlpha();
  const std::size_t added = library.add(
      {.name = image.name + " (decal)",
       .decode = [shown, isStencil](std::uint32_t /*maxSide*/) { return shown.decode(!isStencil); },
       .size = image.texture.size,
       .keepsAlpha = true});
  const level::Pbr pbr{
      .baseTexture = level::Texture{.image = added, .clampU = true, .clampV = true},
      .alphaMode = level::AlphaMode::Blend};
  return {.name = image.name,
          .sourceName = image.name,
          .shader = {.name = "decal"},
          .mappingSize = image.texture.size,
          .base = {.pbr = pbr}};
}

level::Material makeQuakeMaterial(std::string_view name, const QuakeImages& images,
                                  const QuakeTraits& traits, const game::QuakeRendering& rendering,
                                  ImageLibrary& library) {
  return QuakeMaterialBuilder(images, traits, rendering, library).make(name);
}

void addQuakeShading(level::Material& material, const std::vector<QuakeImage>& frames,
                     const QuakeTraits& traits, const game::QuakeRendering& rendering,
                     ImageLibrary& library) {
  if (frames.size() == 1 && !traits.liquid && !rendering.additive && rendering.flow == 0) return;
  level::Shading shading{.features = {"textureAlpha"}};
  const level::Pbr& pbr = material.base.pbr;
  if (pbr.alphaMode == level::AlphaMode::Blend) shading.blend = "alpha";
  if (pbr.alphaMode == level::AlphaMode::Mask) shading.variables["alphatestreference"] = {0.5F};
  if (rendering.additive) shading.blend = "addByAlpha";
  if (material.base.lit) shading.features.insert("lit");
  if (traits.liquid) shading.features.insert("warps");
  shading.variables["alpha"] = {rendering.opacity};

  // Each frame is made as a plain material of its own, for its images.
  game::QuakeRendering plain = rendering;
  plain.additive = false;
  std::vector<level::Texture> glows;
  for (const QuakeImage& frame : frames) {
    const level::Pbr made =
        makeQuakeMaterial(material.name, {.diffuse = frame}, traits, plain, library).base.pbr;
    if (made.baseTexture) shading.textures["base"].push_back(*made.baseTexture);
    if (made.emissiveTexture) glows.push_back(*made.emissiveTexture);
  }
  if (glows.size() == frames.size()) shading.textures["emission"] = std::move(glows);

  const auto constant = [](float value) { return level::Operand{.constant = {value}}; };
  if (frames.size() > 1) {
    const float framesPerSecond = frames.front().hasQuakePalette() ? 5 : 10;
    shading.proxies.push_back({.kind = "animatedTexture",
                               .result = {.variable = "frame"},
                               .inputs = {{"rate", constant(framesPerSecond)}}});
  }
  if (rendering.flow != 0) {
    shading.proxies.push_back(
        {.kind = "textureScroll",
         .result = {.variable = "basetexturetransform"},
         .inputs = {
             {"rate", constant(-rendering.flow)}, {"angle", constant(0)}, {"scale", constant(1)}}});
  }
  material.base.shading = std::move(shading);
  if (material.glow) material.glow->shading = level::Shading{.shader = "none"};
}

}  // namespace bsp_to_glb::importers
