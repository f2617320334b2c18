#pragma once

#include <memory>

#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// A Source .mdl file on its own. Its level has one node, with the model.
std::unique_ptr<const Input> openSourceModel(const Blob& file, const ImportContext& context);

}  // namespace bsp_to_glb::importers::source
