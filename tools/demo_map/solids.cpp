#include "solids.hpp"

#include <algorithm>

namespace bsp_to_glb::demo {
namespace {

void addSide(Solid& solid, std::vector<Vec3> corners, const Vec3& inside) {
  Vec3 normal = glm::normalize(glm::cross(corners[2] - corners[0], corners[1] - corners[0]));
  if (glm::dot(normal, inside - corners[0]) > 0) {
    std::reverse(corners.begin(), corners.end());
    normal = -normal;
  }
  solid.planes.push_back({normal, glm::dot(normal, corners[0])});
  solid.sides.push_back(std::move(corners));
}

/// Tries points all over a four-cornered side, its rim included.
bool isExposed(const test::MapBuilder& map, const std::vector<Solid>& solids,
               const std::vector<Vec3>& side, const Vec3& normal) {
  constexpr int kSteps = 12;
  for (int row = 0; row <= kSteps; ++row) {
    for (int column = 0; column <= kSteps; ++column) {
      const Vec2 at = 0.01F + Vec2(column, row) * (0.98F / kSteps);
      const Vec3 point =
          glm::mix(glm::mix(side[0], side[1], at.x), glm::mix(side.back(), side[2], at.x), at.y);
      if (isOpen(map, solids, point + normal * 0.25F)) return true;
    }
  }
  return false;
}

/// On a slope, the texture's rows stay level and it is not stretched.
test::MapSurface surfaceOf(const Solid& solid, const Vec3& normal) {
  test::MapSurface surface = solid.surface;
  if (std::abs(normal.z) < 0.01F || std::abs(normal.z) > 0.99F) return surface;
  const Vec3 level = glm::normalize(glm::cross(Vec3(0, 0, 1), normal));
  surface.textureAxes = {Vec4(level / surface.texelSize, 0),
                         Vec4(glm::cross(level, normal) / surface.texelSize, 0)};
  return surface;
}

}  // namespace

Solid Solid::between(const std::vector<Vec3>& from, const std::vector<Vec3>& to,
                     test::MapSurface surface) {
  Solid solid{.surface = std::move(surface)};
  Vec3 inside(0);
  for (std::size_t k = 0; k < from.size(); ++k) {
    solid.bounds.add(from[k]);
    solid.bounds.add(to[k]);
    inside += (from[k] + to[k]) / static_cast<float>(2 * from.size());
  }
  addSide(solid, from, inside);
  addSide(solid, to, inside);
  for (std::size_t k = 0; k < from.size(); ++k) {
    const std::size_t next = (k + 1) % from.size();
    addSide(solid, {from[k], from[next], to[next], to[k]}, inside);
  }
  return solid;
}

Solid Solid::box(const Vec3& a, const Vec3& b, test::MapSurface surface) {
  const auto level = [&](float z) {
    return std::vector<Vec3>{{a.x, a.y, z}, {a.x, b.y, z}, {b.x, b.y, z}, {b.x, a.y, z}};
  };
  return between(level(a.z), level(b.z), std::move(surface));
}

bool Solid::contains(const Vec3& point) const {
  return bounds.touches({point, point}) &&
         std::all_of(planes.begin(), planes.end(),
                     [&](const Plane& plane) { return plane.heightOf(point) < 0.01F; });
}

bool isOpen(const test::MapBuilder& map, const std::vector<Solid>& solids, const Vec3& point) {
  const auto inCell = [&](const test::MapCell& cell) {
    return cell.bounds.touches({point, point});
  };
  const auto inSolid = [&](const Solid& solid) { return solid.contains(point); };
  return std::any_of(map.cells.begin(), map.cells.end(), inCell) &&
         std::none_of(solids.begin(), solids.end(), inSolid);
}

void addSolids(test::MapBuilder& map, const std::vector<Solid>& solids) {
  for (const Solid& solid : solids) {
    test::MapBrush brush{.bounds = solid.bounds};
    for (std::size_t k = 0; k < solid.sides.size(); ++k) {
      const Vec3& normal = solid.planes[k].normal;
      const Vec3 weight = glm::abs(normal);
      if (std::max({weight.x, weight.y, weight.z}) < 0.9999F) brush.cuts.push_back(solid.planes[k]);
      if (isExposed(map, solids, solid.sides[k], normal)) {
        map.addPolygon(solid.sides[k], surfaceOf(solid, normal));
      }
    }
    map.addBrush(std::move(brush), solid.surface);
  }
}

}  // namespace bsp_to_glb::demo
