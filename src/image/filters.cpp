#include "bsp_to_glb/image/filters.hpp"

#include <array>
#include <bit>

#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb {
namespace {

Vec3 colourOf(const Rgba8& pixel) {
  return Vec3(pixel) / 255.0F;
}

Rgba8 pixelOf(const Vec3& colour, float alpha) {
  return {toByte(colour.r), toByte(colour.g), toByte(colour.b), toByte(alpha)};
}

Image halved(const Image& image) {
  Image half(std::max(image.width / 2, 1U), std::max(image.height / 2, 1U));
  for (std::uint32_t y = 0; y < half.height; ++y) {
    for (std::uint32_t x = 0; x < half.width; ++x) {
      glm::uvec4 sum(2);
      for (const std::uint32_t row : {2 * y, std::min(2 * y + 1, image.height - 1)}) {
        sum += glm::uvec4(image.at(2 * x, row)) +
               glm::uvec4(image.at(std::min(2 * x + 1, image.width - 1), row));
      }
      half.at(x, y) = sum / 4U;
    }
  }
  return half;
}

}  // namespace

bool isOpaque(const Image& image) {
  // A row is taken whole, in words, so that the loop vectorises.
  for (std::size_t y = 0; y < image.height; ++y) {
    std::uint32_t common = UINT32_MAX;
    for (const Rgba8& pixel : std::span(&image.at(0, y), image.width))
      common &= std::bit_cast<std::uint32_t>(pixel);
    if (common >> 24 != 255) return false;
  }
  return true;
}

float meanAlpha(const Image& image) {
  double sum = 0;
  for (const Rgba8& pixel : image.pixels) sum += pixel.a;
  return static_cast<float>(sum / 255 / static_cast<double>(image.pixels.size()));
}

void shrinkToFit(Image& image, std::uint32_t maxSide) {
  while (std::max(image.width, image.height) > std::max(maxSide, 1U)) image = halved(image);
}

Image enlarged(const Image& image, const glm::uvec2& size) {
  Image large(size.x, size.y);
  for (std::size_t y = 0; y < large.height; ++y) {
    for (std::size_t x = 0; x < large.width; ++x)
      large.at(x, y) = image.at(x * image.width / large.width, y * image.height / large.height);
  }
  return large;
}

float alphaCoverage(const Image& image, float cutoff) {
  const std::uint8_t least = toByte(cutoff);
  const auto passing = std::count_if(image.pixels.begin(), image.pixels.end(),
                                     [&](const Rgba8& pixel) { return pixel.a >= least; });
  return static_cast<float>(passing) / static_cast<float>(image.pixels.size());
}

// Castaño, "Computing alpha mipmaps", 2010.
void restoreAlphaCoverage(Image& image, float cutoff, float coverage) {
  std::array<std::size_t, 256> histogram{};
  for (const Rgba8& pixel : image.pixels) ++histogram[pixel.a];
  const auto wanted = static_cast<std::size_t>(coverage * static_cast<float>(image.pixels.size()));
  if (wanted == 0) return;
  std::size_t threshold = 255;
  for (std::size_t passing = histogram[255]; threshold > 1 && passing < wanted;) {
    passing += histogram[--threshold];
  }
  const float gain = cutoff / (static_cast<float>(threshold) - 0.5F);
  for (Rgba8& pixel : image.pixels) pixel.a = toByte(static_cast<float>(pixel.a) * gain);
}

void flipGreen(Image& image) {
  for (Rgba8& pixel : image.pixels) pixel.g = static_cast<std::uint8_t>(255 - pixel.g);
}

void ssBumpToNormals(Image& image) {
  // Mitchell, McTaggart and Green, "Shading in Valve's Source engine", 2006.
  const std::array basis{Vec3(0.81650F, 0, 0.57735F), Vec3(-0.40825F, 0.70711F, 0.57735F),
                         Vec3(-0.40825F, -0.70711F, 0.57735F)};
  for (Rgba8& pixel : image.pixels) {
    const Vec3 weights = colourOf(pixel);
    const Vec3 normal =
        unitOr(basis[0] * weights.r + basis[1] * weights.g + basis[2] * weights.b, {0, 0, 1});
    pixel = pixelOf(normal * Vec3(0.5F, -0.5F, 0.5F) + 0.5F, 1);
  }
}

void additiveToBlended(Image& image, bool weighByAlpha) {
  for (Rgba8& pixel : image.pixels) {
    const Vec3 colour = colourOf(pixel);
    const float strength = brightestChannel(colour);
    const float weight = weighByAlpha ? static_cast<float>(pixel.a) / 255 : 1;
    pixel = pixelOf(strength > 0 ? colour / strength : Vec3(1), strength * weight);
  }
}

void modulateToBlended(Image& image, float gain) {
  for (Rgba8& pixel : image.pixels) {
    // Exact over mid-grey, when it darkens.
    const Vec3 factor = glm::min(colourOf(pixel) * gain, 1.0F);
    const float kept = std::min({factor.r, factor.g, factor.b});
    pixel = pixelOf(kept < 1 ? (factor - kept) * (0.5F / (1 - kept)) : Vec3(0), 1 - kept);
  }
}

void normalsToRipples(Image& image) {
  for (Rgba8& pixel : image.pixels) {
    const Vec3 normal = colourOf(pixel) * 2.0F - 1.0F;
    pixel = pixelOf(Vec3(0.85F + 0.25F * (normal.x + normal.y)), 1);
  }
}

void multiplyColours(Image& image, float gain) {
  std::array<std::uint8_t, 256> table{};
  for (std::size_t i = 0; i < table.size(); ++i)
    table[i] = toByte(linearToSrgb(decodedSrgb(static_cast<std::uint8_t>(i)) * gain));
  for (Rgba8& pixel : image.pixels)
    pixel = {table[pixel.r], table[pixel.g], table[pixel.b], pixel.a};
}

void multiplyByAlpha(Image& image) {
  std::array<float, 256> gains{};
  for (std::size_t alpha = 0; alpha < gains.size(); ++alpha) {
    gains[alpha] = linearToSrgb(static_cast<float>(alpha) / 255);
  }
  for (Rgba8& pixel : image.pixels) pixel = pixelOf(colourOf(pixel) * gains[pixel.a], 1);
}

void takeAlpha(Image& image, const Image& source, std::uint8_t (*alphaOf)(const Rgba8&)) {
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      image.at(x, y).a =
          alphaOf(source.at(x * source.width / image.width, y * source.height / image.height));
    }
  }
}

}  // namespace bsp_to_glb
