#pragma once

#include <functional>

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image.hpp"

// Each painter gives the sRGB colour and the opacity, from 0 to 1, at a place in the unit square.
namespace bsp_to_glb::demo {

using Painter = std::function<Vec4(const Vec2& uv)>;

Image paint(std::uint32_t size, const Painter& painter);

/// An opaque colour from 0xRRGGBB.
Vec4 hex(std::uint32_t rgb);

Vec4 ashlar(const Vec2& uv);
Vec4 limestone(const Vec2& uv);
Vec4 floorTiles(const Vec2& uv);
Vec4 floorTileNormals(const Vec2& uv);
Vec4 roofTiles(const Vec2& uv);
Vec4 grass(const Vec2& uv);
Vec4 cobbles(const Vec2& uv);
Vec4 water(const Vec2& uv);
Vec4 sunMosaic(const Vec2& uv);
Painter plaster(std::uint32_t fresh, std::uint32_t weathered);
Painter planks(std::uint32_t rgb);
Painter mottled(std::uint32_t rgb);
/// `bloom` is the share of the leaves that are flowers.
Painter foliage(std::uint32_t dark, std::uint32_t light, float bloom = 0);

}  // namespace bsp_to_glb::demo
