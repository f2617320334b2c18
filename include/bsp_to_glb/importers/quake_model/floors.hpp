#pragma once

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/game/rules.hpp"
#include "bsp_to_glb/geometry/box_tree.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

/// Finds what lies below a point, among a level's solid surfaces that face upwards. It is for
/// one thread.
class Floors {
 public:
  /// `level` must outlive this, and keep its surfaces as they are.
  Floors(const level::Level& level, const game::Rules& rules);

  /// Where the origin of a thing with this box comes to rest. It stays if no floor is near.
  Vec3 drop(const Vec3& origin, const Box& box) const;
  /// The linear light on the first lightmap of the world below `point`.
  std::optional<Vec3> lightBelow(const Vec3& point) const;

 private:
  struct Piece {
    const level::Surface* surface = nullptr;
    geometry::Triangle triangle{};
    std::array<Vec3, 3> corners{};  // in the world
    bool lightsModels = false;
  };
  struct Hit {
    const Piece* piece = nullptr;
    Vec3 weights{0};  // of its corners
    float height = 0;
  };

  static std::vector<Piece> findPieces(const level::Level& level, const game::Rules& rules);
  static std::vector<geometry::BoxTree::Item> boxesOf(const std::vector<Piece>& pieces);
  std::optional<Hit> firstBelow(const Vec3& point, float depth, bool mustLight) const;

  const level::Level& level_;
  std::vector<Piece> pieces_;
  geometry::BoxTree tree_;
  mutable std::map<std::size_t, lighting::LightGrid> grids_;  // by lightmap
  Budget tests_{"tests of entities against floors", limits::kFloorTests};
};

}  // namespace bsp_to_glb::importers
