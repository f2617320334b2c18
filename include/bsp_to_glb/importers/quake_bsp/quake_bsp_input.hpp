#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// A compiled Quake, Quake II or GoldSrc map.
std::unique_ptr<const Input> openQuakeBsp(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers
