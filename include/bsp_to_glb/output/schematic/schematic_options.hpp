#pragma once

#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::output {

struct SchematicOptions {
  /// In map units.
  std::uint32_t blockSize = 32;
  /// Otherwise, only the blocks that can be seen are kept.
  bool fillsSolids = false;
  std::uint32_t version = 2;
  std::optional<Path> blockMap;
  /// Whether a scene or a picture shows the blocks, in place of the map.
  bool showsVoxels = false;
};

}  // namespace bsp_to_glb::output
