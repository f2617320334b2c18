#include "bsp_to_glb/formats/quake/visible_sets.hpp"

namespace bsp_to_glb::quake {
namespace {

/// `directory` is where the list of lumps starts.
ByteView lumpOf(const Bsp& bsp, std::size_t directory, std::size_t index, std::string_view name) {
  const ByteView file(name, bsp.file.bytes());
  const std::uint32_t size = file.u32(directory + 8 * index + 4);
  return file.slice(size == 0 ? 0 : file.u32(directory + 8 * index), size);
}

}  // namespace

VisibleSets::VisibleSets(const Bsp& bsp) {
  planes_ = {bsp.planeLump, 20, [](ByteView r) { return Plane{r.vec3(0), r.f32(12)}; }};
  if (bsp.family == Family::Quake2) {
    readQuake2(bsp);
  } else {
    readQuake(bsp);
  }
}

void VisibleSets::readQuake(const Bsp& bsp) {
  constexpr std::size_t kDirectory = 4;
  const PointHull hull = readPointHull(bsp);
  nodes_ = hull.nodes;
  root_ = bsp.models[0].rootNode;
  rows_ = lumpOf(bsp, kDirectory, 4, "visibility");
  const std::size_t leafCount = hull.leafContents.size();
  if (rows_.empty() || leafCount == 0) return;
  const ByteView leaves = lumpOf(bsp, kDirectory, 10, "leaves");
  const std::size_t stride = leaves.size() / leafCount;
  // Leaf 0 is all solid space. The world's leaves follow it, and its model counts them.
  const std::size_t worldLeaves = lumpOf(bsp, kDirectory, 14, "models").u32(52);
  clusterOfLeaf_.assign(leafCount, -1);
  for (std::size_t leaf = 1; leaf < leafCount && leaf <= worldLeaves; ++leaf) {
    clusterOfLeaf_[leaf] = static_cast<std::int32_t>(leaf - 1);
    rowOffsets_.push_back(leaves.i32(leaf * stride + 4));
  }
}

void VisibleSets::readQuake2(const Bsp& bsp) {
  constexpr std::size_t kDirectory = 8;
  const bool isWide = bsp.file.text().starts_with("QBSP");
  nodes_ = {lumpOf(bsp, kDirectory, 4, "nodes"), isWide ? 44U : 28U, [](ByteView r) {
              return PointHull::Node{r.u32(0), {r.i32(4), r.i32(8)}};
            }};
  root_ = lumpOf(bsp, kDirectory, 13, "models").i32(36);
  rows_ = lumpOf(bsp, kDirectory, 3, "visibility");
  if (rows_.empty()) return;
  const Table<ByteView> leaves(lumpOf(bsp, kDirectory, 8, "leaves"), isWide ? 52 : 28,
                               [](ByteView record) { return record; });
  for (const ByteView leaf : leaves) clusterOfLeaf_.push_back(isWide ? leaf.i32(4) : leaf.i16(4));
  const ByteView offsets = rows_.records(4, rows_.u32(0), 8);
  for (std::size_t at = 0; at < offsets.size(); at += 8) rowOffsets_.push_back(offsets.i32(at));
}

std::vector<std::uint32_t> VisibleSets::visibleFrom(std::size_t cluster) const {
  const bool seesAll = rowOffsets_[cluster] < 0;
  std::vector<std::uint32_t> words((clusterCount() + 31) / 32, seesAll ? UINT32_MAX : 0);
  if (seesAll) return words;
  std::size_t at = rowOffsets_[cluster];
  // A zero is followed by the length of its run.
  for (std::size_t byte = 0; byte < (clusterCount() + 7) / 8;) {
    const std::uint32_t bits = rows_.u8(at++);
    const std::size_t length = bits != 0 ? 1 : rows_.u8(at++);
    if (length == 0) fail("visibility: cluster {} has a run of no zeros", cluster);
    words[byte / 4] |= bits << (byte % 4 * 8);
    byte += length;
  }
  return words;
}

}  // namespace bsp_to_glb::quake
