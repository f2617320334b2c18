#include "bsp_to_glb/lighting/subdivision.hpp"

#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/lighting/light_fitting.hpp"

namespace bsp_to_glb::lighting {
namespace {

using geometry::EditableMesh;
using geometry::Mesh;
using geometry::Vertex;

/// A lone luxel may be off by six values in 255, which no one sees under a texture.
constexpr float kFinestTolerance = 40;
/// Triangles that subdivision may add: what a browser draws with ease. Huge maps get more.
constexpr std::size_t kLeastBudget = 240'000;
constexpr std::size_t kMeshesPerTask = 32;

/// A border as every mesh that has it sees it, whichever way round it runs there.
struct SharedEdge {
  std::uint64_t key;
  std::uint32_t steps;  // it may be split at whole steps, of about one unit, from `first`
  Vertex first;
  Vertex second;
  bool reversed;  // whether `first` is where this mesh's border ends
};

SharedEdge share(const Mesh& mesh, const EditableMesh::Border& border, std::size_t space) {
  const Vertex& from = mesh.vertices[border.from];
  const Vertex& to = mesh.vertices[border.to];
  const geometry::WeldKey fromKey = geometry::weldKey(from.position);
  const geometry::WeldKey toKey = geometry::weldKey(to.position);
  const bool reversed = toKey < fromKey;
  std::uint64_t key = space;
  double squaredLength = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (const auto& end : {std::min(fromKey, toKey), std::max(fromKey, toKey)}) {
      key = (key ^ key >> 29 ^ static_cast<std::uint32_t>(end[axis])) * 0x9E3779B97F4A7C15;
    }
    const double along = static_cast<double>(toKey[axis]) - fromKey[axis];
    squaredLength += along * along;
  }
  return {key, static_cast<std::uint32_t>(std::sqrt(squaredLength) / geometry::kWeldStepsPerUnit),
          reversed ? to : from, reversed ? from : to, reversed};
}

using Split = std::pair<std::uint64_t, std::uint32_t>;  // an edge's key, and a step along it

/// By the top bits of the key: they are sorted side by side, and each is quick to search.
constexpr int kBucketBits = 10;
using SplitBuckets = std::vector<std::vector<Split>>;

std::size_t bucketOf(std::uint64_t key) {
  return key >> (64 - kBucketBits);
}

void requestSplits(const LitMesh& lit, const EditableMesh& editable, float tolerance,
                   std::vector<Split>& splits) {
  for (const EditableMesh::Border& border : editable.borders()) {
    const SharedEdge edge = share(editable.mesh(), border, lit.space);
    for (const float fraction :
         fitEdge(edge.first.luxel, edge.second.luxel, *lit.light, tolerance)) {
      const auto step =
          static_cast<std::uint32_t>(std::lrint(fraction * static_cast<float>(edge.steps)));
      if (step > 0 && step < edge.steps) splits.emplace_back(edge.key, step);
    }
  }
}

void applySplits(const LitMesh& lit, EditableMesh& editable, const SplitBuckets& buckets) {
  for (std::size_t border = 0; border < editable.borders().size(); ++border) {
    const SharedEdge edge = share(editable.mesh(), editable.borders()[border], lit.space);
    const std::vector<Split>& splits = buckets[bucketOf(edge.key)];
    const auto begin = std::lower_bound(splits.begin(), splits.end(), Split(edge.key, 0));
    auto end = begin;
    while (end != splits.end() && end->first == edge.key) ++end;
    for (std::ptrdiff_t i = 0; i < end - begin; ++i) {
      const std::uint32_t step = (edge.reversed ? end[-1 - i] : begin[i]).second;
      const float fraction = static_cast<float>(step) / static_cast<float>(edge.steps);
      editable.splitBorder(border, mix(edge.first, edge.second, fraction));
    }
  }
}

std::vector<Mesh> subdivide(std::span<const LitMesh> meshes, float tolerance, ThreadPool& pool) {
  std::vector<std::vector<Split>> requests((meshes.size() + kMeshesPerTask - 1) / kMeshesPerTask);
  pool.forEach(meshes.size(), kMeshesPerTask, [&](std::size_t i) {
    const LitMesh& lit = meshes[i];
    if (lit.light == nullptr) return;
    requestSplits(lit, EditableMesh(*lit.mesh, lit.planar), tolerance,
                  requests[i / kMeshesPerTask]);
  });
  SplitBuckets splits(1 << kBucketBits);
  for (const std::vector<Split>& some : requests) {
    for (const Split& split : some) splits[bucketOf(split.first)].push_back(split);
  }
  pool.forEach(splits.size(), 64, [&](std::size_t i) { sortDistinct(splits[i]); });

  std::vector<Mesh> results(meshes.size());
  pool.forEach(meshes.size(), kMeshesPerTask, [&](std::size_t i) {
    const LitMesh& lit = meshes[i];
    EditableMesh editable(*lit.mesh, lit.planar);
    applySplits(lit, editable, splits);
    if (lit.light != nullptr) fitInterior(editable, *lit.light, tolerance);
    results[i] = editable.take();
  });
  return results;
}

struct Fit {
  float tolerance;
  std::vector<Mesh> meshes;
};

std::size_t countTriangles(std::span<const LitMesh> meshes) {
  std::size_t count = 0;
  for (const LitMesh& lit : meshes) count += lit.mesh->triangles.size() * lit.copies;
  return count;
}

/// Coarsens `tolerance` until no more than `budget` triangles are added.
Fit fitWithin(std::span<const LitMesh> meshes, std::size_t budget, float tolerance,
              ThreadPool& pool) {
  const std::size_t original = countTriangles(meshes);
  for (;;) {
    std::vector<Mesh> results = subdivide(meshes, tolerance, pool);
    std::size_t total = 0;
    for (std::size_t i = 0; i < meshes.size(); ++i)
      total += results[i].triangles.size() * meshes[i].copies;
    if (total <= original + budget) return {tolerance, std::move(results)};
    // On real maps the count falls about as the cube root of the tolerance rises.
    const float excess = 1.05F * static_cast<float>(total - original) / static_cast<float>(budget);
    tolerance *= excess * excess * excess;
  }
}

/// A map with much light would take several passes to meet its budget. A sample takes them instead.
float firstTolerance(std::span<const LitMesh> meshes, std::size_t budget, ThreadPool& pool) {
  constexpr std::size_t kLuxelsWithinBudget = 1'500'000;
  constexpr std::size_t kOneIn = 32;
  std::size_t luxels = 0;
  std::vector<LitMesh> sample;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    if (meshes[i].light != nullptr) luxels += meshes[i].light->luxels.size();
    // In runs, as neighbours split each other's edges.
    if (i / kMeshesPerTask % kOneIn == kOneIn / 2) sample.push_back(meshes[i]);
  }
  if (luxels <= kLuxelsWithinBudget || sample.empty()) return kFinestTolerance;
  const std::size_t share = budget * sample.size() / meshes.size() * 3 / 4;
  return fitWithin(sample, std::max<std::size_t>(share, 1), kFinestTolerance, pool).tolerance;
}

}  // namespace

std::vector<Mesh> subdivideForLight(std::span<const LitMesh> meshes, ThreadPool& pool) {
  const std::size_t budget = std::max(kLeastBudget, countTriangles(meshes));
  return fitWithin(meshes, budget, firstTolerance(meshes, budget, pool), pool).meshes;
}

}  // namespace bsp_to_glb::lighting
