#pragma once

#include <string>

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::vtf {

enum class Flag : std::uint32_t {
  PointSample = 0x1,
  ClampS = 0x4,
  ClampT = 0x8,
  Srgb = 0x40,
  NormalMap = 0x80,
  NoMips = 0x100,
  OneBitAlpha = 0x1000,
  EightBitAlpha = 0x2000,
  Cubemap = 0x4000,
  SsBump = 0x8000000,
};

/// A pixel format, by the code in the file.
struct Format {
  std::int32_t code = 0;

  /// "DXT1", or "UNKNOWN_<code>".
  std::string name() const;
  bool isSupported() const;
  /// Whether it holds values above 1, and so suits `decodeHdr`.
  bool isHdr() const;
};

enum class Compression : std::uint8_t { None, Deflate, Zstd };

struct Header {
  std::uint32_t versionMajor = 0;
  std::uint32_t versionMinor = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t depth = 1;
  std::uint32_t frames = 1;
  std::uint32_t faces = 1;  // 1, or for a cubemap 6, or 7 with its sphere map
  std::uint32_t mipCount = 1;
  std::uint32_t startFrame = 0;
  std::uint32_t flags = 0;
  Vec3 reflectivity{0};  // the mean linear colour; finite
  Format format;

  std::size_t imagesOffset = 0;
  Compression compression = Compression::None;
  std::size_t packedSizesOffset = 0;  // of a u32 for each mip, frame and face, if compressed

  bool has(Flag flag) const { return (flags & static_cast<std::uint32_t>(flag)) != 0; }
  /// What the game goes by. The pixels may hold alpha without it.
  bool hasAlpha() const { return has(Flag::OneBitAlpha) || has(Flag::EightBitAlpha); }
  std::uint32_t widthAt(std::uint32_t mip) const { return sideAt(width, mip); }
  std::uint32_t heightAt(std::uint32_t mip) const { return sideAt(height, mip); }
  std::uint32_t depthAt(std::uint32_t mip) const { return sideAt(depth, mip); }

 private:
  static std::uint32_t sideAt(std::uint32_t side, std::uint32_t mip) {
    return mip < 32 && side >> mip > 0 ? side >> mip : 1;
  }
};

/// One image of a file. Mip 0 is the largest.
struct Selection {
  std::uint32_t mip = 0;
  std::uint32_t frame = 0;
  std::uint32_t face = 0;
  std::uint32_t slice = 0;
};

/// By its signature. Consoles' textures count, so that `readHeader` can refuse them by name.
bool isVtf(ByteSpan file);

/// Checks the structure of a whole file, versions 7.0 to 7.6, without touching its pixels. Other
/// versions are `Unsupported`, and damage is `Invalid`. A format that we cannot decode is no
/// error here.
Header readHeader(ByteSpan file);

/// Throws `Unsupported` for the format, and `Invalid` for damage or a selection out of range.
/// Missing alpha is 255. Float formats are clamped to 0-1, with no change of gamma.
Image decode(ByteSpan file, const Header& header, const Selection& selection = {});

/// For formats that are `isHdr`; others are `Unsupported`. 16-bit integer colours come scaled as
/// the game scales them, from 0 to 16.
HdrImage decodeHdr(ByteSpan file, const Header& header, const Selection& selection = {});

}  // namespace bsp_to_glb::vtf
