#include "bsp_to_glb/core/image_file.hpp"

#include <climits>
#include <cstring>

#include <stb_image.h>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {

glm::uvec2 imageFileSize(ByteSpan file) {
  glm::ivec2 size(0);
  if (file.size() > INT_MAX || stbi_info_from_memory(file.data(), static_cast<int>(file.size()),
                                                     &size.x, &size.y, nullptr) == 0) {
    fail("it is not a PNG, JPEG or TGA image");
  }
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > int{kMaxImageFileSide}) {
    fail("a size of {}x{} is outside 1 to {}", size.x, size.y, kMaxImageFileSide);
  }
  return size;
}

Image decodeImageFile(ByteSpan file) {
  imageFileSize(file);
  glm::ivec2 size(0);
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &size.x, &size.y, nullptr,
                            Rgba8::length()),
      stbi_image_free);
  if (!pixels) fail("the image is damaged");
  Image image(size.x, size.y);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(),
              image.pixels.size() * sizeof(Rgba8));
  return image;
}

}  // namespace bsp_to_glb
