#include "bsp_to_glb/image/webp.hpp"

#include <webp/encode.h>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

WebPConfig webpSettings(float quality) {
  WebPConfig config;
  if (WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) == 0) {
    fail("libwebp is not the version that this program was built for");
  }
  // The fastest method takes a quarter of the default's time, for much the same size.
  config.method = 0;
  // Texture filtering blends in the colour of transparent pixels, so it must not be flattened.
  config.exact = 1;
  return config;
}

}  // namespace

Bytes encodeWebp(const Image& image, bool keepAlpha, float quality) {
  const WebPConfig config = webpSettings(quality);
  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> ownedWriter(
      &writer, WebPMemoryWriterClear);
  WebPPicture picture{};
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> ownedPicture(&picture,
                                                                          WebPPictureFree);
  picture.width = static_cast<int>(image.width);
  picture.height = static_cast<int>(image.height);
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;

  const auto importPixels = keepAlpha ? WebPPictureImportRGBA : WebPPictureImportRGBX;
  if (importPixels(&picture, asBytes(image.pixels).data(), 4 * picture.width) == 0 ||
      WebPEncode(&config, &picture) == 0) {
    fail("an image of {} by {} cannot be a WebP: libwebp's error {}", image.width, image.height,
         static_cast<int>(picture.error_code));
  }
  return {writer.mem, writer.mem + writer.size};
}

}  // namespace bsp_to_glb
