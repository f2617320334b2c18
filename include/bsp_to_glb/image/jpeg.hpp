#pragma once

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// Alpha is dropped.
Bytes encodeJpeg(const Image& image);

}  // namespace bsp_to_glb
