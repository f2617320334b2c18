#include "bsp_to_glb/scene/model_scene.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/scene/clip_tracks.hpp"
#include "bsp_to_glb/scene/collider_nodes.hpp"
#include "bsp_to_glb/scene/finishing.hpp"
#include "bsp_to_glb/scene/passes.hpp"
#include "bsp_to_glb/scene/scene_environment.hpp"

namespace bsp_to_glb::scene {
namespace {

std::vector<MorphTarget> morphTargetsOf(const SkinnedMesh& mesh, std::size_t count, float scale) {
  std::vector<MorphTarget> targets(count);
  for (const MorphOffsets& morph : mesh.morphs) {
    MorphTarget& target = targets[morph.target];
    target.vertices = morph.vertices;
    for (const Vec3& offset : morph.positions)
      target.positions.push_back(toGltfAxes(offset) * scale);
    for (const Vec3& offset : morph.normals) target.normals.push_back(toGltfAxes(offset));
  }
  return targets;
}

/// Adds one instance of a model to a scene, with all that can move or change in it.
class ModelAssembler {
 public:
  ModelAssembler(Scene& scene, PassMaterials& materials, const level::Level& level,
                 const level::Node& node, float scale)
      : scene_(scene),
        materials_(materials),
        node_(node),
        instance_(*node.model),
        model_(level.models[instance_.model]),
        scale_(scale) {
    if (model_.bones.empty()) return;
    const std::size_t root = addTopNode({.name = node.name, .source = node.source});
    const bool isPosed = instance_.pose < level.poses.size();
    skeleton_ = addSkeleton(scene, root, model_.bones,
                            isPosed ? level.poses[instance_.pose] : Pose(), scale);
    addAttachments(scene, *skeleton_, model_.attachments);
  }

  /// All primitives of a glTF mesh have the same morph targets, and viewers spend memory on each.
  /// So those that have none are a mesh of their own.
  void addMeshes() {
    for (std::size_t skin = scene_.variants.size(); skin < instance_.skins.size(); ++skin)
      scene_.variants.push_back(fmt::format("skin {}", skin));
    Mesh plain{.name = skeleton_ ? node_.name + " mesh" : node_.name};
    Mesh morphed{.name = plain.name,
                 .targetNames = {model_.morphTargets.begin(), model_.morphTargets.end()}};
    for (std::size_t i = 0; i < model_.meshes.size(); ++i) {
      if (std::optional<Primitive> primitive = primitiveOf(i))
        (model_.meshes[i].morphs.empty() ? plain : morphed).primitives.push_back(*primitive);
    }
    if (!plain.primitives.empty()) {
      morphed.name = node_.name + " morphs";
      addMesh(std::move(plain));
    }
    if (!morphed.primitives.empty()) morphedNode_ = addMesh(std::move(morphed));
  }

  void addAnimations(ThreadPool& pool) {
    std::vector<Animation> animations(model_.clips.size());
    pool.forEach(animations.size(), [&](std::size_t i) {
      const Clip& clip = model_.clips[i];
      animations[i].name = clip.name;
      if (skeleton_) animations[i].tracks = jointTracks(*skeleton_, clip);
      if (morphedNode_ && !clip.morphTargets.empty()) {
        animations[i].tracks.push_back(
            morphTrack(clip, model_.morphTargets.size(), {*morphedNode_}));
      }
    });
    for (Animation& animation : animations) {
      if (!animation.tracks.empty()) scene_.animations.push_back(std::move(animation));
    }
  }

 private:
  std::size_t addTopNode(Node node) {
    scene_.roots.front().nodes.push_back(scene_.nodes.size());
    scene_.nodes.push_back(std::move(node));
    return scene_.nodes.size() - 1;
  }

  /// glTF ignores the parents of a skinned mesh, so it stands beside its skeleton.
  std::size_t addMesh(Mesh mesh) {
    Node node{.name = mesh.name, .source = node_.source, .mesh = scene_.meshes.size()};
    if (skeleton_) node.skin = skeleton_->skin;
    scene_.meshes.push_back(std::move(mesh));
    return addTopNode(std::move(node));
  }

  std::optional<PassMaterial> drawn(const std::optional<std::size_t>& material) {
    return material ? materials_.find(*material, Pass::Base, LightSource::None) : std::nullopt;
  }

  /// A variant cannot take a primitive away, so one that a skin does not draw is made invisible.
  std::size_t sceneMaterial(const std::optional<std::size_t>& material) {
    if (const std::optional<PassMaterial> pass = drawn(material)) return pass->material;
    if (!invisible_) {
      invisible_ = scene_.materials.size();
      scene_.materials.push_back(
          {.name = "invisible",
           .pbr = {.baseColour = {1, 1, 1, 0}, .alphaMode = level::AlphaMode::Mask}});
    }
    return *invisible_;
  }

  std::optional<Primitive> primitiveOf(std::size_t mesh) {
    std::optional<PassMaterial> pass = drawn(instance_.materials[mesh]);
    for (const auto& skin : instance_.skins) {
      if (!pass) pass = drawn(skin[mesh]);
    }
    if (!pass) return std::nullopt;
    Primitive primitive{
        .geometry = std::make_shared<const Geometry>(geometryOf(model_.meshes[mesh], *pass)),
        .material = sceneMaterial(instance_.materials[mesh])};
    for (const auto& skin : instance_.skins)
      primitive.variantMaterials.push_back(sceneMaterial(skin[mesh]));
    return primitive;
  }

  Geometry geometryOf(const SkinnedMesh& stored, const PassMaterial& pass) const {
    SkinnedMesh mesh{
        .positions = stored.positions, .normals = stored.normals, .indices = stored.indices};
    normaliseNormals(mesh);
    Geometry geometry{.positions = std::move(mesh.positions),
                      .normals = std::move(mesh.normals),
                      .uvs = stored.uvs,
                      .indices = std::move(mesh.indices)};
    for (Vec3& position : geometry.positions) position = toGltfAxes(position) * scale_;
    for (Vec3& normal : geometry.normals) normal = toGltfAxes(normal);
    for (Vec2& uv : geometry.uvs) uv = pass.uv(uv);
    if (skeleton_) addJointWeights(geometry, stored);
    if (!stored.morphs.empty())
      geometry.targets = morphTargetsOf(stored, model_.morphTargets.size(), scale_);
    return geometry;
  }

  Scene& scene_;
  PassMaterials& materials_;
  const level::Node& node_;
  const level::ModelInstance& instance_;
  const level::Model& model_;
  float scale_;
  std::optional<Skeleton> skeleton_;
  std::optional<std::size_t> morphedNode_;
  std::optional<std::size_t> invisible_;
};

}  // namespace

AssembledScene assembleModel(const level::Level& level, const SceneOptions& options,
                             const AssemblyContext& context) {
  // A model has no light of its own, so the viewer's lights shade it.
  const Presentation presentation{.lighting = level::Lighting::None,
                                  .scale = options.scale(),
                                  .lightUnits = options.lightUnits};
  Scene scene{.roots = {{.name = "model"}}};
  PassMaterials materials(level, presentation.lighting, std::nullopt, scene.materials);
  std::vector<ModelAssembler> models;
  for (const level::Node& node : level.nodes) {
    if (node.model) models.emplace_back(scene, materials, level, node, options.scale()).addMeshes();
  }
  ImageLibrary images = level.images;
  if (options.shading) addCubemaps(scene, level.environment, images);
  // One task works on the images, materials and meshes, and the other on the animations.
  ThreadPool& pool = context.pool;
  pool.run({[&] { finishScene(scene, images, options, context); },
            [&] {
              for (ModelAssembler& model : models) model.addAnimations(pool);
            }});
  addColliders(scene, level.colliders, presentation.scale);
  return {.scene = std::move(scene), .presentation = presentation};
}

}  // namespace bsp_to_glb::scene
