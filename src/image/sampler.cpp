#include "bsp_to_glb/image/sampler.hpp"

#include <bit>

namespace bsp_to_glb {
namespace {

Vec4 linearTexel(const Rgba8& texel) {
  return {decodedSrgb(texel.r), decodedSrgb(texel.g), decodedSrgb(texel.b),
          static_cast<float>(texel.a) * (1.0F / 255)};
}

/// The two texels around a coordinate, and the share of the second.
struct TexelPair {
  std::uint32_t first;
  std::uint32_t second;
  float share;
};

TexelPair texelsAround(float coordinate, std::uint32_t side, bool clamps) {
  const float inside = clamps ? coordinate
                              : coordinate - static_cast<float>(static_cast<int>(coordinate)) +
                                    (coordinate < 0 ? 1.0F : 0.0F);
  const float at = saturate(inside) * static_cast<float>(side) + 0.5F;
  const auto second = static_cast<std::uint32_t>(at);
  return {.first = second > 0 ? second - 1
                   : clamps   ? 0
                              : side - 1,
          .second = second < side ? second
                    : clamps      ? side - 1
                                  : 0,
          .share = at - static_cast<float>(second)};
}

Vec4 filteredAt(const Image& image, const Vec2& uv, const ImageSampler::Mode& mode) {
  const TexelPair x = texelsAround(uv.x, image.width, mode.clampU);
  const TexelPair y = texelsAround(uv.y, image.height, mode.clampV);
  if (mode.pointSampled) {
    return linearTexel(
        image.at(x.share < 0.5F ? x.first : x.second, y.share < 0.5F ? y.first : y.second));
  }
  const auto inRow = [&](std::uint32_t row) {
    return glm::mix(linearTexel(image.at(x.first, row)), linearTexel(image.at(x.second, row)),
                    x.share);
  };
  return glm::mix(inRow(y.first), inRow(y.second), y.share);
}

}  // namespace

ImageSampler::ImageSampler(const ImageLibrary& images, std::uint32_t maxSide)
    : images_(images), entries_(images.size()) {
  for (std::size_t i = 0; i < images.size(); ++i) {
    const glm::uvec2 size = glm::max(images[i].size, 1U);
    const std::uint32_t longest = std::max(size.x, size.y);
    const std::uint32_t side = std::min(std::bit_ceil(longest), std::bit_floor(maxSide));
    entries_[i].finest = std::min(std::countr_zero(side), kMipCount - 1);
    entries_[i].shape = Vec2(size) / static_cast<float>(longest);
  }
}

const Image& ImageSampler::mipOf(std::size_t image, int level) const {
  return entries_[image].mips[level].get([&] {
    ImageRecipe recipe = images_[image];
    recipe.cutOut = recipe.exact = false;
    Image mip(1, 1);
    mip.pixels.front() = Rgba8(255);
    try {
      mip = recipe.pixels(1U << level);
    } catch (const Error&) {
      return mip;
    }
    if (!recipe.keepsAlpha) {
      for (Rgba8& texel : mip.pixels) texel.a = 255;
    }
    return mip;
  });
}

Vec4 ImageSampler::sample(std::size_t image, const Footprint& footprint, const Mode& mode) const {
  constexpr float kMostTaps = 4;
  const Entry& entry = entries_[image];
  const float across = glm::length(footprint.right * entry.shape);
  const float along = glm::length(footprint.down * entry.shape);
  if (!(across + along + std::abs(footprint.uv.x) + std::abs(footprint.uv.y) < 1e8F))
    return mean(image);
  // A slanted surface gets several samples of a finer mip, along the longer way.
  const float longer = std::max({across, along, 1e-6F});
  const float width = std::max(std::min(across, along), longer / kMostTaps);
  const auto wantedSide = static_cast<std::uint32_t>(1.3F / width);
  const int level = std::min(static_cast<int>(std::bit_width(wantedSide / 2)), entry.finest);
  const Image& mip = mipOf(image, level);
  const float texels = longer * static_cast<float>(1 << level);
  const auto taps = static_cast<int>(std::clamp(texels + 0.25F, 1.0F, kMostTaps));
  const Vec2 step = (across > along ? footprint.right : footprint.down) / static_cast<float>(taps);
  Vec4 sum(0);
  for (int tap = 0; tap < taps; ++tap)
    sum +=
        filteredAt(mip, footprint.uv + step * (static_cast<float>(2 * tap + 1 - taps) / 2), mode);
  return sum / static_cast<float>(taps);
}

const Vec4& ImageSampler::mean(std::size_t image) const {
  return entries_[image].mean.get([&] {
    const Image& mip = mipOf(image, std::min(4, entries_[image].finest));
    Vec4 sum(0);
    for (const Rgba8& texel : mip.pixels) {
      const Vec4 colour = linearTexel(texel);
      sum += Vec4(Vec3(colour), 1) * std::max(colour.a, 1e-3F);
    }
    return Vec4(Vec3(sum) / sum.a, sum.a / static_cast<float>(mip.pixels.size()));
  });
}

}  // namespace bsp_to_glb
