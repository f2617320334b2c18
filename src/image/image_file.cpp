#include "bsp_to_glb/image/image_file.hpp"

#include <climits>
#include <cstring>

#include <stb_image.h>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb {
namespace {

/// stb inflates whatever the stream holds, however few pixels the header states.
void requireBoundedPng(ByteView file, const glm::uvec2& size) {
  constexpr std::size_t kChunkOverhead = 12;
  Bytes stream;
  for (std::size_t at = 8; file.holds(at, kChunkOverhead) && file.text(at + 4, 4) != "IEND";) {
    std::size_t length = 0;
    for (const std::uint8_t byte : file.slice(at, 4).bytes()) length = length << 8 | byte;
    const ByteSpan data = file.slice(at + 8, length).bytes();
    if (file.text(at + 4, 4) == "IDAT") stream.insert(stream.end(), data.begin(), data.end());
    at += kChunkOverhead + length;
  }
  // Eight bytes for the widest pixel, and room for the filter bytes of an interlaced image.
  const std::size_t limit = 8 * std::size_t{size.x + 1} * size.y + kKiB;
  if (zlibHoldsMoreThan(stream, limit))
    fail("its data unpacks to over the limit of {} bytes for its size", limit);
}

}  // namespace

glm::uvec2 imageFileSize(ByteSpan file) {
  glm::ivec2 size(0);
  if (file.size() > INT_MAX || stbi_info_from_memory(file.data(), static_cast<int>(file.size()),
                                                     &size.x, &size.y, nullptr) == 0) {
    fail("it is not a PNG, JPEG or TGA image");
  }
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > int{limits::kTextureSide}) {
    fail("a size of {}x{} is outside 1 to {}", size.x, size.y, limits::kTextureSide);
  }
  const std::size_t limit =
      std::min(limits::kTextureBytes / sizeof(Rgba8), limits::kPackedImagePixels(file.size()));
  requireAtMost(static_cast<std::size_t>(size.x) * size.y, limit, "pixels");
  return size;
}

Image decodeImageFile(ByteSpan file) {
  const glm::uvec2 stated = imageFileSize(file);
  if (asText(file).starts_with("\x89PNG")) requireBoundedPng({"PNG", file}, stated);
  glm::ivec2 size(0);
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(file.data(), static_cast<int>(file.size()), &size.x, &size.y, nullptr,
                            Rgba8::length()),
      stbi_image_free);
  if (!pixels && std::string_view(stbi_failure_reason()) == "outofmem") throw std::bad_alloc();
  if (!pixels) fail("the image is damaged");
  Image image(size.x, size.y);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(),
              image.pixels.size() * sizeof(Rgba8));
  return image;
}

}  // namespace bsp_to_glb
