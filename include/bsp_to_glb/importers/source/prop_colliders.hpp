#pragma once

#include <map>
#include <vector>

#include "bsp_to_glb/assets/model_loader.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// Adds the shapes of props to a level, and reads each model's .phy file once.
class PropColliders {
 public:
  PropColliders(level::Level& level, const assets::MapFiles& files, const ImportContext& context)
      : level_(level), files_(files), context_(context) {}

  void add(const level::Node& node, const assets::LoadedModel& model, const Pose& pose,
           game::PropSolidity solidity);

  /// The same for the level's `collision`, in which props share their shapes.
  void addBody(const level::Node& node, const assets::LoadedModel& model, const Pose& pose,
               game::PropSolidity solidity);

 private:
  /// In the model's space. There are none if the file is missing or damaged.
  const std::vector<level::Collider>& piecesOf(const assets::LoadedModel& model, const Pose& pose);

  level::Level& level_;
  const assets::MapFiles& files_;
  const ImportContext& context_;
  std::map<std::pair<const assets::LoadedModel*, const Pose*>, std::vector<level::Collider>>
      pieces_;
  std::map<std::tuple<const assets::LoadedModel*, const Pose*, game::PropSolidity>, std::size_t>
      shapes_;
  Budget triangles_{"triangles in the colliders of props", limits::kPropColliderTriangles};
};

}  // namespace bsp_to_glb::importers::source
