// Source's two eye shaders project the texture `$iris` along the line of sight. For Eyes it is the
// iris alone, laid by its alpha over the white of the eye. For EyeRefract it is the whole front of
// the eye, and twice as wide.
#include "bsp_to_glb/importers/source_model/eyes.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr Rgba8 kEyeWhite{230, 225, 220, 255};

/// The texture of an eyeball darkens towards the lids, so its brightest part is its white.
Rgba8 whiteOf(const std::optional<ImageRecipe>& eyeball) {
  if (!eyeball) return kEyeWhite;
  const Image small = eyeball->pixels(4);
  return *std::max_element(
      small.pixels.begin(), small.pixels.end(),
      [](const Rgba8& a, const Rgba8& b) { return a.r + a.g + a.b < b.r + b.g + b.b; });
}

ImageRecipe irisOnWhite(const ImageRecipe& iris, const std::optional<ImageRecipe>& eyeball) {
  const auto decode = [iris, eyeball](std::uint32_t maxSide) {
    const Vec3 white = whiteOf(eyeball);
    Image image = iris.decode(maxSide);
    for (std::uint32_t y = 0; y < image.height; ++y) {
      for (std::uint32_t x = 0; x < image.width; ++x) {
        // The rim is stretched over the rest of the eye.
        const bool isRim = x == 0 || y == 0 || x + 1 == image.width || y + 1 == image.height;
        Rgba8& pixel = image.at(x, y);
        const float alpha = isRim ? 0 : static_cast<float>(pixel.a) / 255;
        pixel = Rgba8(glm::mix(white, Vec3(pixel), alpha) + 0.5F, 255);
      }
    }
    return image;
  };
  return {.name = iris.name + " on " + (eyeball ? eyeball->name : "white"),
          .decode = decode,
          .size = iris.size};
}

ImageRecipe plainIris() {
  constexpr std::uint32_t kSide = 64;
  const auto decode = [](std::uint32_t) {
    Image image(kSide, kSide);
    for (std::uint32_t y = 0; y < kSide; ++y) {
      for (std::uint32_t x = 0; x < kSide; ++x) {
        const float radius = glm::length((Vec2(x, y) + 0.5F) / float{kSide} - 0.5F);
        const std::uint8_t grey = radius < 0.15F ? 10 : 110;
        image.at(x, y) = {grey, grey, grey, radius < 0.36F ? 255 : 0};
      }
    }
    return image;
  };
  return {.name = "plain iris", .decode = decode, .size = {kSide, kSide}};
}

}  // namespace

bool projectsIris(const level::Material& material) {
  return isOneOf(material.shader.name, {"eyes", "eyerefract", ""});
}

level::Material withIris(level::Material material, ImageLibrary& images) {
  const auto textureOf = [&](std::string_view key) {
    return material.shader.texture ? material.shader.texture(key) : std::nullopt;
  };
  std::optional<ImageRecipe> iris = textureOf("$iris");
  level::Layer layer{.pbr = {.roughness = 0.25F}};
  if (iris && material.shader.name == "eyerefract") {
    iris->keepsAlpha = false;  // it masks the cornea's highlight
    layer.uvTransform = {.scale = Vec2(0.5F), .offset = Vec2(0.25F)};
  } else {
    iris = irisOnWhite(iris.value_or(plainIris()), textureOf("$basetexture"));
  }
  layer.pbr.baseTexture = {.image = images.add(*iris), .clampU = true, .clampV = true};
  material.base = layer;
  material.glow.reset();
  return material;
}

}  // namespace bsp_to_glb::importers::source
