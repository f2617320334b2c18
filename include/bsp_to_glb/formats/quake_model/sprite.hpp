#pragma once

#include "bsp_to_glb/formats/quake/textures.hpp"

namespace bsp_to_glb::quake {

/// A flat picture with frames: .spr of Quake or GoldSrc, or Quake II's .sp2. It points into its
/// file.
struct Sprite {
  /// What the palette's indices mean. The values are GoldSrc's.
  enum class Transparency : std::uint8_t {
    Opaque = 0,
    Additive = 1,
    IndexIsAlpha = 2,  // in the palette's last colour
    LastIsClear = 3,
  };
  struct Frame {
    /// From the entity's origin, rightwards and upwards. A texel is one unit.
    Vec2 topLeft{0};
    /// GoldSrc's has a palette, and Quake II's only a size.
    IndexedTexture picture;
    /// Quake II's picture, as a path in the game.
    std::string_view path;
  };

  /// If not, it is turned by its entity's angles.
  bool facesViewer = true;
  Transparency transparency = Transparency::LastIsClear;

  /// At least one. Of a group that loops by itself, this has the first.
  std::vector<Frame> frames;
};

/// Tells the three formats apart by their content.
Sprite readSprite(ByteSpan file);

}  // namespace bsp_to_glb::quake
