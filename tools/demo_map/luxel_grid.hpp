#pragma once

#include "light_transport.hpp"

namespace bsp_to_glb::demo {

/// Light at every `step`th luxel of a face.
class LuxelGrid {
 public:
  LuxelGrid() = default;
  LuxelGrid(const Level& level, const test::MapFace& face, int step);

  /// One for each point, just off the surface. A point that is inside a wall has none.
  const std::vector<std::optional<Receiver>>& receivers() const { return receivers_; }
  /// Asks for the light at each receiver, and fills the other points in from their neighbours,
  /// so that no darkness creeps out from under walls.
  void fill(const std::function<Vec3(const Receiver&)>& lightAt);
  void blur();
  bool isDark() const;

  Vec3 at(const Vec2& luxel) const;

 private:
  /// The weighted mean of the known points around one, itself included.
  std::optional<Vec3> meanAround(int index, const std::vector<bool>& known) const;

  int step_ = 1;
  glm::ivec2 size_{0};
  std::vector<std::optional<Receiver>> receivers_;
  std::vector<Vec3> light_;
};

}  // namespace bsp_to_glb::demo
