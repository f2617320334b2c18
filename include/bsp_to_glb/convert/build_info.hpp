#pragma once

#include <string>

namespace bsp_to_glb::convert {

/// "bsp-to-glb 1.2.3"
std::string nameAndVersion();

/// The line that --version-json prints.
std::string buildMetadataJson();

}  // namespace bsp_to_glb::convert
