#pragma once

#include "bsp_to_glb/core/image.hpp"

namespace bsp_to_glb {

/// Alpha is dropped.
Bytes encodeJpeg(const Image& image);

}  // namespace bsp_to_glb
