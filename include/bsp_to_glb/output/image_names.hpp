#pragma once

#include <string>

#include "bsp_to_glb/image/encoding.hpp"

namespace bsp_to_glb::output {

/// A name for the file of a scene's image that is the same on every file system, needs no escaping
/// in an address, and has nothing that could leave its folder.
std::string imageFileName(const EncodedImage& image, std::size_t index);

}  // namespace bsp_to_glb::output
