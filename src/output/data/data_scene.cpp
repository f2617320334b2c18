#include "bsp_to_glb/output/data/data_scene.hpp"

#include <map>

namespace bsp_to_glb::output {
namespace {

using importers::source::BspFaces;
using importers::source::Triangulation;
using scene::FaceRun;
using scene::Geometry;
using scene::Primitive;
using scene::Scene;

struct Group {
  std::size_t model;
  Primitive primitive;
};

/// Faces share a primitive when they agree on all that its extras say. Sorted by model.
std::vector<Group> groupFaces(const BspFaces& faces, const AtlasMapping& atlas) {
  using Key = std::tuple<std::int32_t, std::uint32_t, bool, std::uint32_t, Triangulation>;
  std::map<Key, std::vector<FaceRun>> runs;
  auto group = runs.end();
  for (std::uint32_t index = 0; index < faces.size(); ++index) {
    const BspFaces::Face& face = faces[index];
    if (!face.owned()) continue;
    const Key key{face.model, face.material, atlas.faces[index].has_value(), face.flags,
                  face.triangulation};
    // A face is often of the same kind as the one before it.
    if (group == runs.end() || group->first != key) group = runs.try_emplace(key).first;
    group->second.push_back({.face = index, .vertices = face.vertexCount});
  }
  std::vector<Group> groups;
  groups.reserve(runs.size());
  for (auto& [key, members] : runs) {
    const BspFaces::Face& first = faces[members.front().face];
    groups.push_back({.model = static_cast<std::size_t>(first.model),
                      .primitive = {.material = first.material, .faces = std::move(members)}});
  }
  return groups;
}

Geometry sizedFor(const std::vector<FaceRun>& runs, bool lit, bool displaced) {
  std::size_t vertices = 0;
  for (const FaceRun& run : runs) vertices += run.vertices;
  Geometry geometry;
  geometry.positions.reserve(vertices);
  geometry.normals.reserve(vertices);
  geometry.uvs.reserve(vertices);
  if (lit) geometry.lightmapUvs.reserve(vertices);
  if (displaced) geometry.displacementAlphas.reserve(vertices);
  geometry.indices.reserve(displaced ? 6 * vertices : 3 * (vertices - 2 * runs.size()));
  return geometry;
}

void fillPrimitive(Primitive& primitive, const BspFaces& faces, const AtlasMapping& atlas) {
  const std::size_t firstFace = primitive.faces.front().face;
  const bool displaced = faces[firstFace].triangulation == Triangulation::Displacement;
  Geometry geometry = sizedFor(primitive.faces, atlas.faces[firstFace].has_value(), displaced);
  importers::source::FaceMesh mesh;
  for (FaceRun& run : primitive.faces) {
    faces.triangulate(run.face, mesh, atlas.projection(run.face));
    run.triangles = static_cast<std::uint32_t>(mesh.triangles.size());
    run.zeroAreaTriangles = mesh.zeroAreaTriangles;
    run.opposedNormals = mesh.opposedNormals;

    const auto base = static_cast<std::uint32_t>(geometry.positions.size());
    for (const geometry::Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t corner : triangle) geometry.indices.push_back(base + corner);
    }
    const auto& place = atlas.faces[run.face];
    for (const geometry::Vertex& vertex : mesh.vertices) {
      geometry.positions.push_back(toGltfAxes(vertex.position));
      geometry.normals.push_back(toGltfAxes(vertex.normal));
      geometry.uvs.push_back(vertex.uv);
      if (place) geometry.lightmapUvs.push_back(atlas.uv(*place, vertex.luxel));
      if (displaced) geometry.displacementAlphas.push_back(vertex.alpha);
    }
  }
  primitive.geometry = std::make_shared<const Geometry>(std::move(geometry));
}

std::string withTargetName(std::string name, std::optional<std::string_view> targetName) {
  return targetName ? fmt::format("{}_{}", name, *targetName) : std::move(name);
}

void addModelNodes(Scene& scene, const bsp::Map& map) {
  for (const bsp::PlacedModel& model : map.placedModels()) {
    const std::size_t index = scene.nodes.size();
    const std::string name = withTargetName(fmt::format("model_{}_{}", index, model.classname),
                                            model.value("targetname"));
    scene.nodes.push_back({.name = index == 0 ? "worldspawn" : name,
                           .transform = toGltfAxes(model.transform()),
                           .source = {.bspModel = index}});
  }
}

void addToModel(Scene& scene, Group group) {
  scene::Node& node = scene.nodes[group.model];
  if (group.primitive.geometry->indices.empty()) {
    node.undrawn.push_back(std::move(group.primitive));
    return;
  }
  if (!node.mesh) {
    node.mesh = scene.meshes.size();
    scene.meshes.push_back({.name = node.name, .bspModel = group.model});
  }
  scene.meshes[*node.mesh].primitives.push_back(std::move(group.primitive));
}

void addPropNodes(Scene& scene, const bsp::Map& map, const bsp::PropReferences& props) {
  for (std::size_t i = 0; i < map.staticPropList().size(); ++i) {
    const bsp::StaticProp& prop = map.staticPropList()[i];
    scene.nodes.push_back(
        {.name = fmt::format("static_prop_{}", i),
         .transform = toGltfAxes(Transform::fromAngles(prop.origin, prop.angles, prop.scale())),
         .source = {.staticProp = i}});
  }
  for (const bsp::DynamicProp& prop : props.dynamicProps) {
    scene.nodes.push_back({.name = withTargetName(fmt::format("dynamic_prop_{}", prop.entityIndex),
                                                  prop.entity->first("targetname")),
                           .transform = toGltfAxes(Transform::fromAngles(prop.origin, prop.angles)),
                           .source = {.entityIndex = prop.entityIndex}});
  }
}

scene::Material describe(const assets::MaterialTable::Material& source, std::size_t index) {
  scene::Material material{.name = source.name, .sourceName = source.name, .sourceIndex = index};
  if (source.metadata == nullptr) return material;
  const vmt::Features& features = source.metadata->features;
  material.pbr.doubleSided = features.noCull;
  if (features.translucent || features.additive) {
    material.pbr.alphaMode = level::AlphaMode::Blend;
  } else if (features.alphaTest) {
    material.pbr.alphaMode = level::AlphaMode::Mask;
    const float reference = features.alphaTestReference.value_or(0.5F);
    material.pbr.alphaCutoff = std::isfinite(reference) ? std::max(reference, 0.0F) : 0.5F;
  }
  return material;
}

}  // namespace

std::vector<scene::Material> describeMaterials(const assets::MaterialTable& table) {
  std::vector<scene::Material> materials;
  for (const auto& source : table.materials)
    materials.push_back(describe(source, materials.size()));
  return materials;
}

Scene buildDataScene(const BspFaces& faces, const AtlasMapping& atlas,
                     const bsp::PropReferences& props, ThreadPool& pool) {
  std::vector<Group> groups = groupFaces(faces, atlas);
  constexpr std::size_t kGroupsPerTask = 4;
  pool.forEach(groups.size(), kGroupsPerTask,
               [&](std::size_t i) { fillPrimitive(groups[i].primitive, faces, atlas); });

  Scene scene;
  addModelNodes(scene, faces.map());
  for (Group& group : groups) addToModel(scene, std::move(group));
  addPropNodes(scene, faces.map(), props);
  scene::Root& root = scene.roots.emplace_back(scene::Root{.name = "BSP models"});
  for (std::size_t i = 0; i < scene.nodes.size(); ++i) root.nodes.push_back(i);
  return scene;
}

}  // namespace bsp_to_glb::output
