#include "bsp_to_glb/image/image_library.hpp"

#include "bsp_to_glb/image/filters.hpp"

namespace bsp_to_glb {

Image ImageRecipe::pixels(std::uint32_t maxSide) const {
  if (exact) return decode(UINT32_MAX);
  Image image = decode(maxSide);
  shrinkToFit(image, maxSide);
  if (cutOut && shrinksTo(maxSide)) {
    restoreAlphaCoverage(image, cutoff, alphaCoverage(decode(UINT32_MAX), cutoff));
  }
  return image;
}

std::size_t ImageLibrary::add(ImageRecipe recipe) {
  const auto [found, added] = indices_.try_emplace(
      {recipe.name, recipe.cutOut ? recipe.cutoff : 0, recipe.exact}, recipes_.size());
  if (added) {
    recipes_.push_back(std::move(recipe));
  } else {
    recipes_[found->second].keepsAlpha |= recipe.keepsAlpha;
  }
  return found->second;
}

}  // namespace bsp_to_glb
