#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// A map as Hammer saves it.
std::unique_ptr<const Input> openVmf(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers::source
