#include "bsp_to_glb/output/picture/best_view.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/output/picture/perspective.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr glm::ivec2 kRoughSize(20, 12);
constexpr float kRoughPixels = kRoughSize.x * kRoughSize.y;
constexpr float kSight = 32'768;

/// Judges views by a few rays each. A good one has contrast, many materials, depth and light, and
/// has no wall close before it and no face that is seen from behind.
class ViewJudge {
 public:
  explicit ViewJudge(const SurfaceShader& shader) : shader_(shader), caster_(gatherTargets()) {}

  float scoreOf(const level::Viewpoint& viewpoint) const {
    const auto [forward, left, up] = Transform::fromAngles({}, viewpoint.angles).axes;
    std::array<std::array<Spot, kRoughSize.x>, kRoughSize.y> spots;
    std::map<const level::Material*, float> materials;
    float contrast = 0;
    float depth = 0;
    float brightness = 0;
    float close = 0;
    float open = 0;
    float faulty = 0;
    for (int y = 0; y < kRoughSize.y; ++y) {
      for (int x = 0; x < kRoughSize.x; ++x) {
        const Vec2 slope =
            (Vec2(x, y) + 0.5F - Vec2(kRoughSize) / 2.0F) * (2 * kMapHalfHeight / kRoughSize.y);
        const Spot& spot = spots[y][x] =
            look(viewpoint.eye, glm::normalize(forward - left * slope.x - up * slope.y));
        if (x > 0) contrast += differenceOf(spot, spots[y][x - 1]);
        if (y > 0) contrast += differenceOf(spot, spots[y - 1][x]);
        faulty += spot.isFromBehind ? 1 : 0;
        open += spot.material == nullptr ? 1 : 0;
        if (spot.material == nullptr) continue;
        ++materials[spot.material];
        close += saturate(1 - spot.distance / 160);
        depth += saturate(std::log2(spot.distance / 96) / 3);
        brightness += saturate(brightestChannel(spot.colour) / 0.3F);
      }
    }
    const float solid = std::max(kRoughPixels - open, 1.0F);
    float sameness = 0;
    for (const auto& [material, count] : materials) sameness += count * count;
    const float variety = 1.4F - sameness / (solid * solid);
    // Some sky is welcome, and more is emptiness.
    const float filled = 1 + 0.25F * saturate(8 * open / kRoughPixels) -
                         1.1F * saturate((open / kRoughPixels - 0.3F) / 0.7F);
    return (0.01F + contrast / kRoughPixels) * variety * filled * (0.15F + depth / solid) *
           (0.1F + brightness / solid) * std::exp(-(6 * close + 20 * faulty) / kRoughPixels);
  }

 private:
  struct Spot {
    /// Null for the sky.
    const level::Material* material = nullptr;
    float distance = kSight;
    /// Nearly as the eye sees it.
    Vec3 colour{0.5F};
    Vec3 normal{0};
    bool isFromBehind = false;
  };

  static float differenceOf(const Spot& a, const Spot& b) {
    const float step = std::abs(a.distance - b.distance) / (a.distance + b.distance + 1);
    return saturate(4 * glm::distance(a.colour, b.colour)) + 0.3F * saturate(4 * step) +
           0.3F * saturate(glm::distance(a.normal, b.normal));
  }

  /// Of the props it takes the largest, as the tree takes time to build.
  geometry::RayCaster gatherTargets() {
    constexpr std::size_t kMostPropTriangles = 100'000;
    std::vector<const Piece*> pieces;
    for (const Piece& piece : shader_.stage().pieces()) {
      if (!piece.isBackdrop() && !piece.isDecal() && piece.group != level::Group::Details &&
          piece.alphaMode() != level::AlphaMode::Blend)
        pieces.push_back(&piece);
    }
    const auto bulkOf = [](const Piece* piece) {
      return glm::length(piece->bounds.size()) /
             std::sqrt(static_cast<float>(piece->triangleCount()));
    };
    std::stable_sort(pieces.begin(), pieces.end(),
                     [&](const Piece* a, const Piece* b) { return bulkOf(a) > bulkOf(b); });
    std::vector<geometry::RayCaster::Target> targets;
    std::size_t ofProps = 0;
    for (const Piece* piece : pieces) {
      if (piece->mesh != nullptr) {
        ofProps += piece->triangleCount();
        if (ofProps > kMostPropTriangles) continue;
      }
      for (std::size_t i = 0; i < piece->triangleCount(); ++i) {
        targets.push_back({piece->corners(i), piece->material == nullptr});
        owners_.emplace_back(piece, i);
      }
    }
    return geometry::RayCaster(std::move(targets));
  }

  Spot look(const Vec3& eye, const Vec3& direction) const {
    const auto hit = caster_.cast(eye, direction * kSight);
    if (!hit || caster_[hit->target].isSky) return {.isFromBehind = hit && hit->isFromBehind};
    const auto [piece, triangle] = owners_[hit->target];
    const Facet facet(*piece, triangle);
    const ShadedPoint shaded = shader_.shade(
        facet,
        {.weights = {1 - hit->weights.x - hit->weights.y, hit->weights}, .right = Vec3(INFINITY)});
    return {.material = piece->material,
            .distance = hit->fraction * kSight,
            .colour = glm::sqrt(saturate(shaded.colour())),
            .normal = facet.vertices[0].normal,
            .isFromBehind = hit->isFromBehind && !piece->material->base.pbr.doubleSided};
  }

  const SurfaceShader& shader_;
  std::vector<std::pair<const Piece*, std::size_t>> owners_;
  geometry::RayCaster caster_;
};

/// At eye height and well above it, over floors spread through the map.
std::vector<level::Viewpoint> viewsOverFloors(const game::Reach& reach) {
  constexpr std::size_t kPlaces = 72;
  constexpr int kDirections = 5;
  std::vector<std::size_t> floors;
  for (std::size_t i = 0; i < reach.access.size(); ++i) {
    if (reach.access[i] >= game::Access::ByLeaps && reach.field[i].ceiling - reach.tops[i] > 80)
      floors.push_back(i);
  }
  std::vector<level::Viewpoint> views;
  for (std::size_t place = 0; place < std::min(kPlaces, floors.size()); ++place) {
    // Multiples of the golden ratio spread evenly, and fall into step with no grid.
    const double share = glm::fract(0.5 + 0.618033988749895 * static_cast<double>(place));
    const auto index = floors[static_cast<std::size_t>(share * static_cast<double>(floors.size()))];
    const float floor = reach.tops[index];
    const float height =
        place % 3 == 0 ? 64
                       : std::clamp(0.6F * (reach.field[index].ceiling - floor), 64.0F, 256.0F);
    const Vec3 eye(reach.field.grid().centreOf(reach.field[index].column), floor + height);
    for (int turn = 0; turn < kDirections; ++turn) {
      const auto yaw = static_cast<float>((turn * 360 / kDirections + 37 * place) % 360);
      views.push_back({.eye = eye, .angles = {std::round((height - 40) / 12), yaw, 0}});
    }
  }
  return views;
}

}  // namespace

level::Viewpoint chooseBestView(const SurfaceShader& shader, const game::Reach& reach,
                                ThreadPool& pool) {
  // A mapper has chosen his cameras with care, and a view from outside shows a map's bare back.
  constexpr float kCameraBonus = 1.25F;
  constexpr float kOutsideShare = 0.2F;
  const Stage& stage = shader.stage();
  std::vector<level::Viewpoint> views = stage.level().viewpoints;
  std::vector<float> scores(views.size(), kCameraBonus);
  for (const level::Viewpoint& view : viewsOverFloors(reach)) views.push_back(view);
  scores.resize(views.size(), 1);
  for (const float yaw : {45.0F, 135.0F, 225.0F, 315.0F}) {
    const Vec3 angles(35, yaw, 0);
    const float distance = 0.6F * glm::length(stage.bounds().size());
    views.push_back(
        {.eye = stage.bounds().centre() - forwardOf(angles) * distance, .angles = angles});
  }
  scores.resize(views.size(), kOutsideShare);
  const ViewJudge judge(shader);
  pool.forEach(views.size(), 8, [&](std::size_t i) { scores[i] *= judge.scoreOf(views[i]); });
  return views[std::max_element(scores.begin(), scores.end()) - scores.begin()];
}

}  // namespace bsp_to_glb::output
