#pragma once

#include <string>

#include "bsp_to_glb/assets/contract.hpp"

namespace bsp_to_glb::convert {

/// "bsp-to-glb 1.2.3"
std::string nameAndVersion();

/// The line that --version-json prints.
std::string buildMetadataJson(assets::Contract contract = assets::Contract::Baseline);

}  // namespace bsp_to_glb::convert
