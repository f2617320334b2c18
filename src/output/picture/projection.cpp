#include "bsp_to_glb/output/picture/projection.hpp"

#include <glm/gtc/matrix_access.hpp>

#include "bsp_to_glb/output/coordinates.hpp"

namespace bsp_to_glb::output {
namespace {

/// Half the side of the sky's cube.
constexpr float kSkyDistance = 1e8F;

/// From the world to the four numbers of a projected corner.
glm::dmat4 projectionOf(const Camera& camera) {
  const double focal = camera.focalLength * kSamplesOnSide;
  const auto along = [&](const DVec3& axis) {
    return glm::dvec4(axis, -glm::dot(axis, DVec3(camera.eye)));
  };
  const glm::dvec4 one(0, 0, 0, 1);
  if (camera.plan != nullptr) {
    return glm::transpose(glm::dmat4(along({1, 0, 0}) * focal - one * 0.5,
                                     along({0, -1, 0}) * focal - one * 0.5, one,
                                     glm::dvec4(0, 0, 1, 0)));
  }
  const auto [forward, left, up] = Transform::fromAngles({}, camera.angles).axes;
  const DVec2 centre = DVec2(camera.size) * (kSamplesOnSide / 2.0) - 0.5;
  return glm::transpose(glm::dmat4(along(forward) * centre.x - along(left) * focal,
                                   along(forward) * centre.y - along(up) * focal, along(forward),
                                   one));
}

class Projector {
 public:
  Projector(const Stage& stage, const Camera& camera)
      : stage_(stage),
        camera_(camera),
        projection_(projectionOf(camera)),
        last_(Vec2(camera.size) * static_cast<float>(kSamplesOnSide) - 1.0F),
        near_(camera.plan != nullptr ? 0.5F : camera.near) {}

  void add(std::size_t index, std::vector<ProjectedTriangle>& found) {
    const Piece& piece = stage_.pieces()[index];
    if (camera_.plan != nullptr && (piece.isBackdrop() || piece.material == nullptr)) return;
    glm::dmat4 toView = projection_;
    if (piece.group == level::Group::Skybox)
      toView *= glm::dmat4(matrixOf(stage_.level().skyboxTransform));
    if (piece.group == level::Group::Sky)
      toView *= glm::dmat4(matrixOf(Transform::fromAngles(camera_.eye, {}, Vec3(kSkyDistance))));
    if (isOutOfView(piece.bounds, toView)) return;
    toView *= glm::dmat4(matrixOf(piece.transform));
    points_.resize(piece.vertexCount());
    for (std::size_t i = 0; i < points_.size(); ++i)
      points_[i] = toView * glm::dvec4(piece.position(i), 1);
    const bool hasBack = piece.material != nullptr && piece.material->base.pbr.doubleSided;
    for (std::uint32_t i = 0; i < piece.triangleCount(); ++i) {
      const auto [a, b, c] = piece.triangle(i);
      const std::array corners{points_[a], points_[b], points_[c]};
      const std::optional<glm::u16vec2> rows = rowsOf(corners);
      if (!rows) continue;
      const double side =
          glm::dot(DVec3(corners[0]), glm::cross(DVec3(corners[1]), DVec3(corners[2])));
      if (side < 0 || (hasBack && side > 0))
        found.push_back({corners, static_cast<std::uint32_t>(index), i, *rows});
    }
  }

 private:
  bool isOutOfView(const Box& box, const glm::dmat4& toView) const {
    const glm::dvec4 x = glm::row(toView, 0);
    const glm::dvec4 y = glm::row(toView, 1);
    const glm::dvec4 w = glm::row(toView, 2);
    for (const glm::dvec4& plane :
         {x + w, y + w, w * (last_.x + 1.0) - x, w * (last_.y + 1.0) - y}) {
      const double furthest = glm::dot(DVec3(plane), DVec3(box.centre())) + plane.w +
                              glm::dot(glm::abs(DVec3(plane)), DVec3(box.size())) / 2;
      if (furthest < 0) return true;
    }
    return false;
  }

  /// Nothing if the box around the part before the camera holds no sample.
  std::optional<glm::u16vec2> rowsOf(const std::array<Vec4, 3>& corners) const {
    Vec2 low(INFINITY);
    Vec2 high(-INFINITY);
    const auto add = [&](const Vec2& point) {
      low = glm::min(low, point);
      high = glm::max(high, point);
    };
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec4& from = corners[i];
      const Vec4& to = corners[i == 2 ? 0 : i + 1];
      if (from.z >= near_) add(Vec2(from) / from.z);
      if ((from.z < near_) != (to.z < near_))
        add(glm::mix(Vec2(from), Vec2(to), (near_ - from.z) / (to.z - from.z)) / near_);
    }
    const bool isInView = high.x >= 0 && high.y >= 0 && low.x <= last_.x && low.y <= last_.y;
    if (!isInView) return std::nullopt;
    constexpr float kSlack = 0.01F;
    const glm::ivec2 first(glm::max(low, Vec2(0)) + (1 - kSlack));
    const glm::ivec2 last(glm::min(high, last_) + kSlack);
    if (first.x > last.x || first.y > last.y) return std::nullopt;
    return glm::u16vec2(first.y, last.y);
  }

  const Stage& stage_;
  const Camera& camera_;
  glm::dmat4 projection_;
  Vec2 last_;
  float near_;
  std::vector<Vec4> points_;
};

}  // namespace

std::vector<std::vector<ProjectedTriangle>> project(const Stage& stage, const Camera& camera,
                                                    ThreadPool& pool) {
  constexpr std::size_t kPiecesInRun = 128;
  const std::size_t count = stage.pieces().size();
  std::vector<std::vector<ProjectedTriangle>> runs((count + kPiecesInRun - 1) / kPiecesInRun);
  pool.forEach(runs.size(), [&](std::size_t run) {
    Projector projector(stage, camera);
    for (std::size_t i = run * kPiecesInRun; i < std::min(count, (run + 1) * kPiecesInRun); ++i)
      projector.add(i, runs[run]);
  });
  return runs;
}

}  // namespace bsp_to_glb::output
