#include "bsp_to_glb/importers/source_bsp/leaf_tree.hpp"

namespace bsp_to_glb::importers::source {
namespace {

geometry::BspTree readTree(const bsp::BspFile& file) {
  const std::size_t leafCount = bsp::leaves(file).size();
  const std::int32_t worldRoot = bsp::models(file)[0].headNode;
  const Table<bsp::TypedPlane> planes = bsp::planes(file);
  const Table<bsp::Node> records = bsp::nodes(file);
  std::vector<geometry::BspTree::Node> nodes;
  nodes.reserve(records.size());
  for (const bsp::Node& record : records) {
    within("node", nodes.size(), [&] { nodes.push_back({planes[record.plane], record.children}); });
  }
  return {bsp::lumpName(bsp::Lump::Nodes), std::move(nodes), leafCount, worldRoot};
}

}  // namespace

LeafTree::LeafTree(const bsp::BspFile& file)
    : BspTree(readTree(file)), leaves_(bsp::leaves(file).decodeAll()) {}

std::vector<bsp::Lump> LeafTree::lumps() {
  using bsp::Lump;
  return {Lump::Planes, Lump::Nodes, Lump::Leaves, Lump::Models};
}

}  // namespace bsp_to_glb::importers::source
