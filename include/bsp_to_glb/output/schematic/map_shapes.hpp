#pragma once

#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/output/picture/stage.hpp"

namespace bsp_to_glb::output {

/// What of a level becomes blocks.
struct MapShapes {
  struct Brush {
    std::vector<Plane> sides;
    Box bounds;
    level::Look look = level::Look::Opaque;
  };

  std::vector<Brush> brushes;
  /// Faces give their brushes a material. Terrain and props are blocks by themselves.
  std::vector<const Piece*> pieces;
  /// Null if the map has no faces of sky.
  const Piece* skyFaces = nullptr;
  std::vector<Box> ladders;
  /// The feet of a player at each start, the likeliest first.
  std::vector<Vec3> starts;
  /// Around all that is to be built.
  Box bounds;
  /// If set, all outside this is solid, as in the tree of a compiled Quake map.
  std::optional<Box> openSpace;
};

/// The stage's level must have its logic and its collision.
MapShapes gatherShapes(const Stage& stage, game::Engine engine, bool isCompiled);

}  // namespace bsp_to_glb::output
