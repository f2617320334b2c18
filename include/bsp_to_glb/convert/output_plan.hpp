#pragma once

#include <optional>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/convert/output_table.hpp"

namespace bsp_to_glb::convert {

/// The format of the main output, which the request must have.
const SceneFormat& formatOf(const Request& request);

/// Nothing if the request has no main output.
std::optional<Product> productOf(const Request& request);

/// The extension of the main output where no name is given. Unless the settings have a format, it
/// is a GLB's, or for a texture an image's.
std::string_view defaultExtension(assets::Subject subject, const Settings& settings);

/// Adds the outputs and settings that the others imply. Throws a `Usage` error if they do not go
/// together, or if no output is asked for.
void settle(Request& request);

/// The outputs that an input of this kind can give. Throws a `Usage` error for any other, unless
/// only `sidecars` asked for it.
OutputPaths outputsFor(importers::InputKind kind, const Request& request);

}  // namespace bsp_to_glb::convert
