#pragma once

#include <string_view>

#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/core/bytes.hpp"
#include "builders/memory_files.hpp"

namespace bsp_to_glb::fuzz {

/// Ends the program unless the file holds to `findBreach`.
void requireSoundOutput(const Path& file, std::string_view content);

/// Runs a whole conversion into /out, checks what it wrote there, and returns its GLB, if any.
Blob convertInMemory(const convert::Request& request, const test::MemorySource& source);

/// `input` is a map of any format, and then the files that lie around it in a game's folder.
/// `flags` are those of the command line, and must outlive the program.
Blob convertMapInGame(const Blob& input, std::string_view flags);

}  // namespace bsp_to_glb::fuzz
