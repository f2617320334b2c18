#include "bsp_to_glb/output/image_output.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr WarningKind kAlphaDropped{"alphaDropped",
                                    "a JPEG has no alpha, so the texture's is left out"};

}  // namespace

TextureFormat imageFormatOf(const Job& job, const Path& path) {
  const std::string extension = toLower(path.extension().string());
  if (extension == ".jpeg") return TextureFormat::Jpeg;
  for (const TextureFormat format :
       {TextureFormat::Png, TextureFormat::Jpeg, TextureFormat::Webp}) {
    if (extension == extensionOf(format)) return format;
  }
  if (!extension.empty()) {
    fail(ErrorKind::Usage, "a texture converts to a .png, .jpg or .webp, so -o cannot be {}",
         path.filename().string());
  }
  return job.options().scene.images.format;
}

std::string_view extensionOf(TextureFormat format) {
  if (format == TextureFormat::Jpeg) return ".jpg";
  return format == TextureFormat::Webp ? ".webp" : ".png";
}

void writeImageFile(const Job& job, const Path& path) {
  ImageEncoding encoding = job.options().scene.images;
  encoding.format = imageFormatOf(job, path);
  ImageRecipe recipe = job.input().level().images[0];
  if (encoding.format == TextureFormat::Jpeg) {
    // A scene's image would become a PNG to keep its alpha, but this file's name is settled.
    recipe.keepsAlpha = false;
    recipe.decode = [&job, decode = recipe.decode](std::uint32_t maxSide) {
      Image image = decode(maxSide);
      if (!isOpaque(image)) job.warnings().note(kAlphaDropped);
      return image;
    };
  }
  const EncodedImage image = encodeImage(recipe, encoding);
  if (image.extension != extensionOf(encoding.format)) {
    fail("the image is too large for a {} file; give --max-texture-size, or write a .png",
         extensionOf(encoding.format));
  }
  job.sink().write(path, image.bytes.bytes());
}

}  // namespace bsp_to_glb::output
