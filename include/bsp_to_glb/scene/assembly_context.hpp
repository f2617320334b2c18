#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/core/timings.hpp"
#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/scene/image_cache.hpp"

namespace bsp_to_glb::scene {

/// What the making of a scene works with. None of it changes the result.
struct AssemblyContext {
  ThreadPool& pool;
  Warnings& warnings;
  Timings& timings;
  /// Shared by the maps of a campaign, or null.
  ImageCache* imageCache = nullptr;
  /// Where a large scene's images wait to be written. Without it, they wait in memory.
  std::optional<Path> scratchFolder;
};

}  // namespace bsp_to_glb::scene
