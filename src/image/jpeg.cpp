#include "bsp_to_glb/image/jpeg.hpp"

#include <stb_image_write.h>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

Bytes encodeJpeg(const Image& image) {
  constexpr int kQuality = 88;
  const auto append = [](void* file, void* data, int size) {
    const auto* bytes = static_cast<const std::uint8_t*>(data);
    static_cast<Bytes*>(file)->insert(static_cast<Bytes*>(file)->end(), bytes, bytes + size);
  };
  Bytes file;
  if (stbi_write_jpg_to_func(append, &file, static_cast<int>(image.width),
                             static_cast<int>(image.height), 4, image.pixels.data(),
                             kQuality) == 0) {
    fail("an image of {} by {} cannot be a JPEG", image.width, image.height);
  }
  return file;
}

}  // namespace bsp_to_glb
