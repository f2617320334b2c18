#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/geometry/brush.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::level {

/// What a shape does to a player who touches it. Only a solid one, and a ladder in some games,
/// stops him.
enum class Contents : std::uint8_t { Solid, Ladder, Water, Trigger };

/// What a brush is to the eye.
enum class Look : std::uint8_t { Opaque, Glass, Bars, Water, Lava, Sky, Unseen };
constexpr std::size_t kLookCount = 7;

/// A shape that players collide with, or that the game acts on them in.
struct Collider {
  /// Unique within a map.
  std::string name;
  /// Otherwise it is an open surface.
  bool convex = true;
  /// In the world's axes and units.
  std::vector<Vec3> positions;
  std::vector<geometry::Triangle> triangles;
  std::optional<std::size_t> entityIndex;
  std::optional<std::size_t> staticProp;
  Contents contents = Contents::Solid;
  Look look = Look::Opaque;
  /// Whether it is known that the level's surfaces show all of it that can be seen.
  bool hasOnlyDrawnSides = false;
  bool stopsPlayers = true;
  /// Whether it does so only once its entity has been switched on or spawned.
  bool isLatent = false;
  bool isOfProp = false;
  /// What steps on it sound like, such as "wood". Empty for the game's default.
  std::string surface;

  void move(const Transform& transform) {
    for (Vec3& position : positions) position = transform.point(position);
  }
};

Collider hullCollider(std::string name, const geometry::Hull& hull);
Collider surfaceCollider(std::string name, const geometry::Mesh& mesh);
Collider boxCollider(std::string name, const Box& box);

/// Replaces the plain solid shapes of these entities with one surface, "world", which comes first.
void joinColliders(std::vector<Collider>& colliders, const std::set<std::size_t>& entities);

}  // namespace bsp_to_glb::level
