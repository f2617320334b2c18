#pragma once

#include <glm/ext/vector_uint4_sized.hpp>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/colour.hpp"

namespace bsp_to_glb {

/// 8-bit RGBA pixels, top row first.
struct Image {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Rgba8> pixels;

  Image() = default;
  /// Transparent black.
  Image(std::uint32_t columns, std::uint32_t rows)
      : width(columns), height(rows), pixels(std::size_t{columns} * rows) {}

  Rgba8& at(std::size_t x, std::size_t y) { return pixels[y * width + x]; }
  const Rgba8& at(std::size_t x, std::size_t y) const { return pixels[y * width + x]; }
  bool operator==(const Image&) const = default;
};

/// Linear RGBA, top row first. Every value is finite and at least 0.
struct HdrImage {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::vector<Vec4> pixels;
};

}  // namespace bsp_to_glb
