#pragma once

#include <cmath>
#include <cstdint>
#include <string_view>

#include "bsp_to_glb/formats/quake/bsp.hpp"

namespace bsp_to_glb::importers {

/// What a texture's name, Quake II's surface flags and QSMAT say about a surface.
struct QuakeTraits {
  /// A tool's texture, such as clip, skip or trigger.
  bool invisible = false;
  /// The sky shows through it, so it is not drawn either.
  bool sky = false;
  bool liquid = false;
  /// It has holes, or an image with alpha.
  bool fence = false;
  bool blended = false;
  /// Quake II slides it along its own U.
  bool flows = false;
  float opacity = 1;

  bool drawn() const { return !invisible && !sky; }
  bool seeThrough() const { return fence || blended || opacity < 1; }
};

QuakeTraits traitsOfName(std::string_view name, std::uint32_t surfaceFlags, quake::Family family);

/// Whether GoldSrc draws a face of a liquid that belongs to an entity: only the top is.
/// `height` is that of the face above the entity's lowest point.
inline bool isLiquidTop(const Vec3& normal, float height) {
  return std::abs(normal.z) > 0.999F && height > 0;
}

}  // namespace bsp_to_glb::importers
