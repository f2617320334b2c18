#pragma once

#include <functional>
#include <map>
#include <string>
#include <tuple>

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// How to make an image. Nothing is decoded until somebody asks for its pixels.
struct ImageRecipe {
  /// Equal for equal pixels within one map: the files that it is made from, and how.
  std::string name;
  /// May run on any thread, and may throw. `maxSide` lets it start from a smaller mip; the result
  /// may still be larger.
  std::function<Image(std::uint32_t maxSide)> decode;
  /// Of the full image.
  glm::uvec2 size{0};
  bool keepsAlpha = false;
  /// Its alpha is tested against `cutoff`. When it shrinks, it keeps the share that passes.
  bool cutOut = false;
  float cutoff = 0.5F;
  /// Never shrunk, and never encoded with loss.
  bool exact = false;
  /// It is shown much enlarged, as a sky is, so a lossy encoding must lose less.
  bool enlarged = false;
  /// Equal for equal pixels in any map. An image without it is not kept for other maps.
  std::function<std::string()> identity = nullptr;

  bool shrinksTo(std::uint32_t maxSide) const {
    return !exact && std::max(size.x, size.y) > maxSide;
  }
  /// The image, halved until neither side is over `maxSide`.
  Image pixels(std::uint32_t maxSide = UINT32_MAX) const;
};

/// Recipes without repeats, by index.
class ImageLibrary {
 public:
  /// A recipe that was added before gives that index again, with alpha if either user needs it.
  std::size_t add(ImageRecipe recipe);

  std::size_t size() const { return recipes_.size(); }
  const ImageRecipe& operator[](std::size_t index) const { return recipes_[index]; }

 private:
  std::vector<ImageRecipe> recipes_;
  /// By name, cutoff (0 unless it is a cut-out) and exactness.
  std::map<std::tuple<std::string, float, bool>, std::size_t> indices_;
};

}  // namespace bsp_to_glb
