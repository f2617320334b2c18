#include "bsp_to_glb/geometry/projector.hpp"

#include <algorithm>
#include <numbers>

namespace bsp_to_glb::geometry {
namespace {

/// In square units: less is a sliver along an edge, or a surface seen edge on.
constexpr double kLeastArea = 1e-4;

double signedArea(const std::vector<DVec2>& loop) {
  double twice = 0;
  for (std::size_t k = 1; k + 1 < loop.size(); ++k) {
    twice += cross(loop[k] - loop[0], loop[k + 1] - loop[0]);
  }
  return twice / 2;
}

std::vector<std::vector<DVec2>> splitConvex(const std::array<DVec2, 4>& corners) {
  std::vector<DVec2> loop(corners.begin(), corners.end());
  if (signedArea(loop) < 0) std::reverse(loop.begin(), loop.end());
  std::vector<std::vector<DVec2>> parts{loop};
  for (std::size_t k = 0; k < 4; ++k) {
    const auto at = [&](std::size_t step) { return loop[(k + step) % 4]; };
    const bool reflex = cross(at(0) - at(3), at(1) - at(0)) < 0;
    if (reflex) parts = {{at(0), at(1), at(2)}, {at(0), at(2), at(3)}};
  }
  std::erase_if(parts, [](const auto& part) { return !(signedArea(part) > kLeastArea); });
  return parts;
}

/// A concave quad's bilinear map folds over, so each of its triangles is textured on its own.
DVec2 fractionInTriangle(const std::vector<DVec2>& triangle, const std::array<DVec2, 4>& quad,
                         const DVec2& point) {
  const std::array fractions{DVec2(0, 0), DVec2(0, 1), DVec2(1, 1), DVec2(1, 0)};
  DVec2 sum(0);
  for (std::size_t k = 0; k < 3; ++k) {
    const auto corner = std::find(quad.begin(), quad.end(), triangle[k]) - quad.begin();
    sum += fractions[corner] * cross(triangle[(k + 1) % 3] - point, triangle[(k + 2) % 3] - point);
  }
  return sum / (2 * signedArea(triangle));
}

}  // namespace

Basis uprightBasis(const Vec3& normal) {
  if (std::abs(normal.z) > std::numbers::sqrt2 / 2) {
    const Vec3 v = unitOr(glm::cross(Vec3(1, 0, 0), normal), Vec3(0));
    return {.u = unitOr(glm::cross(normal, v), Vec3(0)), .v = v, .normal = normal};
  }
  const Vec3 u = unitOr(glm::cross(normal, Vec3(0, 0, -1)), Vec3(0));
  return {.u = u, .v = unitOr(glm::cross(u, normal), Vec3(0)), .normal = normal};
}

Projector::Projector(const Vec3& origin, const Basis& basis, const std::array<Vec2, 4>& corners,
                     const Vec2& uRange, const Vec2& vRange)
    : origin_(origin), uRange_(uRange), vRange_(vRange) {
  std::copy(corners.begin(), corners.end(), corners_.begin());
  const DVec3 u = basis.u;
  const DVec3 v = basis.v;
  const DVec3 normal = basis.normal;
  // Editors do not keep the basis square, so invert it.
  const double volume = glm::dot(u, glm::cross(v, normal));
  if (std::abs(volume) < 1e-9) return;
  toQuadPlane_ = {glm::cross(v, normal) / volume, glm::cross(normal, u) / volume};
  convexParts_ = splitConvex(corners_);
}

DVec2 Projector::onQuadPlane(const Vec3& position) const {
  const DVec3 offset = DVec3(position) - origin_;
  return {glm::dot(toQuadPlane_[0], offset), glm::dot(toQuadPlane_[1], offset)};
}

/// Inverts the quad's bilinear map by Newton's method, which needs one step on a parallelogram.
Vec2 Projector::uvAt(const DVec2& point) const {
  const auto& [c00, c01, c11, c10] = corners_;
  DVec2 at(0.5);
  for (int step = 0; step < 12; ++step) {
    const DVec2 alongU = glm::mix(c10 - c00, c11 - c01, at.y);
    const DVec2 alongV = glm::mix(c01 - c00, c11 - c10, at.x);
    const DVec2 miss = point - (glm::mix(c00, c01, at.y) + alongU * at.x);
    const double determinant = cross(alongU, alongV);
    if (glm::dot(miss, miss) < 1e-14 || std::abs(determinant) < 1e-12) break;
    at = glm::clamp(at + DVec2(cross(miss, alongV), cross(alongU, miss)) / determinant, 0.0, 1.0);
  }
  return glm::mix(DVec2(uRange_[0], vRange_[0]), DVec2(uRange_[1], vRange_[1]), at);
}

bool Projector::misses(const Box& box) const {
  const DVec2 centre = onQuadPlane(box.centre());
  for (int axis = 0; axis < 2; ++axis) {
    const double reach = glm::dot(glm::abs(toQuadPlane_[axis]), DVec3(box.size()) / 2.0);
    const auto [least, most] =
        std::minmax({corners_[0][axis], corners_[1][axis], corners_[2][axis], corners_[3][axis]});
    if (centre[axis] + reach < least || centre[axis] - reach > most) return true;
  }
  return false;
}

std::vector<Polygon> Projector::project(const Polygon& surface) const {
  std::vector<Polygon> pieces;
  for (const std::vector<DVec2>& part : convexParts_) {
    Polygon piece = surface;
    for (std::size_t k = 0; k < part.size(); ++k) {
      const DVec2 edge = part[(k + 1) % part.size()] - part[k];
      piece = clip(piece, [&](const Vertex& vertex) {
        return cross(edge, onQuadPlane(vertex.position) - part[k]);
      });
    }
    std::vector<DVec2> outline;
    for (Vertex& vertex : piece) {
      outline.push_back(onQuadPlane(vertex.position));
      vertex.uv = part.size() == 4
                      ? uvAt(outline.back())
                      : glm::mix(Vec2(uRange_[0], vRange_[0]), Vec2(uRange_[1], vRange_[1]),
                                 Vec2(fractionInTriangle(part, corners_, outline.back())));
    }
    if (std::abs(signedArea(outline)) > kLeastArea) pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace bsp_to_glb::geometry
