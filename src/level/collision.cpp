#include "bsp_to_glb/level/collision.hpp"

#include <map>

namespace bsp_to_glb::level {

void addBrushBodies(Collision& collision, const std::vector<Collider>& colliders,
                    const std::set<std::size_t>& entitiesOfWorld) {
  std::map<std::optional<std::size_t>, std::size_t> shapeOfEntity;
  for (const Collider& collider : colliders) {
    if (collider.isOfProp) continue;
    std::optional<std::size_t> owner = collider.entityIndex;
    if (owner && entitiesOfWorld.contains(*owner)) owner.reset();
    const auto [found, isNew] = shapeOfEntity.try_emplace(owner, collision.shapes.size());
    if (isNew) {
      collision.bodies.push_back({.shape = found->second, .entityIndex = owner});
      collision.shapes.emplace_back();
    }
    collision.shapes[found->second].push_back(collider);
  }
}

}  // namespace bsp_to_glb::level
