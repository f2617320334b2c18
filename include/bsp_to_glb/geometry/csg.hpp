#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/geometry/brush.hpp"

namespace bsp_to_glb::geometry {

/// What a brush is filled with, which decides whose faces it hides.
enum class Fill : std::uint8_t {
  Nothing,  // hides no face
  // Each of these hides the faces of its own kind, so that two such brushes merge.
  Glass,
  Water,
  Slime,
  Lava,
  Opaque,  // hides any face
};

struct CsgBrush {
  Hull hull;
  /// Brushes of different models leave each other alone.
  std::uint32_t model = 0;
  Fill fill = Fill::Opaque;
  /// For each of the hull's faces.
  std::vector<bool> drawn;
  /// A detail brush hides only the faces of other detail brushes.
  bool detail = false;
};

/// For each brush, the parts of its drawn faces that lie neither inside nor against a brush that
/// hides them. Where drawn faces of like brushes share a plane and a direction, the later one
/// stays.
std::vector<BrushFaces> removeHiddenFaces(std::span<const CsgBrush> brushes, ThreadPool& pool);

}  // namespace bsp_to_glb::geometry
