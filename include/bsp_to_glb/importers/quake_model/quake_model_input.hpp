#pragma once

#include <memory>

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

/// A model of GoldSrc, Quake or Quake II on its own. Its level has one node, with the model.
std::unique_ptr<const Input> openQuakeModel(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers
