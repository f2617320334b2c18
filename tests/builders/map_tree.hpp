#pragma once

#include "builders/map_builder.hpp"

namespace bsp_to_glb::test {

/// The BSP trees of a map. The world's cuts space along the walls of the cells, so a cell may
/// become several leaves. Each brush model has one node, with all that it owns in one leaf.
struct MapTree {
  struct Node {
    Plane plane;
    std::array<std::int32_t, 2> children{};  // front and back; leaf n is -1 - n
    Box bounds;
  };
  struct Leaf {
    Box bounds;
    std::uint32_t contents = kBrushSolid;
    std::int32_t cluster = -1;
    std::uint32_t area = 0;
    std::uint32_t flags = 0;
    std::vector<std::size_t> faces;
    std::vector<std::size_t> brushes;
  };
  struct Model {
    Box bounds;
    std::size_t headNode = 0;
    std::size_t firstFace = 0;
    std::size_t faceCount = 0;
  };

  explicit MapTree(const MapBuilder& map);

  std::size_t leafAt(const Vec3& point) const;

  std::vector<Node> nodes;
  std::vector<Leaf> leaves;
  std::vector<Model> models;
};

}  // namespace bsp_to_glb::test
