#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "bsp_to_glb/core/float4.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::geometry {

using Corners = std::array<Vec3, 3>;

inline Corners cornersOf(const Mesh& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]].position, mesh.vertices[triangle[1]].position,
          mesh.vertices[triangle[2]].position};
}

/// The fraction of `along` at which the segment from `from` crosses a triangle, from either side.
std::optional<double> crossing(const Corners& triangle, const DVec3& from, const DVec3& along);

/// Finds the first of many triangles along a segment, from either side. It tests four boxes or four
/// triangles at a time. Any thread may ask.
class RayCaster {
 public:
  struct Target {
    Corners corners;
    bool isSky;
  };
  struct Hit {
    std::uint32_t target = 0;
    float fraction = 1;
    /// Of the second and the third corner.
    Vec2 weights{0};
    bool isFromBehind = false;
  };

  explicit RayCaster(std::vector<Target> targets);

  const Target& operator[](std::size_t index) const { return targets_[index]; }

  std::optional<Hit> cast(const Vec3& from, const Vec3& along) const;
  bool isBlocked(const Vec3& from, const Vec3& along) const;
  /// Null if the way is clear.
  const Target* firstHit(const Vec3& from, const Vec3& to) const;

 private:
  using Vectors = std::array<Float4, 3>;
  struct Node {
    /// The least corners of its children's boxes, and the greatest.
    std::array<Vectors, 2> bounds;
    /// Another node, or the complement of a leaf's index.
    std::array<std::int32_t, 4> children;
  };
  struct Leaf {
    Vectors corners;
    Vectors firstEdges;
    Vectors secondEdges;
    std::array<std::uint32_t, 4> targets;
  };
  struct Item;
  struct Ray;

  std::int32_t addNode(std::span<Item> items, int depth);
  std::int32_t addLeaf(std::span<const Item> items);
  static bool crossLeaf(const Leaf& leaf, const Ray& ray, Hit& nearest);
  template <bool StopsAtAny>
  bool search(const Vec3& from, const Vec3& along, Hit& nearest) const;

  std::vector<Target> targets_;
  std::vector<Node> nodes_;
  std::vector<Leaf> leaves_;
};

}  // namespace bsp_to_glb::geometry
