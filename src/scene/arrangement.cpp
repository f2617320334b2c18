#include "bsp_to_glb/scene/arrangement.hpp"

#include <numbers>

#include <fmt/core.h>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/scene/framing.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
/// Godot takes no more.
constexpr std::size_t kMaxPrimitivesPerMesh = 256;
/// The first six are those of `Role`.
constexpr std::array<std::string_view, 7> kGroupNames{"world", "entities",  "props", "details",
                                                      "sky",   "skybox_3d", "lights"};
constexpr std::size_t kLightsGroup = 6;

class Arranger {
 public:
  Arranger(Scene& scene, const Level& level, const Presentation& presentation)
      : scene_(scene), level_(level), presentation_(presentation), framing_(frame(level)) {}

  void addParts(std::vector<MergedRegion> regions, ModelMeshes models) {
    std::vector<std::vector<std::size_t>> modelMeshes(models.meshes.size());
    auto region = regions.begin();
    for (std::size_t index = 0; index < level_.parts.size(); ++index) {
      const Part& part = level_.parts[index];
      std::vector<std::size_t> meshes;
      for (; region != regions.end() && region->part == index; ++region) {
        addMeshes(part, part.name, std::move(region->primitives), meshes);
      }
      if (const std::optional<std::size_t> model = models.meshOfPart[index]) {
        std::vector<std::size_t>& shared = modelMeshes[*model];
        if (shared.empty())
          addMeshes(part, part.source.modelPath, std::move(models.meshes[*model]), shared);
        meshes.insert(meshes.end(), shared.begin(), shared.end());
      }
      addPartNode(part, meshes);
    }
  }

  void addLight(const LevelLight& source) {
    const float strength = brightestChannel(source.brightness);
    // Viewers light a surface by intensity / (pi d^2), and a sun by intensity / pi.
    const float distance = source.kind == Light::Kind::Directional
                               ? 1
                               : LevelLight::kReferenceDistance * presentation_.scale;
    Light light{source.kind, saturate(source.brightness / strength),
                strength * presentation_.exposure * kPi * distance * distance};
    if (!(light.intensity > 0) || !std::isfinite(light.intensity)) return;
    if (source.range > 0.01F && source.kind != Light::Kind::Directional) {
      light.range = *source.range * presentation_.scale;
    }
    light.outerCone = std::clamp(source.outerCone, 0.02F, kPi / 2 - 1e-4F);
    light.innerCone = std::clamp(source.innerCone, 0.0F, light.outerCone - 0.01F);

    const Vec3 forward = unitOr(source.direction, {0, 0, -1});
    const Vec3 left = unitOr(glm::cross(Vec3(0, 0, 1), forward), {0, 1, 0});
    const Transform pose{{forward, left, glm::cross(forward, left)}, source.origin};
    addToGroup(source.hidden, kLightsGroup,
               {source.name, lookingAlong(pose), {}, {}, {}, scene_.lights.size()});
    scene_.lights.push_back(light);
  }

  void finish() {
    scene_.layers = {{"map"}};
    for (const auto& [key, node] : groups_) {
      const bool hidden = key.first;
      if (hidden && scene_.layers.size() == 1) scene_.layers.push_back({"hidden"});
      scene_.layers.back().nodes.push_back(node);
    }
    // The game's 90 degrees across a 4:3 screen.
    constexpr float kVerticalFov = 1.287F;
    constexpr float kNear = 6;
    const Viewpoint& view = framing_.viewpoint;
    scene_.cameras.push_back(
        {kVerticalFov, kNear * presentation_.scale, framing_.span * presentation_.scale});
    scene_.layers.front().nodes.push_back(
        add({"camera",
             lookingAlong(Transform::fromAngles(view.eye, view.angles)),
             view.source,
             {},
             0}));
  }

 private:
  Transform converted(const Transform& transform) const {
    Transform result = toGltfAxes(transform);
    result.origin *= presentation_.scale;
    return result;
  }

  /// Source looks along +X with +Z up; glTF's cameras and lights look along -Z with +Y up.
  Transform lookingAlong(const Transform& pose) const {
    const auto& [forward, left, up] = pose.axes;
    return {{toGltfAxes(-left), toGltfAxes(up), toGltfAxes(-forward)}, converted(pose).origin};
  }

  std::size_t add(Node node) {
    scene_.nodes.push_back(std::move(node));
    return scene_.nodes.size() - 1;
  }

  std::size_t addToGroup(bool hidden, std::size_t group, Node node) {
    const auto [found, added] = groups_.try_emplace({hidden, group}, scene_.nodes.size());
    if (added) {
      const std::string_view name = kGroupNames[group];
      const bool distant = group == static_cast<std::size_t>(Role::Skybox);
      add({fmt::format("{}{}", hidden ? "hidden_" : "", name),
           distant ? converted(level_.skyboxTransform) : Transform(),
           {.role = name}});
    }
    const std::size_t index = add(std::move(node));
    scene_.nodes[found->second].children.push_back(index);
    return index;
  }

  void addMeshes(const Part& part, const std::string& name, std::vector<Primitive> primitives,
                 std::vector<std::size_t>& indices) {
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      if (i % kMaxPrimitivesPerMesh == 0) {
        indices.push_back(scene_.meshes.size());
        scene_.meshes.push_back({name, {}, part.source.bspModel, part.role == Role::Skybox});
      }
      scene_.meshes.back().primitives.push_back(std::move(primitives[i]));
    }
  }

  /// Several meshes go on children of the part's node.
  void addPartNode(const Part& part, const std::vector<std::size_t>& meshes) {
    const Transform transform = converted(part.role == Role::Sky ? framing_.sky : part.transform);
    const std::size_t node = addToGroup(part.hidden, static_cast<std::size_t>(part.role),
                                        {part.name, transform, part.source});
    if (meshes.size() == 1) {
      scene_.nodes[node].mesh = meshes.front();
      return;
    }
    for (std::size_t i = 0; i < meshes.size(); ++i) {
      const std::size_t child = add(
          {fmt::format("{}_{}", part.name, i), {}, {.bspModel = part.source.bspModel}, meshes[i]});
      scene_.nodes[node].children.push_back(child);
    }
  }

  Scene& scene_;
  const Level& level_;
  const Presentation& presentation_;
  Framing framing_;
  std::map<std::pair<bool, std::size_t>, std::size_t> groups_;  // by hidden, then group
};

}  // namespace

void arrange(Scene& scene, const Level& level, const Presentation& presentation,
             std::vector<MergedRegion> regions, ModelMeshes models) {
  Arranger arranger(scene, level, presentation);
  arranger.addParts(std::move(regions), std::move(models));
  if (presentation.lighting == Lighting::Dynamic) {
    for (const LevelLight& light : level.lights) arranger.addLight(light);
  }
  arranger.finish();
}

}  // namespace bsp_to_glb::scene
