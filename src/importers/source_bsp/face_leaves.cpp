#include "bsp_to_glb/importers/source_bsp/face_leaves.hpp"

#include <algorithm>

#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// Leaves do not list displacements. One that is buried in solid ground gets the nearest open ones.
std::vector<std::uint32_t> openLeavesAround(const Box& bounds, const LeafTree& tree) {
  constexpr int kLargestMargin = 1 << 18;  // twice the widest world
  std::vector<std::uint32_t> found;
  for (int margin = 0; found.empty() && margin <= kLargestMargin;
       margin = std::max(2 * margin, 1)) {
    found = tree.leavesTouching(bounds.grown(static_cast<float>(margin)));
    std::erase_if(found, [&](std::uint32_t index) {
      const bsp::Leaf& leaf = tree.leaves()[index];
      return leaf.cluster < 0 || (leaf.contents & bsp::kContentsSolid) != 0;
    });
  }
  return found;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> findFaceLeaves(const BspFaces& faces,
                                                       const LeafTree& tree) {
  std::vector<std::vector<std::uint32_t>> leavesOfFace(faces.size());
  const Table<std::uint32_t> leafFaces = bsp::indices(faces.map(), bsp::Lump::LeafFaces);
  std::size_t pairs = 0;
  for (std::uint32_t index = 0; index < tree.leaves().size(); ++index) {
    const bsp::Leaf& leaf = tree.leaves()[index];
    within("leaf", index, [&] {
      for (const std::uint32_t face : leafFaces.slice(leaf.firstFace, leaf.faceCount)) {
        if (face >= faces.size()) fail("it lists face {} of {}", face, faces.size());
        if (++pairs > limits::kTreeReferences)
          fail("leaves list over {} faces", limits::kTreeReferences);
        std::vector<std::uint32_t>& leaves = leavesOfFace[face];
        if (faces[face].model == 0 && (leaves.empty() || leaves.back() != index)) {
          leaves.push_back(index);
        }
      }
    });
  }
  for (std::size_t face = 0; face < faces.size(); ++face) {
    if (faces[face].model == 0 && faces[face].triangulation == Triangulation::Displacement) {
      leavesOfFace[face] = openLeavesAround(faces.triangulate(face).bounds(), tree);
    }
  }
  return leavesOfFace;
}

}  // namespace bsp_to_glb::importers::source
