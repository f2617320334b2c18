#pragma once

#include "bsp_to_glb/convert/settings.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/importers/input_kind.hpp"

namespace bsp_to_glb::convert {

/// Notes the flags that do nothing for an input of this kind, and a misleading extension.
void noteMistakes(importers::InputKind kind, const Request& request, Warnings& warnings);

}  // namespace bsp_to_glb::convert
