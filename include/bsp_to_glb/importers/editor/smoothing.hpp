#pragma once

#include <map>
#include <span>
#include <vector>

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/geometry/brush.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::importers {

/// Hammer's smoothing groups. Sides that share a group share their normals where their corners
/// meet.
class SmoothingGroups {
 public:
  /// Call it for every brush before `apply`. Only brushes of one `model` meet.
  void add(std::size_t model, const geometry::Hull& hull, std::span<const editor::Side> sides);
  /// Sets the normals of `vertices`, which lie anywhere on side `index` of the hull.
  void apply(std::size_t model, const geometry::Hull& hull, std::uint32_t index,
             const editor::Side& side, std::span<geometry::Vertex> vertices) const;

 private:
  struct Member {
    Vec3 normal;
    std::uint32_t groups;
  };

  Vec3 normalAt(std::size_t model, const Vec3& corner, const editor::Side& side) const;

  std::map<std::pair<std::size_t, geometry::WeldKey>, std::vector<Member>> corners_;
};

}  // namespace bsp_to_glb::importers
