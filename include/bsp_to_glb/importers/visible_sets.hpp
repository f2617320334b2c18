#pragma once

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/level/environment.hpp"

// What the importers of compiled maps share in saying what can be seen.
namespace bsp_to_glb::importers {

/// `visibleFrom` gives a cluster's row. Nothing for a map that was not vised, or whose rows would
/// be larger than culling by them is worth.
std::optional<level::Visibility> gatherVisibleSets(
    const geometry::BspTree& tree, std::vector<std::int32_t> clusterOfLeaf,
    std::size_t clusterCount,
    const std::function<std::vector<std::uint32_t>(std::size_t)>& visibleFrom);

/// A map can be drawn without its visible sets, so damage to them is only a warning.
std::optional<level::Visibility> unlessDamaged(
    const std::function<std::optional<level::Visibility>()>& read, Warnings& warnings);

void addSkyFace(level::Environment& environment, const geometry::Mesh& face);

}  // namespace bsp_to_glb::importers
