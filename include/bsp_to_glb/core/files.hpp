#pragma once

#include <filesystem>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

using Path = std::filesystem::path;

/// The whole file. A large one is mapped, so only the parts that are read cost time or memory.
/// Throws an `Io` error that names the path.
Blob readFile(const Path& path);

}  // namespace bsp_to_glb
