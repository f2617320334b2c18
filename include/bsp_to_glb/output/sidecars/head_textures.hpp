#pragma once

#include <vector>

#include "bsp_to_glb/formats/vtf/resources.hpp"

namespace bsp_to_glb::output {

// Where version 2 of the texture package, that of `--contract head`, differs in its reading of a
// VTF.

/// Throws `Invalid` for a table that is long or not sorted by tag.
void checkHeadResources(const std::vector<vtf::Resource>& resources);

/// Each image of a file, by frame, face, mip and slice. Throws `Unsupported` if they are too many
/// or too large.
std::vector<vtf::Selection> everyImageOf(const vtf::Header& header);

/// Changes a decoded image to the channels that version 2 gives its format.
void applyHeadChannels(Image& image, const vtf::Format& format);

/// Version 2 has names for a few formats that no file holds pixels of.
std::string headFormatName(const vtf::Format& format);

}  // namespace bsp_to_glb::output
