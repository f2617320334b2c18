#include "bsp_to_glb/importers/source_bsp/model_brushes.hpp"

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/sorted.hpp"

namespace bsp_to_glb::importers::source {

std::vector<std::vector<std::uint32_t>> findModelBrushes(const bsp::BspFile& file,
                                                         const LeafTree& tree) {
  const Table<std::uint32_t> leafBrushes = bsp::indices(file, bsp::Lump::LeafBrushes);
  const Table<bsp::Brush> brushes = bsp::brushes(file);
  std::size_t steps = 0;
  std::vector<std::vector<std::uint32_t>> brushesOfModel;
  for (const bsp::Model& model : bsp::models(file)) {
    std::vector<std::uint32_t> found;
    within("model", brushesOfModel.size(), [&] {
      for (const std::uint32_t index : tree.leavesUnder(model.headNode)) {
        const bsp::Leaf& leaf = tree.leaves()[index];
        steps += std::size_t{1} + leaf.brushCount;
        if (steps > limits::kTreeReferences)
          fail("models reach over {} leaves and brushes", limits::kTreeReferences);
        for (const std::uint32_t brush : leafBrushes.slice(leaf.firstBrush, leaf.brushCount)) {
          brushes.require(brush);
          found.push_back(brush);
        }
      }
    });
    sortDistinct(found);
    brushesOfModel.push_back(std::move(found));
  }
  return brushesOfModel;
}

}  // namespace bsp_to_glb::importers::source
