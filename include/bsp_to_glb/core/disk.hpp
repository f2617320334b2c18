#pragma once

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb {

/// The machine's own files. A large file is mapped, so only the parts that are read cost time or
/// memory.
const FileSource& disk();

}  // namespace bsp_to_glb
