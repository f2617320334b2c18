#pragma once

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/image/image_library.hpp"

namespace bsp_to_glb {

enum class TextureFormat : std::uint8_t { Png, Jpeg, Webp };

struct ImageEncoding {
  TextureFormat format = TextureFormat::Png;
  std::uint32_t maxSide = 16384;
};

/// The content of an image file.
struct EncodedImage {
  std::string name;
  std::string_view mimeType;
  std::string_view extension;  // with its dot
  Blob bytes;
};

/// In the wanted format, or as a PNG where that format would lose alpha or an exact image.
EncodedImage encodeImage(const ImageRecipe& recipe, const ImageEncoding& encoding);

}  // namespace bsp_to_glb
