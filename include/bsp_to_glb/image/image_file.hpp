#pragma once

#include <glm/vec2.hpp>

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// The size of a PNG, JPEG or TGA file, from its header. Throws if it is none of them.
glm::uvec2 imageFileSize(ByteSpan file);
Image decodeImageFile(ByteSpan file);

}  // namespace bsp_to_glb
