#include "bsp_to_glb/image/layering.hpp"

#include <array>
#include <cmath>

namespace bsp_to_glb {
namespace {

Vec4 linearPixel(const Rgba8& pixel) {
  return {decodedSrgb(pixel.r), decodedSrgb(pixel.g), decodedSrgb(pixel.b),
          static_cast<float>(pixel.a) / 255};
}

/// By a table, as a power for each channel would be most of the work.
Rgba8 storedPixel(const Vec4& linear) {
  constexpr std::size_t kSteps = 8192;
  static const std::array<std::uint8_t, kSteps + 1> table = [] {
    std::array<std::uint8_t, kSteps + 1> bytes{};
    for (std::size_t i = 0; i <= kSteps; ++i)
      bytes[i] = toByte(linearToSrgb(static_cast<float>(i) / kSteps));
    return bytes;
  }();
  const glm::uvec3 step = saturate(Vec3(linear)) * static_cast<float>(kSteps) + 0.5F;
  return {table[step.r], table[step.g], table[step.b], toByte(linear.a)};
}

/// The pixel of a row or column of `to` that lies under pixel `at` of one of `from`.
std::size_t tiledPlace(std::size_t at, std::uint32_t from, std::uint32_t to, float repeats) {
  const double place = (static_cast<double>(at) + 0.5) / from * repeats;
  return std::min<std::size_t>(static_cast<std::size_t>((place - std::floor(place)) * to), to - 1);
}

}  // namespace

Vec4 layerOnto(const Vec4& base, const Rgba8& second, const Layering& layering) {
  const float strength = layering.strength;
  const Vec3 colour = base;
  // The modes that multiply twice take the stored numbers, so that mid-grey changes nothing.
  const Vec4 raw = Vec4(second) / 255.0F * Vec4(layering.tint, 1);
  const Vec4 other = linearPixel(second) * Vec4(layering.tint, 1);
  switch (layering.mode) {
    case LayerMode::MultiplyTwice:
      return {colour * glm::mix(Vec3(1), 2.0F * Vec3(raw), strength), base.a};
    case LayerMode::Add:
    case LayerMode::Glow:
      return {colour + Vec3(other) * strength, base.a};
    case LayerMode::Over:
      return {glm::mix(colour, Vec3(other), strength * other.a), base.a};
    case LayerMode::Fade:
      return glm::mix(base, other, strength);
    case LayerMode::Under:
      return {glm::mix(colour, Vec3(other), strength * (1 - base.a)), other.a};
    case LayerMode::GlowAboveThreshold:
      return {colour + saturate(strength >= 0.5F ? (Vec3(other) - 1.0F) / strength + 1.0F
                                                 : (4.0F * Vec3(other) - 2.0F) * strength),
              base.a};
    case LayerMode::MultiplyTwiceByPattern:
      return {colour * glm::mix(1.0F, 2 * glm::mix(raw.r, raw.a, base.a), strength), base.a};
    case LayerMode::Multiply:
      return glm::mix(base, base * other, strength);
    case LayerMode::MaskAlpha:
      return {colour, glm::mix(base.a, base.a * other.a, strength)};
    case LayerMode::BumpOnly:
      return base;
    case LayerMode::GreyTwice:
      return {colour * (2 * (raw.r + raw.g + raw.b) / 3), base.a};
    case LayerMode::ShadeThroughAlpha:
      return {Vec3(other) * glm::mix(Vec3(1), saturate(2.0F * colour), other.a), base.a};
  }
  return base;
}

void layerOnto(Image& image, const Image& second, const Layering& layering) {
  std::vector<std::size_t> columns(image.width);
  for (std::size_t x = 0; x < columns.size(); ++x)
    columns[x] = tiledPlace(x, image.width, second.width, layering.repeats.x);
  for (std::size_t y = 0; y < image.height; ++y) {
    const std::size_t row = tiledPlace(y, image.height, second.height, layering.repeats.y);
    for (std::size_t x = 0; x < image.width; ++x) {
      Rgba8& pixel = image.at(x, y);
      pixel = storedPixel(layerOnto(linearPixel(pixel), second.at(columns[x], row), layering));
    }
  }
}

void tintThroughAlpha(Image& image, const Image& mask, const Vec3& tint, float replacing) {
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const float share =
          linearPixel(mask.at(x * mask.width / image.width, y * mask.height / image.height)).a;
      const Vec4 pixel = linearPixel(image.at(x, y));
      const Vec3 tinted = glm::mix(Vec3(pixel) * tint, tint, replacing);
      image.at(x, y) = storedPixel({glm::mix(Vec3(pixel), tinted, share), pixel.a});
    }
  }
}

}  // namespace bsp_to_glb
