#include "luxel_grid.hpp"

#include <algorithm>

namespace bsp_to_glb::demo {
namespace {

constexpr float kLift = 0.4F;

Receiver onTerrain(const test::MapFace& face, const Vec2& luxel) {
  const Vec3 position = face.luxelPosition(luxel);
  const auto drop = [&](const Vec2& step) {
    return groundHeight(Vec2(position) - step) - groundHeight(Vec2(position) + step);
  };
  return {position + Vec3(0, 0, kLift), glm::normalize(Vec3(drop({8, 0}), drop({0, 8}), 16))};
}

/// A lightmap is a rectangle, so on a narrow face all of its points may lie beside the face, and
/// inside something else. Such a point moves onto the face's nearest edge.
Vec3 nearestOnRim(const test::MapFace& face, const Vec3& point) {
  Vec3 centre(0);
  for (const Vec3& corner : face.corners)
    centre += corner / static_cast<float>(face.corners.size());
  Vec3 nearest = centre;
  for (std::size_t k = 0; k < face.corners.size(); ++k) {
    const Vec3& from = face.corners[k];
    const Vec3 edge = face.corners[(k + 1) % face.corners.size()] - from;
    const Vec3 foot =
        from + edge * glm::clamp(glm::dot(point - from, edge) / glm::dot(edge, edge), 0.0F, 1.0F);
    if (glm::distance(foot, point) < glm::distance(nearest, point)) nearest = foot;
  }
  return nearest + unitOr(centre - nearest, Vec3(0)) * 0.5F;
}

bool isBeside(const test::MapFace& face, const Vec3& point) {
  for (std::size_t k = 0; k < face.corners.size(); ++k) {
    const Vec3 edge = face.corners[(k + 1) % face.corners.size()] - face.corners[k];
    if (glm::dot(glm::cross(face.plane.normal, edge), point - face.corners[k]) >= 0) return true;
  }
  return false;
}

std::optional<Receiver> receiverAt(const Level& level, const test::MapFace& face,
                                   const Vec2& luxel) {
  Receiver receiver{face.luxelPosition(luxel), face.plane.normal};
  if (face.displacement) {
    receiver = onTerrain(face, luxel);
  } else {
    const Vec3 lift = face.plane.normal * kLift;
    const Vec3 point = receiver.position;
    if (isOpen(level.map, level.solids, point + lift))
      return Receiver{point + lift, receiver.normal};
    receiver.position = (isBeside(face, point) ? nearestOnRim(face, point) : point) + lift;
  }
  return isOpen(level.map, level.solids, receiver.position) ? std::optional(receiver)
                                                            : std::nullopt;
}

}  // namespace

LuxelGrid::LuxelGrid(const Level& level, const test::MapFace& face, int step)
    : step_(step), size_((face.lightmapSize + step - 1) / step + 1), light_(size_.x * size_.y) {
  for (int t = 0; t < size_.y; ++t) {
    for (int s = 0; s < size_.x; ++s)
      receivers_.push_back(receiverAt(level, face, glm::ivec2(s, t) * step));
  }
}

std::optional<Vec3> LuxelGrid::meanAround(int index, const std::vector<bool>& known) const {
  const glm::ivec2 centre(index % size_.x, index / size_.x);
  Vec4 sum(0);
  for (int k = 0; k < 9; ++k) {
    const glm::ivec2 point =
        glm::clamp(centre + glm::ivec2(k % 3 - 1, k / 3 - 1), glm::ivec2(0), size_ - 1);
    const int other = point.y * size_.x + point.x;
    const float weight = k == 4 ? 4.0F : k % 2 == 1 ? 2.0F : 1.0F;
    if (known[other]) sum += Vec4(light_[other], 1) * weight;
  }
  return sum.w > 0 ? std::optional(Vec3(sum) / sum.w) : std::nullopt;
}

void LuxelGrid::fill(const std::function<Vec3(const Receiver&)>& lightAt) {
  std::vector<bool> known(light_.size());
  for (std::size_t index = 0; index < light_.size(); ++index) {
    known[index] = receivers_[index].has_value();
    if (known[index]) light_[index] = lightAt(*receivers_[index]);
  }
  for (std::vector<bool> before; before != known;) {
    before = known;
    for (int index = 0; index < size_.x * size_.y; ++index) {
      const std::optional<Vec3> mean = before[index] ? std::nullopt : meanAround(index, before);
      if (!mean) continue;
      light_[index] = *mean;
      known[index] = true;
    }
  }
}

void LuxelGrid::blur() {
  const std::vector<bool> all(light_.size(), true);
  std::vector<Vec3> blurred(light_.size());
  for (int index = 0; index < size_.x * size_.y; ++index) blurred[index] = *meanAround(index, all);
  light_ = std::move(blurred);
}

bool LuxelGrid::isDark() const {
  return std::all_of(light_.begin(), light_.end(),
                     [](const Vec3& light) { return light == Vec3(0); });
}

Vec3 LuxelGrid::at(const Vec2& luxel) const {
  const Vec2 place = glm::clamp(luxel / static_cast<float>(step_), Vec2(0), Vec2(size_ - 1));
  const glm::ivec2 low(place);
  const glm::ivec2 high = glm::min(low + 1, size_ - 1);
  const Vec2 weight = place - Vec2(low);
  const auto row = [&](int t) {
    return glm::mix(light_[t * size_.x + low.x], light_[t * size_.x + high.x], weight.x);
  };
  return glm::mix(row(low.y), row(high.y), weight.y);
}

}  // namespace bsp_to_glb::demo
