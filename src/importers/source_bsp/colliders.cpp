#include "bsp_to_glb/importers/source_bsp/colliders.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/importers/editor/brush_models.hpp"
#include "bsp_to_glb/importers/source_bsp/model_brushes.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr std::uint32_t kStopsPlayers = bsp::kContentsSolid | bsp::kContentsWindow |
                                        bsp::kContentsGrate | bsp::kContentsMoveable |
                                        bsp::kContentsPlayerClip;

/// Bevels only touch the brush; they are there for sweeping boxes. The high byte is another flag.
bool isBevel(const bsp::BrushSide& side) {
  return (side.bevel & 0xFF) != 0;
}

geometry::Hull compiledHull(const bsp::Map& map, const bsp::Brush& brush) {
  const Table<bsp::TypedPlane> planes = bsp::planes(map);
  std::vector<HalfSpace> sides;
  for (const bsp::BrushSide& side : bsp::brushSides(map).slice(brush.firstSide, brush.sideCount)) {
    const Plane plane = planes[side.plane];
    if (!isBevel(side) && isFinite(Vec4(plane.normal, plane.distance))) {
      sides.push_back({plane.normal, plane.distance});
    }
  }
  return geometry::buildHull(sides);
}

/// Nothing for a brush that does nothing to players, such as a clip for monsters.
std::optional<level::Contents> contentsOf(std::uint32_t bits) {
  if ((bits & bsp::kContentsLadder) != 0) return level::Contents::Ladder;
  if ((bits & (bsp::kContentsWater | bsp::kContentsSlime)) != 0) return level::Contents::Water;
  return (bits & kStopsPlayers) != 0 ? std::optional(level::Contents::Solid) : std::nullopt;
}

level::Look lookOf(const bsp::Map& map, const bsp::Brush& brush) {
  const Table<bsp::TexInfo> texInfos = bsp::texInfos(map);
  bool isDrawn = false;
  bool hasSky = false;
  for (const bsp::BrushSide& side : bsp::brushSides(map).slice(brush.firstSide, brush.sideCount)) {
    if (isBevel(side) || static_cast<std::size_t>(side.texInfo) >= texInfos.size()) continue;
    isDrawn = isDrawn || (texInfos[side.texInfo].flags & bsp::kSurfaceHidden) == 0;
    hasSky = hasSky || (texInfos[side.texInfo].flags & bsp::kSurfaceAnySky) != 0;
  }
  if (hasSky && !isDrawn) return level::Look::Sky;
  // Detail seals nothing.
  if ((brush.contents & bsp::kContentsSolid) != 0 &&
      (isDrawn || (brush.contents & bsp::kContentsDetail) == 0))
    return level::Look::Opaque;
  if (!isDrawn || (brush.contents & bsp::kContentsPlayerClip) != 0) return level::Look::Unseen;
  return (brush.contents & bsp::kContentsGrate) != 0 ? level::Look::Bars : level::Look::Glass;
}

/// The `$surfaceprop` of each of a map's materials, which says what steps sound like.
class SurfaceProps {
 public:
  explicit SurfaceProps(const SourceMap& source) : map_(source.lumps()) {
    if (!source.context().options.collision) return;
    for (const std::string& name : bsp::materialNames(map_)) {
      const vmt::Material* material = source.resolver().material(name);
      ofMaterial_.push_back(material != nullptr ? toLower(material->parameters.text("$surfaceprop"))
                                                : "");
    }
  }

  std::string ofMaterial(std::size_t index) const {
    return index < ofMaterial_.size() ? ofMaterial_[index] : "";
  }

  /// That of its side which faces up the most.
  std::string ofBrush(const bsp::Brush& brush) const {
    const Table<bsp::TypedPlane> planes = bsp::planes(map_);
    const Table<bsp::TexInfo> texInfos = bsp::texInfos(map_);
    float highest = -1;
    std::size_t material = SIZE_MAX;
    for (const bsp::BrushSide& side :
         bsp::brushSides(map_).slice(brush.firstSide, brush.sideCount)) {
      const float up = planes[side.plane].normal.z;
      if (isBevel(side) || up <= highest ||
          static_cast<std::size_t>(side.texInfo) >= texInfos.size())
        continue;
      highest = up;
      material = texInfos[side.texInfo].texData;
    }
    return ofMaterial(material);
  }

 private:
  const bsp::Map& map_;
  std::vector<std::string> ofMaterial_;
};

void addBrushColliders(const SourceMap& source, const SurfaceProps& surfaces,
                       std::vector<level::Collider>& colliders) {
  const bsp::Map& map = source.lumps();
  const game::Rules& rules = source.rules();
  const Table<bsp::Brush> brushes = bsp::brushes(map);
  const auto brushesOfModel = findModelBrushes(map, LeafTree(map));
  std::vector<std::size_t> sideCounts;
  for (const bsp::Brush& brush : brushes) sideCounts.push_back(std::max(brush.sideCount, 0));
  geometry::requireFewSides(sideCounts);

  std::vector<bool> taken(brushes.size());
  for (std::size_t index = 0; index < brushesOfModel.size(); ++index) {
    const bsp::PlacedModel& model = map.placedModels()[index];
    if (index != 0 && model.entity == nullptr) continue;
    const std::optional<game::BrushRole> role =
        index == 0 ? game::BrushRole{.isSolid = true}
                   : rules.roleOf(*model.entity, source.context().options.collision);
    if (!role) continue;
    const auto [isSolid, volume, isLatent] = *role;
    const Transform transform =
        index != 0 ? rules.placement(*model.entity).transform() : Transform();
    for (const std::uint32_t brush : brushesOfModel[index]) {
      const std::optional<level::Contents> contents =
          volume ? volume : contentsOf(brushes[brush].contents);
      if (!contents || taken[brush]) continue;
      taken[brush] = true;
      const geometry::Hull hull = compiledHull(map, brushes[brush]);
      if (sideCounts[brush] > limits::kBrushSides && !hull.fault.empty()) {
        map.warnings().add(kBadBrushes, fmt::format("brush {} ({})", brush, hull.fault));
      }
      level::Collider collider = level::hullCollider(fmt::format("brush_{}", brush), hull);
      collider.move(transform);
      collider.contents = *contents;
      collider.look = lookOf(map, brushes[brush]);
      collider.stopsPlayers = isSolid && (brushes[brush].contents & kStopsPlayers) != 0;
      collider.entityIndex = model.entityIndex;
      collider.isLatent = isLatent;
      collider.surface = surfaces.ofBrush(brushes[brush]);
      colliders.push_back(std::move(collider));
    }
  }
}

}  // namespace

std::vector<level::Collider> findColliders(const SourceMap& source) {
  const BspFaces& faces = source.faces();
  const SurfaceProps surfaces(source);
  std::vector<level::Collider> colliders;
  addBrushColliders(source, surfaces, colliders);
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if (faces[index].model != 0 || faces[index].triangulation != Triangulation::Displacement ||
        !faces.dispInfo(faces[index]).stopsPlayers())
      continue;
    colliders.push_back(
        level::surfaceCollider(fmt::format("displacement_{}", index), faces.triangulate(index)));
    colliders.back().surface = surfaces.ofMaterial(faces[index].material);
    colliders.back().entityIndex = faces.map().placedModels().front().entityIndex;
  }
  return colliders;
}

}  // namespace bsp_to_glb::importers::source
