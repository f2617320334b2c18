#pragma once

#include <cstdint>
#include <numbers>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::demo {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

inline Vec2 onCircle(float turns) {
  return {std::cos(turns * kTurn), std::sin(turns * kTurn)};
}

/// From 0 up to 1, and always the same for the same arguments.
inline float random(int a, int b = 0, int c = 0) {
  std::uint32_t bits = a * 0x9E3779B1U + b * 0x85EBCA77U + c * 0xC2B2AE3DU + 0x27D4EB2FU;
  for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
  return static_cast<float>((bits ^ bits >> 13) & 0xFFFFFF) / 0x1000000;
}

inline glm::ivec2 wrapped(const glm::ivec2& cell, const glm::ivec2& cells) {
  return (cell % cells + cells) % cells;
}

/// Smooth noise from 0 to 1 with `cells` bumps across the unit square, where it repeats.
inline float noise(const Vec2& uv, const glm::ivec2& cells, int seed) {
  const Vec2 place = uv * Vec2(cells);
  const auto at = [&](int x, int y) {
    const glm::ivec2 cell = wrapped(glm::ivec2(glm::floor(place)) + glm::ivec2(x, y), cells);
    return random(cell.x, cell.y, seed);
  };
  const Vec2 weight = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
  return glm::mix(glm::mix(at(0, 0), at(1, 0), weight.x), glm::mix(at(0, 1), at(1, 1), weight.x),
                  weight.y);
}

/// Four octaves of `noise`.
inline float fractal(const Vec2& uv, int cells, int seed) {
  float sum = 0;
  for (int octave = 0; octave < 4; ++octave) {
    sum += noise(uv, glm::ivec2(cells << octave), seed + octave) * static_cast<float>(8 >> octave);
  }
  return sum / 15;
}

/// The nearest of a set of scattered points that repeats with the unit square.
struct Pebble {
  float shade = 0;     // random, and the same all over one pebble
  float distance = 9;  // to its centre, in cells
  float margin = 9;    // to its edge, roughly
};

inline Pebble pebbleAt(const Vec2& uv, int cells, int seed) {
  const Vec2 place = uv * static_cast<float>(cells);
  Pebble nearest;
  float second = nearest.distance;
  for (int k = 0; k < 9; ++k) {
    const glm::ivec2 cell = glm::ivec2(glm::floor(place)) + glm::ivec2(k % 3 - 1, k / 3 - 1);
    const glm::ivec2 id = wrapped(cell, glm::ivec2(cells));
    const Vec2 jitter(random(id.x, id.y, seed), random(id.x, id.y, seed + 1));
    const float distance = glm::distance(place, Vec2(cell) + 0.15F + jitter * 0.7F);
    second = std::min(second, std::max(distance, nearest.distance));
    if (distance < nearest.distance) nearest = {random(id.x, id.y, seed + 2), distance};
  }
  nearest.margin = second - nearest.distance;
  return nearest;
}

}  // namespace bsp_to_glb::demo
