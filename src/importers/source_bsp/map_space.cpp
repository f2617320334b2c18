#include "bsp_to_glb/importers/source_bsp/map_space.hpp"

#include <utility>

#include "bsp_to_glb/game/player_start.hpp"
#include "bsp_to_glb/game/source_rules.hpp"

namespace bsp_to_glb::importers::source {
namespace {

bool isOpen(const bsp::Leaf& leaf) {
  return (leaf.contents & bsp::kContentsSolid) == 0;
}

}  // namespace

MapSpace::MapSpace(const BspFaces& faces, bool hdr) : faces_(faces), hdr_(hdr), tree_(faces.map()) {
  findSkybox();
}

void MapSpace::findSkybox() {
  const EntityList& entities = faces_.map().entities();
  const Entity* camera = game::findSkyCamera(entities);
  if (camera == nullptr) return;
  const bsp::Leaf& home = tree_.leaves()[tree_.leafAt(camera->vector("origin"))];
  constexpr float kAboveFeet = 32;  // clear of the floor, and below any ceiling
  // A map that leaked, or whose skybox is open to the rest, has it in the players' own area.
  const std::optional<level::Viewpoint> start = game::findPlayerStart(entities, kAboveFeet);
  if (!isOpen(home) || (start && tree_.leaves()[tree_.leafAt(start->eye)].area == home.area))
    return;

  for (const std::uint32_t index : tree_.leavesUnder(tree_.worldRoot())) {
    const bsp::Leaf& leaf = tree_.leaves()[index];
    Box& bounds = leaf.area == home.area ? skyboxBounds_ : mapBounds_;
    if (isOpen(leaf)) bounds.add(leaf.bounds);
  }
  if (mapBounds_.empty()) return;
  skyboxArea_ = home.area;
  skyboxTransform_ = game::skyboxTransformOf(*camera);
}

bool MapSpace::inSkybox(const Box& bounds) const {
  const Box reach = bounds.grown(1);
  if (!skyboxArea_ || bounds.empty() || !reach.touches(skyboxBounds_)) return false;
  std::ptrdiff_t votes = 0;
  for (const std::uint32_t index : tree_.leavesTouching(reach)) {
    const bsp::Leaf& leaf = tree_.leaves()[index];
    if (isOpen(leaf)) votes += leaf.area == skyboxArea_ ? 1 : -1;
  }
  return votes >= 0;
}

const geometry::RayCaster& MapSpace::walls() const {
  return walls_.get([&] {
    constexpr std::uint32_t kLetsLightThrough = bsp::kSurfaceTranslucent | bsp::kSurfaceWarp |
                                                bsp::kSurfaceTrigger | bsp::kSurfaceHint |
                                                bsp::kSurfaceSkip;
    std::vector<geometry::RayCaster::Target> targets;
    FaceMesh mesh;
    for (std::size_t index = 0; index < faces_.size(); ++index) {
      const BspFaces::Face& face = faces_[index];
      if (face.model != 0 || (face.flags & kLetsLightThrough) != 0) continue;
      faces_.triangulate(index, mesh);
      for (const geometry::Triangle& triangle : mesh.triangles) {
        targets.push_back({cornersOf(mesh, triangle), (face.flags & bsp::kSurfaceAnySky) != 0});
      }
    }
    return geometry::RayCaster(std::move(targets));
  });
}

float MapSpace::shareBeforeWall(const Vec3& from, const Vec3& to) const {
  // A lamp often stands right on its ceiling.
  const Vec3 clear = from + unitOr(to - from, Vec3(0));
  const geometry::RayCaster::Target* wall = walls().firstHit(clear, to);
  if (wall == nullptr) return 1;
  return static_cast<float>(geometry::crossing(wall->corners, from, to - from).value_or(1));
}

lighting::LightProbe MapSpace::probe(std::span<const Vec3> places) const {
  return prober_.get([&] { return LightProber(faces_.map(), hdr_, tree_, walls()); }).probe(places);
}

/// A map may float in a box of sky, and then the skybox's ground is meant to be seen around it.
bool MapSpace::isOverTheMap(const geometry::BspTree::Piece& piece, const Transform& toWorld) const {
  const bsp::Leaf& leaf = tree_.leaves()[piece.leaf];
  if (!isOpen(leaf) || leaf.area == skyboxArea_) return false;
  Vec3 sum(0);
  for (const geometry::Vertex& vertex : piece.polygon) sum += vertex.position;
  const Vec3 centre = toWorld.point(sum / static_cast<float>(piece.polygon.size()));
  const auto* below = walls().firstHit(centre, {centre.x, centre.y, mapBounds_.min.z - 1});
  return below != nullptr && !below->isSky;
}

void MapSpace::trimSkybox(geometry::Mesh& mesh) const {
  // Raised a little, so that ground level with the map's own goes too, and does not flicker.
  Transform toWorld = skyboxTransform_;
  toWorld.origin.z += 2;
  if (!toWorld.bounds(mesh.bounds()).touches(mapBounds_)) return;
  const std::vector<geometry::Triangle> whole = std::exchange(mesh.triangles, {});
  for (const geometry::Triangle& triangle : whole) {
    auto pieces = tree_.cutIntoLeaves(polygonOf(mesh, triangle), toWorld);
    if (std::erase_if(pieces, [&](const auto& piece) { return isOverTheMap(piece, toWorld); }) ==
        0) {
      mesh.triangles.push_back(triangle);
      continue;
    }
    for (const geometry::BspTree::Piece& piece : pieces) append(mesh, piece.polygon);
  }
}

}  // namespace bsp_to_glb::importers::source
