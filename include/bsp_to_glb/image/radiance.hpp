#pragma once

#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// A Radiance .hdr file, without the image's alpha.
Bytes encodeRadiance(const HdrImage& image);

}  // namespace bsp_to_glb
