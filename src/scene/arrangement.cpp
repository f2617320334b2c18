#include "bsp_to_glb/scene/arrangement.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/scene/framing.hpp"
#include "bsp_to_glb/scene/output_space.hpp"
#include "bsp_to_glb/scene/punctual_lights.hpp"

namespace bsp_to_glb::scene {
namespace {

/// Godot takes no more.
constexpr std::size_t kMaxPrimitivesPerMesh = 256;

/// Names one of the top-level nodes that hold all others. They are listed in this order.
struct GroupKey {
  bool hidden = false;
  bool lights = false;
  level::Group group = level::Group::World;

  auto operator<=>(const GroupKey&) const = default;
};

std::string_view roleOf(const GroupKey& key) {
  if (key.lights) return "lights";
  switch (key.group) {
    case level::Group::World:
      return "world";
    case level::Group::Entities:
      return "entities";
    case level::Group::Props:
      return "props";
    case level::Group::Details:
      return "details";
    case level::Group::Sky:
      return "sky";
    case level::Group::Skybox:
      return "skybox_3d";
    case level::Group::Points:
      return "points";
  }
  return {};
}

class Arranger {
 public:
  Arranger(Scene& scene, const PreparedLevel& prepared)
      : scene_(scene),
        prepared_(prepared),
        scale_(prepared.presentation.scale),
        framing_(frame(prepared)) {}

  void addNodes(std::vector<MergedRegion> regions, ModelMeshes models) {
    std::vector<std::vector<std::size_t>> modelMeshes(models.meshes.size());
    std::vector<bool> isInstance(prepared_.level.nodes.size());
    for (const PropGroup& group : models.groups) {
      for (const std::size_t index : group.nodes) isInstance[index] = true;
    }
    auto region = regions.begin();
    for (const std::size_t index : prepared_.nodes) {
      if (isInstance[index]) continue;
      const level::Node& node = prepared_.level.nodes[index];
      std::vector<std::size_t> meshes;
      for (; region != regions.end() && region->node == index; ++region) {
        addMeshes(node, node.name, std::move(region->primitives), meshes);
      }
      if (const std::optional<std::size_t> model = models.meshOfNode[index]) {
        std::vector<std::size_t>& shared = modelMeshes[*model];
        if (shared.empty())
          addMeshes(node, node.source.modelPath, std::move(models.meshes[*model]), shared);
        meshes.insert(meshes.end(), shared.begin(), shared.end());
      }
      const std::size_t added = addNode(node, meshes);
      if (const auto probe = models.probes.find(index); probe != models.probes.end())
        scene_.nodes[added].probe = probe->second;
    }
    for (PropGroup& group : models.groups) addInstances(std::move(group));
    scene_.instanceLights = std::move(models.instanceLights);
  }

  void addLight(const level::Light& source) {
    const std::optional<Light> light = toPunctualLight(source, prepared_.presentation);
    if (!light) return;
    const Vec3 forward = unitOr(source.direction, {0, 0, -1});
    const Vec3 left = unitOr(glm::cross(Vec3(0, 0, 1), forward), {0, 1, 0});
    const Transform pose{.axes = {forward, left, glm::cross(forward, left)},
                         .origin = source.origin};
    addToGroup(
        {.hidden = source.hidden, .lights = true},
        {.name = source.name, .transform = lookingAlong(pose), .light = scene_.lights.size()});
    scene_.lights.push_back(*light);
  }

  void addRoots() {
    scene_.roots = {{.name = "map"}};
    for (const auto& [key, node] : groups_) {
      if (key.hidden && scene_.roots.size() == 1) scene_.roots.push_back({.name = "hidden"});
      scene_.roots.back().nodes.push_back(node);
    }
  }

  void addCameras() {
    addCamera("camera", framing_.viewpoint);
    for (const level::Viewpoint& view : prepared_.level.viewpoints) {
      const bool isFirst =
          view.eye == framing_.viewpoint.eye && view.angles == framing_.viewpoint.angles;
      if (!isFirst) addCamera(view.name, view);
    }
  }

 private:
  void addCamera(const std::string& name, const level::Viewpoint& view) {
    // The game's 90 degrees across a 4:3 screen.
    constexpr float kVerticalFov = 1.287F;
    constexpr float kNear = 6;  // map units

    scene_.roots.front().nodes.push_back(
        add({.name = name,
             .transform = lookingAlong(Transform::fromAngles(view.eye, view.angles)),
             .source = view.source,
             .camera = scene_.cameras.size()}));
    scene_.cameras.push_back(
        {.verticalFov = kVerticalFov, .near = kNear * scale_, .far = framing_.span * scale_});
  }

  /// Source looks along +X with +Z up; glTF's cameras and lights look along -Z with +Y up.
  Transform lookingAlong(const Transform& pose) const {
    const auto& [forward, left, up] = pose.axes;
    return {.axes = {toGltfAxes(-left), toGltfAxes(up), toGltfAxes(-forward)},
            .origin = inOutputSpace(pose, scale_).origin};
  }

  std::size_t add(Node node) {
    scene_.nodes.push_back(std::move(node));
    return scene_.nodes.size() - 1;
  }

  std::size_t addToGroup(const GroupKey& key, Node node) {
    const auto [found, added] = groups_.try_emplace(key, scene_.nodes.size());
    if (added) {
      const bool distant = key.group == level::Group::Skybox;
      add({.name = fmt::format("{}{}", key.hidden ? "hidden_" : "", roleOf(key)),
           .transform =
               distant ? inOutputSpace(prepared_.level.skyboxTransform, scale_) : Transform(),
           .role = roleOf(key)});
    }
    const std::size_t index = add(std::move(node));
    scene_.nodes[found->second].children.push_back(index);
    return index;
  }

  void addMeshes(const level::Node& node, const std::string& name,
                 std::vector<Primitive> primitives, std::vector<std::size_t>& indices) {
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      if (i % kMaxPrimitivesPerMesh == 0) {
        indices.push_back(scene_.meshes.size());
        scene_.meshes.push_back({.name = name,
                                 .bspModel = node.source.bspModel,
                                 .seenFromEverywhere = node.group == level::Group::Skybox});
      }
      scene_.meshes.back().primitives.push_back(std::move(primitives[i]));
    }
  }

  void addInstances(PropGroup group) {
    const level::Node& first = prepared_.level.nodes[group.nodes.front()];
    const std::string& path = first.source.modelPath;
    std::vector<std::size_t> meshes;
    addMeshes(first, path, std::move(group.primitives), meshes);
    for (const std::size_t mesh : meshes) {
      addToGroup({.hidden = first.hidden, .group = first.group}, {.name = path,
                                                                  .source = {.modelPath = path},
                                                                  .mesh = mesh,
                                                                  .instances = group.instances});
    }
  }

  /// A glTF node holds one mesh, so several go on children of it.
  std::size_t addNode(const level::Node& node, const std::vector<std::size_t>& meshes) {
    const Transform transform =
        node.group == level::Group::Sky ? framing_.sky : node.placement.transform();
    const std::size_t index = addToGroup(
        {.hidden = node.hidden, .group = node.group},
        {.name = node.name, .transform = inOutputSpace(transform, scale_), .source = node.source});
    if (meshes.size() == 1) {
      scene_.nodes[index].mesh = meshes.front();
      return index;
    }
    for (std::size_t i = 0; i < meshes.size(); ++i) {
      const std::size_t child = add({.name = fmt::format("{}_{}", node.name, i),
                                     .source = {.bspModel = node.source.bspModel},
                                     .mesh = meshes[i]});
      scene_.nodes[index].children.push_back(child);
    }
    return index;
  }

  Scene& scene_;
  const PreparedLevel& prepared_;
  float scale_;
  Framing framing_;
  std::map<GroupKey, std::size_t> groups_;
};

}  // namespace

void arrange(Scene& scene, const PreparedLevel& prepared, std::vector<MergedRegion> regions,
             ModelMeshes models) {
  Arranger arranger(scene, prepared);
  arranger.addNodes(std::move(regions), std::move(models));
  if (prepared.presentation.lighting == level::Lighting::Dynamic) {
    for (const level::Light* light : prepared.lights) arranger.addLight(*light);
  }
  arranger.addRoots();
  arranger.addCameras();
}

}  // namespace bsp_to_glb::scene
