#include "bsp_to_glb/formats/quake/point_hull.hpp"

namespace bsp_to_glb::quake {

PointHull readPointHull(const Bsp& bsp) {
  constexpr std::size_t kNodesLump = 5;
  constexpr std::size_t kLeavesLump = 10;
  const auto lump = [&](std::size_t index, std::string_view name) {
    const ByteView file(name, bsp.file.bytes());
    const std::uint32_t size = file.u32(8 + 8 * index);
    return file.slice(size == 0 ? 0 : file.u32(4 + 8 * index), size);
  };
  const bool hasFloatBounds = bsp.file.text().starts_with("BSP2");
  const bool isWide = hasFloatBounds || bsp.file.text().starts_with("2PSB");
  PointHull hull;
  hull.planes = {bsp.planeLump, 20, [](ByteView r) { return Plane{r.vec3(0), r.f32(12)}; }};
  if (isWide) {
    hull.nodes = {lump(kNodesLump, "nodes"), hasFloatBounds ? 44U : 32U, [](ByteView r) {
                    return PointHull::Node{r.u32(0), {r.i32(4), r.i32(8)}};
                  }};
  } else {
    hull.nodes = {lump(kNodesLump, "nodes"), 24, [](ByteView r) {
                    return PointHull::Node{r.u32(0), {r.i16(4), r.i16(6)}};
                  }};
  }
  hull.leafContents = {lump(kLeavesLump, "leaves"),
                       hasFloatBounds ? 44U
                       : isWide       ? 32U
                                      : 28U,
                       [](ByteView r) { return r.i32(0); }};
  return hull;
}

}  // namespace bsp_to_glb::quake
