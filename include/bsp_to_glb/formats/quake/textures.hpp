#pragma once

#include <array>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::quake {

/// On a fence texture, this index is a hole.
constexpr std::uint8_t kClearIndex = 255;
/// In Quake's own palette, indices from this one up ignore light.
constexpr std::uint8_t kFirstFullbright = 224;

using Palette = std::array<Rgba8, 256>;

/// gfx/palette.lmp, or any other 768 bytes of RGB.
Palette readPalette(ByteSpan bytes);
/// Quake II's pics/colormap.pcx.
Palette readPcxPalette(ByteSpan file);

/// A miptex or a .wal, at its full size. It points into the bytes that it was read from.
struct IndexedTexture {
  std::string_view name;
  glm::uvec2 size{0};  // zero if the compiler did not know it
  /// Empty if a map names the texture and leaves its pixels to a WAD.
  ByteSpan indices;
  /// Its own 768 bytes, or empty if it uses the game's.
  ByteSpan palette;
  /// Of a .wal: what a side takes that states none of its own.
  std::uint32_t surfaceFlags = 0;
  std::uint32_t contents = 0;
};

/// A width and a height of 32 bits each, which must be within the limit.
glm::uvec2 readTextureSize(ByteView header, std::size_t at);

/// `bytes` must end where the texture does, as a palette is known by its place after the pixels.
IndexedTexture readMiptex(ByteView bytes);
IndexedTexture readWal(ByteSpan file);

/// The bytes of each miptex in a map's textures lump; empty for one that the compiler lacked.
std::vector<ByteView> splitTextureLump(ByteView lump);

/// A PCX file with 256 colours, unpacked: a byte for each pixel, then its palette.
struct PcxImage {
  glm::uvec2 size{0};
  Blob bytes;

  IndexedTexture texture() const;
};
PcxImage readPcx(ByteSpan file);

Image paint(const IndexedTexture& texture, const Palette& palette);

}  // namespace bsp_to_glb::quake
