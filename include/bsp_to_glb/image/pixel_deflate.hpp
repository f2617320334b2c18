#pragma once

#include "bsp_to_glb/image/png.hpp"

namespace bsp_to_glb {

/// Appends a zlib stream (RFC 1950) of the image's unfiltered PNG rows to `out`. It looks for
/// repeats of whole pixels only, which suits textures decoded from blocks of four colours.
void deflatePixels(const Image& image, PngChannels channels, Bytes& out);

}  // namespace bsp_to_glb
