#include "bsp_to_glb/scene/model_meshes.hpp"

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/scene/skeleton.hpp"

namespace bsp_to_glb::scene {
namespace {

/// One pass over one of a model's meshes, which becomes a primitive.
struct Draw {
  std::size_t mesh = 0;
  PassMaterial drawn;
};

Geometry convert(const SkinnedMesh& mesh, const PassMaterial& drawn, float scale) {
  Geometry geometry{.indices = mesh.indices};
  geometry.positions.reserve(mesh.positions.size());
  geometry.normals.reserve(mesh.positions.size());
  geometry.uvs.reserve(mesh.positions.size());
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    geometry.positions.push_back(toGltfAxes(mesh.positions[i] + mesh.normals[i] * drawn.lift()) *
                                 scale);
    geometry.normals.push_back(toGltfAxes(mesh.normals[i]));
    geometry.uvs.push_back(drawn.uv(mesh.uvs[i]));
  }
  if (!mesh.weights.empty()) addJointWeights(geometry, mesh);
  return geometry;
}

LightSource lightSourceOfModel(const level::ModelInstance& instance) {
  return instance.light ? LightSource::Vertices : LightSource::None;
}

std::vector<Draw> drawsOf(const level::ModelInstance& instance, PassMaterials& materials) {
  const LightSource source = lightSourceOfModel(instance);
  std::vector<Draw> draws;
  for (const Pass pass : {Pass::Base, Pass::Glow}) {
    for (std::size_t mesh = 0; mesh < instance.materials.size(); ++mesh) {
      if (!instance.materials[mesh]) continue;
      if (const auto drawn = materials.find(*instance.materials[mesh], pass, source))
        draws.push_back({.mesh = mesh, .drawn = *drawn});
    }
  }
  return draws;
}

/// The material of a primitive under each skin. One that a skin does not draw keeps its own.
std::vector<std::size_t> variantsOf(const Draw& draw, const level::ModelInstance& instance,
                                    PassMaterials& materials) {
  const LightSource source = lightSourceOfModel(instance);
  std::vector<std::size_t> variants;
  for (const std::vector<std::optional<std::size_t>>& skin : instance.skins) {
    const std::optional<std::size_t> material = skin[draw.mesh];
    const auto drawn = material ? materials.find(*material, draw.drawn.pass, source) : std::nullopt;
    variants.push_back(drawn.value_or(draw.drawn).material);
  }
  return variants;
}

/// Converts each mesh once for each way in which a pass changes its vertices.
class GeometryCache {
 public:
  explicit GeometryCache(float scale) : scale_(scale) {}

  std::shared_ptr<const Geometry> get(const SkinnedMesh& mesh, const PassMaterial& drawn) {
    const level::Layer* movesUvs = drawn.layer->uvTransform ? drawn.layer : nullptr;
    std::shared_ptr<const Geometry>& slot = made_[{&mesh, drawn.pass, movesUvs}];
    if (!slot) slot = std::make_shared<const Geometry>(convert(mesh, drawn, scale_));
    return slot;
  }

 private:
  float scale_;
  std::map<std::tuple<const SkinnedMesh*, Pass, const level::Layer*>,
           std::shared_ptr<const Geometry>>
      made_;
};

/// An instance whose vertex colours are its own.
struct LitInstance {
  const level::Node* node = nullptr;
  std::size_t mesh = 0;
  std::vector<Draw> draws;
};

void applyLight(const LitInstance& instance, const PreparedLevel& prepared,
                std::vector<Primitive>& primitives) {
  const VertexLight light = prepared.models.lightOn(*instance.node);
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    const Draw& draw = instance.draws[i];
    if (!draw.drawn.vertexLit) continue;
    primitives[i].litByProbe = prepared.shading;
    primitives[i].colours.reserve(light[draw.mesh].size());
    for (const Vec3& value : light[draw.mesh]) {
      primitives[i].colours.push_back(
          toLitVertexColour(lighting::expose(value, prepared.presentation.exposure)));
    }
  }
}

/// Measures the light on each of `lit` as on a group of one instance, and keeps only that.
void placeInstancesAndProbes(ModelMeshes& result, const std::vector<LitInstance>& lit,
                             const PreparedLevel& prepared, ThreadPool& pool) {
  const std::size_t groupCount = result.groups.size();
  for (const LitInstance& instance : lit) {
    if (!prepared.shading) break;
    const auto node = static_cast<std::size_t>(instance.node - prepared.level.nodes.data());
    result.groups.push_back({.nodes = {node},
                             .primitives = {{.litByInstance = true}},
                             .modelMeshes = {instance.draws.front().mesh}});
  }
  result.instanceLights = placeInstances(result.groups, prepared, pool);
  for (const PropGroup& lone : std::span(result.groups).subspan(groupCount)) {
    if (lone.primitives.front().instanceColours.empty())
      result.probes[lone.nodes.front()] = lone.instances;
  }
  result.groups.resize(groupCount);
}

/// The geometry and the material of each primitive of a mesh.
using MeshIdentity = std::vector<std::pair<const Geometry*, std::size_t>>;

/// Sorts props into groups that one mesh can draw.
class PropGrouper {
 public:
  explicit PropGrouper(std::vector<PropGroup>& groups) : groups_(groups) {}

  void add(std::size_t index, const level::Node& node, const MeshIdentity& identity,
           const std::vector<Draw>& draws, std::vector<Primitive> primitives) {
    const auto [found, added] =
        indices_.try_emplace({node.hidden, node.group, node.source.staticProp.has_value(),
                              static_cast<bool>(node.model->light), identity},
                             groups_.size());
    if (added) {
      PropGroup& group = groups_.emplace_back(PropGroup{.primitives = std::move(primitives)});
      for (std::size_t i = 0; i < draws.size(); ++i) {
        group.primitives[i].litByInstance = draws[i].drawn.vertexLit;
        group.modelMeshes.push_back(draws[i].mesh);
      }
    }
    groups_[found->second].nodes.push_back(index);
  }

 private:
  std::vector<PropGroup>& groups_;
  /// By whether they are hidden, their kind, whether they are static and lit, and their mesh.
  std::map<std::tuple<bool, level::Group, bool, bool, MeshIdentity>, std::size_t> indices_;
};

}  // namespace

ModelMeshes buildModelMeshes(const PreparedLevel& prepared, bool instanceProps,
                             PassMaterials& materials, ThreadPool& pool) {
  ModelMeshes result{.meshOfNode =
                         std::vector<std::optional<std::size_t>>(prepared.level.nodes.size())};
  GeometryCache geometries(prepared.presentation.scale);
  std::map<MeshIdentity, std::size_t> sharedMeshes;
  PropGrouper grouper(result.groups);
  std::vector<LitInstance> lit;
  std::size_t litVertices = 0;
  std::size_t litEntityVertices = 0;

  for (const std::size_t index : prepared.nodes) {
    const level::Node& node = prepared.level.nodes[index];
    if (!node.model) continue;
    std::vector<Draw> draws = drawsOf(*node.model, materials);
    if (draws.empty()) continue;

    const PosedModel& model = prepared.models.of(*node.model);
    std::vector<Primitive> primitives;
    MeshIdentity identity;
    std::size_t verticesToLight = 0;
    for (const auto& [mesh, drawn] : draws) {
      primitives.push_back(
          {.geometry = geometries.get(model.meshes[mesh], drawn), .material = drawn.material});
      identity.emplace_back(primitives.back().geometry.get(), drawn.material);
      primitives.back().variantMaterials = variantsOf({mesh, drawn}, *node.model, materials);
      for (const std::size_t variant : primitives.back().variantMaterials)
        identity.emplace_back(nullptr, variant);
      if (drawn.vertexLit) verticesToLight += model.meshes[mesh].positions.size();
    }
    if (instanceProps && canBeInstance(node)) {
      grouper.add(index, node, identity, draws, std::move(primitives));
      continue;
    }

    std::size_t mesh = result.meshes.size();
    if (verticesToLight > 0) {
      litVertices += verticesToLight;
      if (!canBeInstance(node)) litEntityVertices += verticesToLight;
      lit.push_back({.node = &node, .mesh = mesh, .draws = std::move(draws)});
    } else {
      mesh = sharedMeshes.try_emplace(identity, mesh).first->second;
    }
    if (mesh == result.meshes.size()) result.meshes.push_back(std::move(primitives));
    result.meshOfNode[index] = mesh;
  }

  if (litVertices > limits::kLitPropVertices) {
    const bool instancingHelps = litEntityVertices <= limits::kLitPropVertices;
    fail("its props have {} vertices to light, over the limit of {}; try {} or --no-props",
         litVertices, limits::kLitPropVertices,
         instancingHelps ? "--preset web, --lighting none" : "--lighting none");
  }
  constexpr std::size_t kInstancesPerTask = 4;
  pool.forEach(lit.size(), kInstancesPerTask,
               [&](std::size_t i) { applyLight(lit[i], prepared, result.meshes[lit[i].mesh]); });
  placeInstancesAndProbes(result, lit, prepared, pool);
  return result;
}

}  // namespace bsp_to_glb::scene
