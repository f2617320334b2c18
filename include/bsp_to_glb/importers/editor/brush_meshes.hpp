#pragma once

#include <optional>

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/geometry/brush.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"

namespace bsp_to_glb::importers {

/// A side's texture axes, in repeats.
class TextureMapping {
 public:
  TextureMapping(const editor::Side& side, const DVec2& textureSize);
  Vec2 at(const DVec3& point) const;

 private:
  editor::TextureAxes axes_;
};

/// Adds a convex polygon as a fan.
void appendWinding(geometry::Mesh& mesh, std::span<const DVec3> winding, const DVec3& normal,
                   const TextureMapping& mapping);

/// Nothing unless the face has four corners.
std::optional<geometry::Mesh> meshDisplacement(const editor::Displacement& displacement,
                                               std::span<const DVec3> face, const DVec3& normal,
                                               const TextureMapping& mapping);

/// Each direction is cut as finely as its curvature needs.
geometry::Mesh meshPatch(const editor::Patch& patch);

}  // namespace bsp_to_glb::importers
