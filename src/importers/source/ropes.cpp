#include "bsp_to_glb/importers/source/ropes.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr std::uint32_t kSegments = 12;
constexpr std::uint32_t kRopeSides = 4;

bool isRope(const Entity& entity) {
  return entity.isA("move_rope") || entity.isA("keyframe_rope");
}

const Entity* nextInChain(const Entity& rope, const game::EntityIndex& entities) {
  const std::span<const Entity* const> named = entities.named(rope.text("NextKey"));
  const auto found =
      std::find_if(named.begin(), named.end(), [](const Entity* each) { return isRope(*each); });
  return found == named.end() ? nullptr : *found;
}

/// How far the middle hangs below the straight line: a parabola of depth d over a span s is about
/// s + 8 d^2 / 3 s long. The game takes 100 off the slack, and its springs give some back.
float sagOf(float span, float slack) {
  constexpr float kLeastSag = 0.02F;
  const float spare = std::clamp(slack - 100, 0.0F, 1e5F);
  return std::max(std::sqrt(3 * span * spare / 8), kLeastSag * span);
}

geometry::Mesh tube(const Vec3& from, const Vec3& to, float sag, float radius) {
  constexpr float kUnitsPerRepeat = 64;
  const Vec3 across = unitOr(glm::cross(to - from, Vec3(0, 0, 1)), {1, 0, 0});
  geometry::Mesh mesh;
  for (std::uint32_t ring = 0; ring <= kSegments; ++ring) {
    const float t = static_cast<float>(ring) / kSegments;
    const Vec3 centre = glm::mix(from, to, t) - Vec3(0, 0, 4 * sag * t * (1 - t));
    const Vec3 along = to - from - Vec3(0, 0, 4 * sag * (1 - 2 * t));
    const Vec3 up = unitOr(glm::cross(across, along), {0, 0, 1});
    const float v = t * glm::distance(from, to) / kUnitsPerRepeat;
    // The texture is a ribbon's, from edge to edge: it runs over the front and again over the back.
    for (const auto& [normal, u] :
         {std::pair(up, 0.1F), {across, 0.5F}, {-up, 0.9F}, {-across, 0.5F}}) {
      mesh.vertices.push_back({centre + normal * radius, normal, {u, v}});
    }
  }
  for (std::uint32_t a = 0; a < kSegments * kRopeSides; ++a) {
    const std::uint32_t b = a / kRopeSides * kRopeSides + (a + 1) % kRopeSides;
    mesh.triangles.push_back({a, b, b + kRopeSides});
    mesh.triangles.push_back({a, b + kRopeSides, a + kRopeSides});
  }
  return mesh;
}

}  // namespace

std::vector<Rope> hangRopes(const game::Rules& rules, MaterialImporter& materials) {
  const EntityList& entities = rules.entities().all();
  requireAtMost(std::count_if(entities.begin(), entities.end(), isRope), limits::kRopes, "ropes");

  std::vector<Rope> ropes;
  for (const Entity& entity : entities) {
    const Entity* next = isRope(entity) ? nextInChain(entity, rules.entities()) : nullptr;
    if (next == nullptr) continue;
    const Vec3 from = entity.vector("origin");
    const Vec3 to = next->vector("origin");
    const float span = glm::distance(from, to);
    if (span <= 1 || span >= 1e6F) continue;
    const std::string_view name = entity.text("RopeMaterial");
    const auto material =
        materials.find({.material = name.empty() ? "cable/cable" : name, .usage = Usage::Rope});
    if (!material) continue;
    const float radius = std::clamp(entity.number("Width", 2), 0.1F, 64.0F) / 2;
    ropes.push_back({.node = rules.nodeOf(entity, level::Group::Details),
                     .material = *material,
                     .mesh = tube(from, to, sagOf(span, entity.number("Slack", 25)), radius)});
    ropes.back().node.placement = {};
  }
  return ropes;
}

}  // namespace bsp_to_glb::importers::source
