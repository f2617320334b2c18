#include "bsp_to_glb/formats/quake_model/sprite.hpp"

#include "bsp_to_glb/core/budget.hpp"

namespace bsp_to_glb::quake {
namespace {

std::size_t spriteFrameCount(ByteView file, std::size_t at) {
  const std::size_t count = file.u32(at);
  if (count == 0) fail("the sprite has no frames");
  requireAtMost(count, limits::kQuakeModelFrames, "frames");
  return count;
}

Sprite readSp2(ByteView file) {
  constexpr std::size_t kFrameSize = 80;
  const ByteView frames = file.records(12, spriteFrameCount(file, 8), kFrameSize);
  Sprite sprite;
  for (std::size_t at = 0; at < frames.size(); at += kFrameSize) {
    const glm::uvec2 size = readTextureSize(frames, at);
    const Vec2 originFromBottomLeft(frames.i32(at + 8), frames.i32(at + 12));
    sprite.frames.push_back({.topLeft = Vec2(0, size.y) - originFromBottomLeft,
                             .picture = {.size = size},
                             .path = frames.text(at + 16, 64)});
  }
  return sprite;
}

/// Reads a single frame or a group at `at`, and moves that past it.
Sprite::Frame readSpriteGroup(ByteView file, std::size_t& at) {
  constexpr std::size_t kFrameHeaderSize = 16;
  const bool isGroup = file.u32(at) != 0;
  const std::size_t count = isGroup ? spriteFrameCount(file, at + 4) : 1;
  at += isGroup ? 8 + sizeof(float) * count : 4;
  Sprite::Frame first;
  for (std::size_t i = 0; i < count; ++i) {
    const glm::uvec2 size = readTextureSize(file, at + 8);
    const ByteView indices = file.records(at + kFrameHeaderSize, size.y, size.x);
    if (i == 0) {
      first = {.topLeft = Vec2(file.i32(at), file.i32(at + 4)),
               .picture = {.size = size, .indices = indices.bytes()}};
    }
    at += kFrameHeaderSize + indices.size();
  }
  return first;
}

/// Moves `at` past it. Its 768 bytes run on into the frames if it has fewer than 256 colours.
ByteSpan readSpritePalette(ByteView file, std::size_t& at) {
  const ByteView all = file.records(at + 2, std::tuple_size_v<Palette>, 3);
  at += 2 + std::size_t{3} * file.u16(at);
  return all.bytes();
}

}  // namespace

Sprite readSprite(ByteSpan file) {
  constexpr std::uint32_t kQuakeVersion = 1;
  constexpr std::uint32_t kLaterVersion = 2;
  constexpr std::uint32_t kOriented = 3;
  const ByteView bytes("sprite", file);
  const std::uint32_t version = bytes.u32(4);
  if (bytes.startsWith("IDS2") && version == kLaterVersion) return readSp2(bytes);
  if (!bytes.startsWith("IDSP") || (version != kQuakeVersion && version != kLaterVersion))
    fail(ErrorKind::Unsupported, "version {} of this sprite format is not supported", version);

  Sprite sprite{.facesViewer = bytes.u32(8) != kOriented};
  // GoldSrc's header has one more field, before the count of frames.
  const bool isGoldSrc = version == kLaterVersion;
  const std::size_t count = spriteFrameCount(bytes, isGoldSrc ? 28 : 24);
  std::size_t at = isGoldSrc ? 40 : 36;
  ByteSpan palette;
  if (isGoldSrc) {
    const std::uint32_t format = bytes.u32(12);
    if (format > static_cast<std::uint32_t>(Sprite::Transparency::LastIsClear))
      fail("{} is not a sprite's texture format", format);
    sprite.transparency = static_cast<Sprite::Transparency>(format);
    palette = readSpritePalette(bytes, at);
  }
  for (std::size_t i = 0; i < count; ++i) {
    sprite.frames.push_back(within("frame", i, [&] { return readSpriteGroup(bytes, at); }));
    sprite.frames.back().picture.palette = palette;
  }
  return sprite;
}

}  // namespace bsp_to_glb::quake
