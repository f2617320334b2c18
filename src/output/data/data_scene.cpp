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
  /// The primitive's, while it is being filled.
  Geometry geometry;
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

/// Some of a group's faces. One material often covers most of a map's terrain, so a task for each
/// group would leave all threads but one idle.
struct Slice {
  Geometry* geometry = nullptr;
  std::span<FaceRun> runs;
  std::uint32_t firstVertex = 0;
  std::vector<std::uint32_t> indices;
  bool isWholeGroup = false;
};

void makeRoom(Geometry& geometry, std::span<const FaceRun> runs, const BspFaces& faces,
              const AtlasMapping& atlas) {
  std::size_t vertices = 0;
  for (const FaceRun& run : runs) vertices += run.vertices;
  geometry.positions.resize(vertices);
  geometry.normals.resize(vertices);
  geometry.uvs.resize(vertices);
  if (atlas.faces[runs.front().face]) geometry.lightmapUvs.resize(vertices);
  if (faces[runs.front().face].triangulation == Triangulation::Displacement)
    geometry.displacementAlphas.resize(vertices);
}

/// A slice that is a whole group makes its own room, on the thread that fills it.
void addSlices(Group& group, const BspFaces& faces, const AtlasMapping& atlas,
               std::vector<Slice>& slices) {
  constexpr std::uint32_t kVerticesPerSlice = 4096;
  const std::span<FaceRun> runs = group.primitive.faces;
  Geometry& geometry = group.geometry;
  std::uint32_t vertices = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (i == 0 || vertices - slices.back().firstVertex >= kVerticesPerSlice)
      slices.push_back(
          {.geometry = &geometry, .runs = runs.subspan(i, 0), .firstVertex = vertices});
    slices.back().runs = {slices.back().runs.data(), slices.back().runs.size() + 1};
    vertices += runs[i].vertices;
  }
  slices.back().isWholeGroup = slices.back().runs.size() == runs.size();
  if (!slices.back().isWholeGroup) makeRoom(geometry, runs, faces, atlas);
}

void fillSlice(Slice& slice, const BspFaces& faces, const AtlasMapping& atlas) {
  Geometry& geometry = *slice.geometry;
  if (slice.isWholeGroup) makeRoom(geometry, slice.runs, faces, atlas);
  const bool isDisplaced = !geometry.displacementAlphas.empty();
  std::size_t vertices = 0;
  for (const FaceRun& run : slice.runs) vertices += run.vertices;
  slice.indices.reserve((isDisplaced ? 6 : 3) * vertices);

  importers::source::FaceMesh mesh;
  std::uint32_t next = slice.firstVertex;
  for (FaceRun& run : slice.runs) {
    faces.triangulate(run.face, mesh, atlas.projection(run.face));
    run.triangles = static_cast<std::uint32_t>(mesh.triangles.size());
    run.zeroAreaTriangles = mesh.zeroAreaTriangles;
    run.opposedNormals = mesh.opposedNormals;

    std::size_t at = slice.indices.size();
    slice.indices.resize(at + 3 * mesh.triangles.size());
    for (const geometry::Triangle& triangle : mesh.triangles) {
      for (const std::uint32_t corner : triangle) slice.indices[at++] = next + corner;
    }
    const auto& place = atlas.faces[run.face];
    for (const geometry::Vertex& vertex : mesh.vertices) {
      geometry.positions[next] = toGltfAxes(vertex.position);
      geometry.normals[next] = toGltfAxes(vertex.normal);
      geometry.uvs[next] = vertex.uv;
      if (place) geometry.lightmapUvs[next] = atlas.uv(*place, vertex.luxel);
      if (isDisplaced) geometry.displacementAlphas[next] = vertex.alpha;
      ++next;
    }
  }
}

void fillGroups(std::vector<Group>& groups, const BspFaces& faces, const AtlasMapping& atlas,
                ThreadPool& pool) {
  std::vector<Slice> slices;
  for (Group& group : groups) addSlices(group, faces, atlas, slices);
  constexpr std::size_t kSlicesPerTask = 2;
  pool.forEach(slices.size(), kSlicesPerTask,
               [&](std::size_t i) { fillSlice(slices[i], faces, atlas); });
  for (Slice& slice : slices) {
    std::vector<std::uint32_t>& all = slice.geometry->indices;
    if (all.empty()) {
      all = std::move(slice.indices);
    } else {
      all.reserve(6 * slice.geometry->positions.size());
      all.insert(all.end(), slice.indices.begin(), slice.indices.end());
    }
  }
  for (Group& group : groups)
    group.primitive.geometry = std::make_shared<const Geometry>(std::move(group.geometry));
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
  fillGroups(groups, faces, atlas, pool);

  Scene scene;
  addModelNodes(scene, faces.map());
  for (Group& group : groups) addToModel(scene, std::move(group));
  addPropNodes(scene, faces.map(), props);
  scene::Root& root = scene.roots.emplace_back(scene::Root{.name = "BSP models"});
  for (std::size_t i = 0; i < scene.nodes.size(); ++i) root.nodes.push_back(i);
  return scene;
}

}  // namespace bsp_to_glb::output
