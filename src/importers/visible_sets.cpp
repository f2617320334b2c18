#include "bsp_to_glb/importers/visible_sets.hpp"

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadVisibility{"unusableVisibility",
                                     "the visible sets were left out, so nothing is culled"};

}  // namespace

std::optional<level::Visibility> gatherVisibleSets(
    const geometry::BspTree& tree, std::vector<std::int32_t> clusterOfLeaf,
    std::size_t clusterCount,
    const std::function<std::vector<std::uint32_t>(std::size_t)>& visibleFrom) {
  if (clusterCount == 0 || clusterCount > limits::kCulledClusters || tree.nodes().empty())
    return std::nullopt;
  for (const geometry::BspTree::Node& node : tree.nodes()) {
    if (!isFinite(Vec4(node.plane.normal, node.plane.distance))) fail("a plane is not a number");
  }
  for (std::int32_t& cluster : clusterOfLeaf) {
    if (cluster < 0 || static_cast<std::size_t>(cluster) >= clusterCount) cluster = -1;
  }
  level::Visibility visibility{.nodes = tree.nodes(),
                               .root = tree.worldRoot(),
                               .clusterOfLeaf = std::move(clusterOfLeaf),
                               .clusterCount = clusterCount};
  for (std::size_t cluster = 0; cluster < clusterCount; ++cluster) {
    const std::vector<std::uint32_t> row = visibleFrom(cluster);
    visibility.rows.insert(visibility.rows.end(), row.begin(), row.end());
  }
  return visibility;
}

std::optional<level::Visibility> unlessDamaged(
    const std::function<std::optional<level::Visibility>()>& read, Warnings& warnings) {
  try {
    return read();
  } catch (const Error& error) {
    warnings.add(kBadVisibility, error.what());
    return std::nullopt;
  }
}

void addSkyFace(level::Environment& environment, const geometry::Mesh& face) {
  for (const geometry::Triangle& triangle : face.triangles) {
    for (const std::uint32_t corner : triangle)
      environment.skyCorners.push_back(face.vertices[corner].position);
  }
}

}  // namespace bsp_to_glb::importers
