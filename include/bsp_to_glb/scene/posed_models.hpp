#pragma once

#include <map>
#include <span>
#include <vector>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::scene {

/// A model in one pose. Its meshes are rigid, unless a clip is to move them on from there.
struct PosedModel {
  std::span<const SkinnedMesh> meshes;
  Box bounds;
};

/// Poses each model of a level once for each pose that an instance of it has.
class PosedModels {
 public:
  /// Covers the instances on `nodes`. `level` must outlive this.
  PosedModels(const level::Level& level, std::span<const std::size_t> nodes, ThreadPool& pool);

  const PosedModel& of(const level::ModelInstance& instance) const;

  /// The light at each vertex of the node's model, which must have a light.
  VertexLight lightOn(const level::Node& node) const;

 private:
  struct Entry {
    PosedModel posed;
    /// Empty for a model that is rigid already, whose own meshes serve.
    std::vector<SkinnedMesh> storage;
    bool keepsWeights = false;
  };
  using Key = std::pair<std::size_t, std::size_t>;  // the model and the pose

  std::map<Key, Entry> entries_;
};

}  // namespace bsp_to_glb::scene
