#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb {

/// What each byte is stored relative to. The values are PNG's filter types.
enum class PngFilter : std::uint8_t {
  None = 0,   // best for decoded DXT blocks, whose pixels repeat exactly
  Paeth = 4,  // best for smooth images
};

enum class PngChannels : std::uint8_t { Rgb = 3, Rgba = 4 };

/// An 8-bit PNG. Safe to call from several threads, each with its own filter.
Bytes encodePng(const Image& image, PngFilter filter, PngChannels channels = PngChannels::Rgba);

/// Paints the rows of an image from `firstRow` on into `rows`, which are transparent black.
using PaintRows = std::function<void(std::uint32_t firstRow, Image& rows)>;

/// An RGBA PNG of a smooth image, such as a lightmap, made in strips side by side.
/// Returns the file in pieces.
std::vector<Bytes> encodeSmoothPng(std::uint32_t width, std::uint32_t height,
                                   const PaintRows& paint, ThreadPool& pool);

}  // namespace bsp_to_glb
