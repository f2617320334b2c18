#pragma once

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// A .map file, as the editors of Quake and its descendants write it.
std::unique_ptr<const Input> openQuakeMap(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers
