#pragma once

#include "bsp_to_glb/convert/settings.hpp"

// The steps of `settle` that change the settings.
namespace bsp_to_glb::convert {

/// Turns on what the format of the main output needs, and off what it cannot hold. Throws a `Usage`
/// error if a flag asks for the latter.
void applyRulesOfFormat(Request& request);

/// An importer reads only what it is asked for. Call this once all outputs are known.
void importWhatOutputsNeed(Request& request);

}  // namespace bsp_to_glb::convert
