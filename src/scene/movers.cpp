#include "bsp_to_glb/scene/movers.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"
#include "bsp_to_glb/scene/clip_tracks.hpp"
#include "bsp_to_glb/scene/output_space.hpp"

namespace bsp_to_glb::scene {
namespace {

/// The way of an attachment while its model plays its clip.
level::Motion motionOfAttachment(const level::Level& level, const level::Node& node,
                                 const Attachment& attachment) {
  const Clip& clip = *node.model->clip;
  level::Motion motion{.action = "play", .loops = true, .startsItself = true};
  for (std::size_t frame = 0; frame < clip.poses.size(); ++frame) {
    // The last frame is the first again, even in a clip that was not made to loop.
    const Pose& pose = clip.poses[frame % (clip.poses.size() - 1)];
    const Transform world =
        node.placement.transform() *
        geometry::boneTransforms(level.models[node.model->model].bones, pose)[attachment.bone] *
        attachment.onBone;
    motion.waypoints.push_back({.time = static_cast<float>(frame) / frameRateOf(clip),
                                .placement = {.origin = world.origin, .angles = world.angles()}});
  }
  return motion;
}

class MoverLinker {
 public:
  MoverLinker(Scene& scene, const level::Level& level, float scale)
      : scene_(scene), level_(level), scale_(scale) {
    for (std::size_t index = 0; index < level.nodes.size(); ++index) {
      if (const std::optional<std::size_t> entity = level.nodes[index].source.entityIndex)
        firstNodeOf_.try_emplace(*entity, index);
    }
  }

  void linkGroup(std::size_t group) {
    group_ = group;
    anchors_.clear();
    std::vector<std::pair<std::size_t, Carrier>> carried;
    std::vector<std::size_t> still;
    for (const std::size_t child : std::exchange(scene_.nodes[group].children, {})) {
      const std::optional<Carrier> carrier = prepare(child);
      if (carrier) {
        carried.emplace_back(child, *carrier);
      } else {
        still.push_back(child);
      }
    }
    scene_.nodes[group].children = std::move(still);
    for (const auto& [child, carrier] : carried) {
      const std::size_t parent = anchorOf(carrier);
      scene_.nodes[parent].children.push_back(child);
    }
  }

  std::vector<Mover> take() && {
    std::vector<Mover> movers;
    for (auto& [carrier, mover] : movers_) movers.push_back(std::move(mover));
    return movers;
  }

 private:
  /// A node of the level that moves, or else one of the attachments of its model.
  struct Carrier {
    std::size_t node = 0;
    std::optional<std::size_t> attachment;

    auto operator<=>(const Carrier&) const = default;
  };

  std::optional<std::size_t> movingAttachment(const level::Node& node,
                                              std::string_view name) const {
    if (name.empty() || !node.model || node.model->clip == nullptr) return std::nullopt;
    const std::span<const Attachment> all = level_.models[node.model->model].attachments;
    const auto found = std::find_if(all.begin(), all.end(), [&](const Attachment& each) {
      return equalsNoCase(each.name, name);
    });
    return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
  }

  /// The nearest of its ancestors that moves.
  std::optional<Carrier> carrierAbove(std::size_t index) const {
    std::optional<Carrier> nearest;
    std::size_t depth = 0;
    for (const level::Node* node = &level_.nodes[index]; node->parent;
         node = &level_.nodes[*node->parent]) {
      if (++depth > limits::kParentDepth) return std::nullopt;
      const level::Node& parent = level_.nodes[*node->parent];
      const std::optional<std::size_t> attachment = movingAttachment(parent, node->attachment);
      if (!nearest && (attachment || !parent.motions.empty()))
        nearest = {.node = *node->parent, .attachment = attachment};
    }
    return nearest;
  }

  std::optional<Carrier> carrierAtOrAbove(std::size_t index) const {
    return level_.nodes[index].motions.empty() ? carrierAbove(index) : Carrier{.node = index};
  }

  std::optional<Carrier> parentOf(const Carrier& carrier) const {
    return carrier.attachment ? carrierAtOrAbove(carrier.node) : carrierAbove(carrier.node);
  }

  Placement restOf(const Carrier& carrier) {
    Placement rest = carrier.attachment
                         ? moverOf(carrier).motions.front().waypoints.front().placement
                         : level_.nodes[carrier.node].placement;
    rest.scale = Vec3(1);
    return rest;
  }

  Transform intoSpaceOf(const std::optional<Carrier>& carrier) {
    return carrier ? restOf(*carrier).transform().rigidInverse() : Transform();
  }

  Mover& moverOf(const Carrier& carrier) {
    const auto [found, isNew] = movers_.try_emplace(carrier);
    Mover& mover = found->second;
    if (!isNew) return mover;
    const level::Node& node = level_.nodes[carrier.node];
    mover = {.name = node.name,
             .entityIndex = node.source.entityIndex.value_or(0),
             .motions = node.motions};
    if (carrier.attachment) {
      const Attachment& attachment =
          level_.models[node.model->model].attachments[*carrier.attachment];
      mover.name += "_" + attachment.name;
      waypoints_.spend(node.model->clip->poses.size());
      mover.motions = {motionOfAttachment(level_, node, attachment)};
    }
    mover.toParent = intoSpaceOf(parentOf(carrier));
    return mover;
  }

  void place(std::size_t index, const Carrier& carrier, const Placement& rest) {
    Mover& mover = moverOf(carrier);
    mover.nodes.push_back(index);
    scene_.nodes[index].trs = toLocalTrs(mover.toParent, rest, scale_);
    scene_.nodes[index].transform = inOutputSpace(mover.toParent * rest.transform(), scale_);
    // A parent's scale does not reach its children.
    if (rest.scale == Vec3(1)) anchors_.try_emplace(carrier, index);
  }

  /// Puts a child of the group into the space of its carrier, which it returns.
  std::optional<Carrier> prepare(std::size_t index) {
    Node& node = scene_.nodes[index];
    const auto first = firstNodeOf_.find(node.source.entityIndex.value_or(SIZE_MAX));
    if (first == firstNodeOf_.end()) return std::nullopt;
    const std::optional<Carrier> carrier = carrierAtOrAbove(first->second);
    if (!carrier) return std::nullopt;
    // A collider belongs to its entity, but is not the entity's own node.
    if (carrier->node == first->second && node.source.entity != nullptr) {
      place(index, *carrier, level_.nodes[carrier->node].placement);
      return parentOf(*carrier);
    }
    node.transform = inOutputSpace(intoSpaceOf(carrier), scale_) * node.transform;
    return carrier;
  }

  std::size_t anchorOf(const Carrier& carrier) {
    if (const auto found = anchors_.find(carrier); found != anchors_.end()) return found->second;
    const std::optional<Carrier> above = parentOf(carrier);
    const std::size_t parent = above ? anchorOf(*above) : group_;
    const std::size_t index = scene_.nodes.size();
    const Mover& mover = moverOf(carrier);
    scene_.nodes.push_back({.name = mover.name + "_stand_in", .standsInFor = mover.entityIndex});
    scene_.nodes[parent].children.push_back(index);
    place(index, carrier, restOf(carrier));
    return index;
  }

  Scene& scene_;
  const level::Level& level_;
  float scale_;
  std::map<std::size_t, std::size_t> firstNodeOf_;  // by entity
  std::map<Carrier, Mover> movers_;
  Budget waypoints_{"waypoints of attachments", limits::kWaypoints};
  std::size_t group_ = 0;
  /// The node in that group from which each carrier's children hang.
  std::map<Carrier, std::size_t> anchors_;
};

}  // namespace

Trs toLocalTrs(const Transform& toParent, const Placement& placement, float scale) {
  const auto [axes, origin] = inOutputSpace(toParent * placement.unscaled(), scale);
  return {.translation = origin,
          .rotation = glm::normalize(glm::quat_cast(glm::mat3(axes[0], axes[1], axes[2]))),
          .scale = {placement.scale.x, placement.scale.z, placement.scale.y}};
}

std::vector<Mover> linkMovers(Scene& scene, const level::Level& level, float scale) {
  const auto moves = [](const level::Node& node) {
    return !node.motions.empty() || (node.model && node.model->clip != nullptr);
  };
  if (std::none_of(level.nodes.begin(), level.nodes.end(), moves)) return {};
  MoverLinker linker(scene, level, scale);
  for (const Root& root : scene.roots) {
    for (const std::size_t group : root.nodes) linker.linkGroup(group);
  }
  return std::move(linker).take();
}

}  // namespace bsp_to_glb::scene
