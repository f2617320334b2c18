#include "bsp_to_glb/importers/sky_cube.hpp"

namespace bsp_to_glb::importers {
namespace {

/// A side of the cube, as seen from inside.
struct SkySide {
  Vec3 centre;
  Vec3 right;
  Vec3 down;
};
const std::array<SkySide, 6> kSkySides{{{{1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                        {{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
                                        {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
                                        {{0, -1, 0}, {-1, 0, 0}, {0, 0, -1}},
                                        {{0, 0, 1}, {0, -1, 0}, {1, 0, 0}},
                                        {{0, 0, -1}, {0, -1, 0}, {-1, 0, 0}}}};

}  // namespace

geometry::Mesh meshSkySide(std::size_t index, std::uint32_t cells) {
  const SkySide& side = kSkySides[index];
  geometry::Mesh mesh;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const Vec2 uv = Vec2(column, row) / static_cast<float>(cells);
      const Vec3 position = side.centre + side.right * (2 * uv.x - 1) + side.down * (2 * uv.y - 1);
      mesh.vertices.push_back({position, -side.centre, uv});
      if (row == cells || column == cells) continue;
      const std::uint32_t here = row * (cells + 1) + column;
      const std::uint32_t below = here + cells + 1;
      mesh.triangles.push_back({here, below, below + 1});
      mesh.triangles.push_back({here, below + 1, here + 1});
    }
  }
  return mesh;
}

}  // namespace bsp_to_glb::importers
