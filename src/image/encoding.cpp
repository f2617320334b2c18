#include "bsp_to_glb/image/encoding.hpp"

#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/image/jpeg.hpp"
#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/image/webp.hpp"

namespace bsp_to_glb {

EncodedImage encodeImage(const ImageRecipe& recipe, const ImageEncoding& encoding) {
  const Image image = recipe.pixels(encoding.maxSide);
  const bool hasAlpha = recipe.keepsAlpha && !isOpaque(image);
  if (encoding.format == TextureFormat::Jpeg && !hasAlpha && !recipe.exact) {
    return {recipe.name, "image/jpeg", ".jpg", Blob(encodeJpeg(image))};
  }
  if (encoding.format == TextureFormat::Webp && !recipe.exact &&
      std::max(image.width, image.height) <= kLongestWebpSide) {
    return {recipe.name, "image/webp", ".webp",
            Blob(encodeWebp(image, hasAlpha, recipe.enlarged ? kFineWebpQuality : kWebpQuality))};
  }
  const PngFilter filter = recipe.exact ? PngFilter::Paeth : PngFilter::None;
  const PngChannels channels = hasAlpha ? PngChannels::Rgba : PngChannels::Rgb;
  return {recipe.name, "image/png", ".png", Blob(encodePng(image, filter, channels))};
}

}  // namespace bsp_to_glb
