#include "painters.hpp"

#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

using glm::mix;
using glm::smoothstep;

/// Brighter or darker by up to half of `range`, as `level` goes from 0 to 1.
Vec4 shaded(const Vec4& colour, float level, float range) {
  return {Vec3(colour) * (1 + (level - 0.5F) * range), colour.a};
}

struct Brick {
  float shade;
  Vec2 inside;   // from 0 to 1
  float margin;  // to the nearest joint, in texture widths
};

Brick brickAt(const Vec2& uv, const glm::ivec2& count, float stagger) {
  Vec2 place = uv * Vec2(count);
  place.x += std::floor(place.y) * stagger;
  const glm::ivec2 id = wrapped(glm::floor(place), count);
  const Vec2 inside = glm::fract(place);
  const Vec2 margin = glm::min(inside, 1.0F - inside) / Vec2(count);
  return {random(id.x, id.y, 7), inside, std::min(margin.x, margin.y)};
}

Brick floorTileAt(const Vec2& uv) {
  return brickAt(uv, {4, 4}, 0);
}

/// How far outside the small diamond where four floor tiles meet.
float beyondInset(const Brick& tile) {
  const Vec2 toCorner = glm::min(tile.inside, 1.0F - tile.inside);
  return (toCorner.x + toCorner.y - 0.22F) / 6;
}

float floorTileHeight(const Vec2& uv) {
  const Brick tile = floorTileAt(uv);
  const float inset = beyondInset(tile);
  return smoothstep(0.0F, 0.012F, inset < 0 ? -inset : std::min(inset, tile.margin));
}

}  // namespace

Image paint(std::uint32_t size, const Painter& painter) {
  Image image(size, size);
  for (std::uint32_t y = 0; y < size; ++y) {
    for (std::uint32_t x = 0; x < size; ++x) {
      const Vec4 colour = painter((Vec2(x, y) + 0.5F) / static_cast<float>(size));
      image.at(x, y) = glm::round(glm::clamp(colour, 0.0F, 1.0F) * 255.0F);
    }
  }
  return image;
}

Vec4 hex(std::uint32_t rgb) {
  return Vec4(rgb >> 16, rgb >> 8 & 255, rgb & 255, 255) / 255.0F;
}

Vec4 ashlar(const Vec2& uv) {
  const Brick block = brickAt(uv, {4, 8}, 0.5F);
  Vec4 stone = mix(hex(0xB89C78), hex(0xD8C4A0), block.shade);
  stone = shaded(shaded(stone, fractal(uv, 16, 1), 0.25F), block.inside.y, -0.08F);
  const float worn = block.margin - noise(uv, {48, 48}, 5) * 0.004F;
  return mix(hex(0x8A7860), stone, smoothstep(-0.001F, 0.005F, worn));
}

Vec4 limestone(const Vec2& uv) {
  return shaded(hex(0xDCD0B8), fractal(uv, 8, 11), 0.22F);
}

Vec4 floorTiles(const Vec2& uv) {
  const Brick tile = floorTileAt(uv);
  const Vec4 glaze =
      beyondInset(tile) < 0 ? hex(0x2C7C8C) : mix(hex(0xB86C48), hex(0xD49468), tile.shade);
  const float aboveGrout = std::min(1.0F, floorTileHeight(uv) * 2);
  return mix(hex(0xD0C0A4), shaded(glaze, fractal(uv, 8, 31), 0.2F), aboveGrout);
}

Vec4 floorTileNormals(const Vec2& uv) {
  const auto drop = [&](const Vec2& step) {
    return floorTileHeight(uv - step) - floorTileHeight(uv + step);
  };
  // Green points down the image, as Source expects.
  const Vec3 normal = glm::normalize(Vec3(drop({0.004F, 0}), drop({0, 0.004F}), 2));
  return {normal * 0.5F + 0.5F, 1};
}

Vec4 roofTiles(const Vec2& uv) {
  const Brick tile = brickAt(uv, {8, 4}, 0);
  const float barrel = std::sin(tile.inside.x * kTurn / 2);
  const Vec4 clay = shaded(mix(hex(0xA8482C), hex(0xCC7444), tile.shade), barrel, 0.6F);
  return shaded(clay, smoothstep(0.0F, 0.25F, tile.inside.y) * 0.5F, 0.7F);
}

Vec4 grass(const Vec2& uv) {
  const Vec4 turf = mix(hex(0x557C30), hex(0x8CA040), fractal(uv, 4, 41));
  return shaded(shaded(turf, noise(uv, {128, 96}, 45), 0.35F), noise(uv, {40, 40}, 46), 0.16F);
}

Vec4 cobbles(const Vec2& uv) {
  const Pebble pebble = pebbleAt(uv, 12, 51);
  const Vec4 stone =
      shaded(mix(hex(0xB0A088), hex(0xDCC8A4), pebble.shade), pebble.distance, -0.2F);
  return mix(hex(0x7C7054), stone, smoothstep(0.02F, 0.14F, pebble.margin));
}

Vec4 water(const Vec2& uv) {
  const Vec2 swirl(noise(uv, {6, 6}, 61), noise(uv, {6, 6}, 62));
  const float caustic = 1 - smoothstep(0.0F, 0.25F, pebbleAt(uv + swirl * 0.1F, 6, 63).margin);
  return mix(hex(0x2498B0), hex(0x90E0E0), caustic * 0.6F);
}

Vec4 sunMosaic(const Vec2& uv) {
  const Vec2 place = uv * 2.0F - 1.0F;
  const float radius = glm::length(place);
  const float ray = std::abs(glm::fract(std::atan2(place.y, place.x) / kTurn * 12) * 2 - 1);
  const auto within = [&](float edge) { return 1 - smoothstep(edge - 0.03F, edge, radius); };
  Vec4 colour = mix(hex(0xE8DCC0), hex(0x1C5088), within(0.88F));
  colour = mix(colour, hex(0xF0B030), within(0.38F + ray * 0.44F));
  colour = mix(mix(colour, hex(0xB85028), within(0.35F)), hex(0xF8D060), within(0.3F));
  return {Vec3(colour), within(0.98F)};
}

Painter plaster(std::uint32_t fresh, std::uint32_t weathered) {
  return [=](const Vec2& uv) {
    const float weathering = smoothstep(0.25F, 0.8F, fractal(uv, 4, 21));
    return shaded(mix(hex(fresh), hex(weathered), weathering), fractal(uv, 16, 25), 0.1F);
  };
}

Painter planks(std::uint32_t rgb) {
  return [rgb](const Vec2& uv) {
    const float board = uv.x * 4;
    const float gap = smoothstep(0.0F, 0.1F, std::min(glm::fract(board), 1 - glm::fract(board)));
    const Vec4 wood =
        shaded(hex(rgb), noise(uv, {32, 2}, 71) + random(static_cast<int>(board)), 0.16F);
    return shaded(wood, gap * 0.5F, 0.9F);
  };
}

Painter mottled(std::uint32_t rgb) {
  return [rgb](const Vec2& uv) { return shaded(hex(rgb), noise(uv, {8, 8}, 81), 0.12F); };
}

Painter foliage(std::uint32_t dark, std::uint32_t light, float bloom) {
  return [=](const Vec2& uv) {
    const Pebble leaf = pebbleAt(uv, 20, 91);
    const bool flower = leaf.shade * 0.4F + noise(uv, {6, 6}, 95) * 0.6F < bloom;
    const Vec4 colour = flower ? mix(hex(0xC82878), hex(0xFF80B8), glm::fract(leaf.shade * 7))
                               : mix(hex(dark), hex(light), leaf.shade);
    return shaded(colour, leaf.distance, -0.7F);
  };
}

}  // namespace bsp_to_glb::demo
