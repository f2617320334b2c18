#pragma once

#include <string>
#include <string_view>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::output {

/// Fit for an element's content, or for an attribute in double quotes.
std::string escapedForHtml(std::string_view text);

/// The start of a document, up to its title. `policy` is what it may load and run.
std::string htmlHead(std::string_view title, std::string_view policy, std::string_view generator);

/// The tags from which chats and forums make the preview of a link. `image` is an address.
std::string previewTags(std::string_view title, std::string_view description,
                        std::string_view image);

/// "dm_hangar" for "maps/dm_hangar.bsp.bz2".
std::string titleOf(const Path& input);

}  // namespace bsp_to_glb::output
