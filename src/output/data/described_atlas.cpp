#include <algorithm>
#include <map>

#include "bsp_to_glb/output/data/raw_atlas.hpp"

namespace bsp_to_glb::output {
namespace {

using importers::source::BspFaces;
using Described = AtlasDescription::Entry;

/// A position in thousandths of a unit.
using CornerKey = std::array<double, 3>;

CornerKey keyOf(const Vec3& position) {
  const DVec3 rounded = glm::floor(DVec3(position) * 1000.0 + 0.5);
  return {rounded.x, rounded.y, rounded.z};
}

bool takesPart(const BspFaces::Face& face) {
  constexpr std::uint32_t kUnlit = bsp::kSurfaceSky | bsp::kSurfaceNoDraw | bsp::kSurfaceNoLight;
  return face.owned() && face.lightOffset >= 0 && face.lightmapSize.x >= 0 &&
         face.lightmapSize.y >= 0 && face.styles[0] != bsp::kUnusedStyle &&
         (face.flags & kUnlit) == 0;
}

bool fits(const Described& entry, const BspFaces& faces, const BspFaces::Face& face) {
  const std::array<Vec4, 2> axes = faces.texInfo(face).lightmapAxes;
  const Vec4 difference = glm::abs(entry.axes[0] - axes[0]) + glm::abs(entry.axes[1] - axes[1]);
  if (!(glm::dot(difference, Vec4(1)) < 0.001F)) return false;
  for (std::int32_t k = 0; k < face.edgeCount; ++k) {
    const CornerKey corner = keyOf(faces.corner(face, k));
    const auto matches = [&](const Vec3& listed) { return keyOf(listed) == corner; };
    if (std::none_of(entry.corners.begin(), entry.corners.end(), matches)) return false;
  }
  return true;
}

}  // namespace

AtlasMapping matchDescribedAtlas(const BspFaces& faces, const AtlasDescription& description) {
  std::map<std::size_t, const Described*> lastWithIndex;
  std::map<CornerKey, std::vector<const Described*>> withCorner;
  for (const Described& entry : description.entries) {
    lastWithIndex[entry.face] = &entry;
    for (const Vec3& corner : entry.corners) withCorner[keyOf(corner)].push_back(&entry);
  }
  const auto find = [&](std::size_t index) -> const Described* {
    const BspFaces::Face& face = faces[index];
    const auto named = lastWithIndex.find(index);
    if (named != lastWithIndex.end() && fits(*named->second, faces, face)) return named->second;
    for (const Described* entry : withCorner[keyOf(faces.corner(face, 0))]) {
      if (fits(*entry, faces, face)) return entry;
    }
    return nullptr;
  };

  AtlasMapping mapping{description.size};
  mapping.faces.resize(faces.size());
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if (!takesPart(faces[index])) continue;
    const Described* entry = within("face", index, [&] { return find(index); });
    if (entry == nullptr) continue;
    mapping.faces[index] = {entry->corner, static_cast<std::int32_t>(mapping.projections.size())};
    mapping.projections.push_back({entry->axes, entry->mins});
  }
  return mapping;
}

}  // namespace bsp_to_glb::output
