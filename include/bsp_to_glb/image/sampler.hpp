#pragma once

#include <array>
#include <functional>

#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image_library.hpp"

namespace bsp_to_glb {

/// The part of a texture that one pixel covers: its centre, and the ways to its two neighbours.
struct Footprint {
  Vec2 uv{0};
  Vec2 right{0};
  Vec2 down{0};
};

/// Reads colours from the images of a library. It decodes a mip when it first needs it, and takes
/// an image that cannot be decoded for white. Any thread may ask.
class ImageSampler {
 public:
  struct Mode {
    bool clampU = false;
    bool clampV = false;
    bool pointSampled = false;
  };

  /// `images` must outlive this.
  ImageSampler(const ImageLibrary& images, std::uint32_t maxSide);

  /// Linear, with alpha.
  Vec4 sample(std::size_t image, const Footprint& footprint, const Mode& mode) const;
  /// Its colour is weighted by its alpha.
  const Vec4& mean(std::size_t image) const;

 private:
  /// Up to a side of 4096.
  static constexpr int kMipCount = 13;
  struct Entry {
    /// By the logarithm of the longer side.
    std::array<Lazy<Image>, kMipCount> mips;
    Lazy<Vec4> mean;
    int finest = 0;
    /// The sides as shares of the longer one.
    Vec2 shape{1};
  };

  const Image& mipOf(std::size_t image, int level) const;

  const ImageLibrary& images_;
  std::vector<Entry> entries_;
};

}  // namespace bsp_to_glb
