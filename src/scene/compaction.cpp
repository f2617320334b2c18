#include "bsp_to_glb/scene/compaction.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <meshoptimizer.h>

namespace bsp_to_glb::scene {
namespace {

/// Primitives that become one, in their order.
using Parts = std::vector<Primitive>;

/// Calls `visit` with a pointer to each member of `Geometry` that has a value for each vertex.
template <class Visit>
void forEachAttribute(Visit&& visit) {
  visit(&Geometry::positions);
  visit(&Geometry::normals);
  visit(&Geometry::uvs);
  visit(&Geometry::lightmapUvs);
  visit(&Geometry::displacementAlphas);
  visit(&Geometry::shaderInputs);
  visit(&Geometry::joints);
  visit(&Geometry::weights);
}

template <class T>
void appendAll(std::vector<T>& all, const std::vector<T>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

bool canJoin(const Primitive& a, const Primitive& b) {
  bool alike = a.material == b.material && a.variantMaterials == b.variantMaterials &&
               a.colours.empty() == b.colours.empty() && a.faces.empty() == b.faces.empty() &&
               a.litByInstance == b.litByInstance;
  forEachAttribute([&](auto attribute) {
    alike = alike && (*a.geometry.*attribute).empty() == (*b.geometry.*attribute).empty();
  });
  return alike;
}

/// A blended primitive joins only the one before it, so that the order of drawing is kept.
std::vector<Parts> findJoins(std::vector<Primitive> primitives,
                             const std::vector<Material>& materials) {
  std::vector<Parts> joins;
  for (Primitive& primitive : primitives) {
    const bool blended = materials[primitive.material].pbr.alphaMode == level::AlphaMode::Blend;
    auto join =
        std::find_if(blended && !joins.empty() ? joins.end() - 1 : joins.begin(), joins.end(),
                     [&](const Parts& parts) { return canJoin(parts.front(), primitive); });
    if (join == joins.end()) join = joins.emplace(joins.end());
    join->push_back(std::move(primitive));
  }
  return joins;
}

/// All but the geometry.
Primitive joinPrimitives(Parts parts) {
  Primitive joined = std::move(parts.front());
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    appendAll(joined.colours, part->colours);
    appendAll(joined.faces, part->faces);
    for (std::size_t i = 0; i < joined.instanceColours.size(); ++i)
      appendAll(joined.instanceColours[i], part->instanceColours[i]);
  }
  return joined;
}

using Geometries = std::vector<std::shared_ptr<const Geometry>>;

Geometry joinGeometries(const Geometries& parts) {
  Geometry joined = *parts.front();
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    const Geometry& more = **part;
    const auto first = static_cast<std::uint32_t>(joined.positions.size());
    forEachAttribute([&](auto attribute) { appendAll(joined.*attribute, more.*attribute); });
    for (const std::uint32_t index : more.indices) joined.indices.push_back(first + index);
    for (std::size_t i = 0; i < joined.targets.size(); ++i) {
      MorphTarget& target = joined.targets[i];
      for (const std::uint32_t vertex : more.targets[i].vertices)
        target.vertices.push_back(first + vertex);
      appendAll(target.positions, more.targets[i].positions);
      appendAll(target.normals, more.targets[i].normals);
    }
  }
  return joined;
}

/// One geometry of the result, with the primitives that will share it.
struct SharedGeometry {
  Geometries parts;
  std::vector<Primitive*> users;
};

bool readsNormals(const Primitive& primitive, const std::vector<Material>& materials) {
  const auto isLit = [&](std::size_t material) {
    return !materials[material].unlit || materials[material].shading;
  };
  const auto isLifted = [](const FaceRun& run) { return run.lift > 0; };
  return primitive.litByInstance || primitive.litByProbe ||
         std::any_of(primitive.faces.begin(), primitive.faces.end(), isLifted) ||
         isLit(primitive.material) ||
         std::any_of(primitive.variantMaterials.begin(), primitive.variantMaterials.end(), isLit);
}

/// For each vertex, the number of its class: equal vertices are in one. Light that differs from
/// one user to the next keeps all vertices apart.
std::vector<std::uint32_t> findEqualVertices(const Geometry& geometry,
                                             const std::vector<Primitive*>& users) {
  std::vector<std::uint32_t> classes(geometry.positions.size());
  const auto hasOwnLight = [&](const Primitive* user) {
    return !user->instanceColours.empty() || (users.size() > 1 && !user->colours.empty());
  };
  if (std::any_of(users.begin(), users.end(), hasOwnLight)) {
    std::iota(classes.begin(), classes.end(), 0);
    return classes;
  }
  std::vector<meshopt_Stream> streams;
  const auto addStream = [&](const auto& values) {
    if (values.empty()) return;
    streams.push_back(
        {.data = values.data(), .size = sizeof values[0], .stride = sizeof values[0]});
  };
  forEachAttribute([&](auto attribute) { addStream(geometry.*attribute); });
  addStream(users.front()->colours);
  auto nextClass = static_cast<std::uint32_t>(meshopt_generateVertexRemapMulti(
      classes.data(), geometry.indices.data(), geometry.indices.size(), classes.size(),
      streams.data(), streams.size()));
  for (std::uint32_t& each : classes) {
    if (each == UINT32_MAX) each = nextClass++;  // no triangle uses it
  }
  return classes;
}

/// Keeps one vertex of each class, in the order in which the triangles first use them, which is
/// the order that packs best. Vertices without a triangle come last: they set the bounds by which
/// viewers sort blended primitives.
void weldVertices(Geometry& geometry, const std::vector<Primitive*>& users) {
  const std::vector<std::uint32_t> classes = findEqualVertices(geometry, users);
  constexpr std::uint32_t kNotKept = UINT32_MAX;
  std::vector<std::uint32_t> placeOfClass(classes.size(), kNotKept);
  std::vector<std::uint32_t> kept;
  const auto keep = [&](std::uint32_t vertex) {
    std::uint32_t& place = placeOfClass[classes[vertex]];
    if (place == kNotKept) {
      place = static_cast<std::uint32_t>(kept.size());
      kept.push_back(vertex);
    }
    return place;
  };
  for (std::uint32_t& index : geometry.indices) index = keep(index);
  for (std::uint32_t vertex = 0; vertex < classes.size(); ++vertex) keep(vertex);

  const auto gather = [&]<class T>(std::vector<T>& values) {
    if (values.empty()) return;
    std::vector<T> gathered(kept.size());
    for (std::size_t i = 0; i < kept.size(); ++i) gathered[i] = values[kept[i]];
    values = std::move(gathered);
  };
  forEachAttribute([&](auto attribute) { gather(geometry.*attribute); });
  for (Primitive* user : users) {
    gather(user->colours);
    for (std::vector<Rgba8>& colours : user->instanceColours) gather(colours);
  }
}

void compact(SharedGeometry shared, const std::vector<Material>& materials) {
  Geometry geometry = joinGeometries(shared.parts);
  // Morph targets name their vertices, and move the normals too.
  if (geometry.targets.empty()) {
    const auto needsNormals = [&](const Primitive* user) { return readsNormals(*user, materials); };
    if (std::none_of(shared.users.begin(), shared.users.end(), needsNormals))
      geometry.normals.clear();
    weldVertices(geometry, shared.users);
  }
  const auto result = std::make_shared<const Geometry>(std::move(geometry));
  for (Primitive* user : shared.users) user->geometry = result;
}

}  // namespace

void compactGeometry(Scene& scene, ThreadPool& pool) {
  std::vector<SharedGeometry> shared;
  {
    std::map<Geometries, std::size_t> indexOfParts;
    for (Mesh& mesh : scene.meshes) {
      std::vector<Parts> joins = findJoins(std::move(mesh.primitives), scene.materials);
      mesh.primitives = std::vector<Primitive>(joins.size());
      for (std::size_t i = 0; i < joins.size(); ++i) {
        Geometries parts;
        for (const Primitive& part : joins[i]) parts.push_back(part.geometry);
        const auto [found, added] = indexOfParts.try_emplace(parts, shared.size());
        if (added) shared.push_back({.parts = std::move(parts)});
        mesh.primitives[i] = joinPrimitives(std::move(joins[i]));
        shared[found->second].users.push_back(&mesh.primitives[i]);
      }
    }
  }
  pool.forEach(shared.size(),
               [&](std::size_t i) { compact(std::move(shared[i]), scene.materials); });
}

}  // namespace bsp_to_glb::scene
