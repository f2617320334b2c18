#pragma once

#include "bsp_to_glb/formats/vmt/parameters.hpp"
#include "bsp_to_glb/importers/editor/brush_models.hpp"

// What a side's material tells Source's map compiler.
namespace bsp_to_glb::importers::source {

/// A guess from the name alone, which must be in lower case.
SideKind sideKindOfName(std::string_view name);

SideKind sideKindOfMaterial(const vmt::Parameters& vmt);

}  // namespace bsp_to_glb::importers::source
