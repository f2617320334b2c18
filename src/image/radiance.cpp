#include "bsp_to_glb/image/radiance.hpp"

#include <stb_image_write.h>

namespace bsp_to_glb {

Bytes encodeRadiance(const HdrImage& image) {
  Bytes file;
  const auto append = [](void* context, void* data, int size) {
    const auto* first = static_cast<const std::uint8_t*>(data);
    Bytes& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), first, first + size);
  };
  stbi_write_hdr_to_func(append, &file, static_cast<int>(image.width),
                         static_cast<int>(image.height), 4, &image.pixels.front().x);
  return file;
}

}  // namespace bsp_to_glb
