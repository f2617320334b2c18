#pragma once

#include <memory>
#include <vector>

#include "bsp_to_glb/output/schematic/block.hpp"

namespace bsp_to_glb::output {

/// Cells in the map's axes, in sections that exist only where there is something.
class BlockGrid {
 public:
  static constexpr int kSide = 16;
  using Section = std::array<Block, std::size_t{kSide} * kSide * kSide>;

  /// `corner` is where cell 0, 0, 0 begins in the map.
  BlockGrid(const Vec3& corner, float blockSize, const glm::ivec3& sections)
      : corner_(corner),
        blockSize_(blockSize),
        counts_(sections),
        sections_(static_cast<std::size_t>(sections.x) * sections.y * sections.z) {}

  float blockSize() const { return blockSize_; }
  glm::ivec3 size() const { return counts_ * kSide; }
  Vec3 inMap(const Vec3& cell) const { return corner_ + cell * blockSize_; }
  Vec3 inCells(const Vec3& point) const { return (point - corner_) / blockSize_; }
  /// At most one cell outside the grid.
  glm::ivec3 cellAt(const Vec3& point) const {
    if (!isFinite(point)) return glm::ivec3(-1);
    return glm::clamp(glm::floor(inCells(point)), Vec3(-1), Vec3(size()));
  }
  bool holds(const glm::ivec3& cell) const {
    return glm::clamp(cell, glm::ivec3(0), size() - 1) == cell;
  }

  std::size_t sectionCount() const { return sections_.size(); }
  std::size_t sectionAt(const glm::ivec3& cell) const {
    return (static_cast<std::size_t>(cell.z / kSide) * counts_.y + cell.y / kSide) * counts_.x +
           cell.x / kSide;
  }
  glm::ivec3 firstCellOf(std::size_t section) const {
    return kSide * glm::ivec3(section % counts_.x, section / counts_.x % counts_.y,
                              section / counts_.x / counts_.y);
  }
  /// Null if it is all air.
  const Section* section(std::size_t index) const { return sections_[index].get(); }
  static std::size_t indexInSection(const glm::ivec3& cell) {
    return (cell.z % kSide * kSide + cell.y % kSide) * kSide + cell.x % kSide;
  }

  /// Air outside the grid.
  Block at(const glm::ivec3& cell) const {
    const Section* found = holds(cell) ? section(sectionAt(cell)) : nullptr;
    return found != nullptr ? (*found)[indexInSection(cell)] : Block();
  }
  /// Threads may set cells of different sections.
  void set(const glm::ivec3& cell, Block block) {
    if (!holds(cell)) return;
    std::unique_ptr<Section>& found = sections_[sectionAt(cell)];
    if (!found) found = std::make_unique<Section>();
    (*found)[indexInSection(cell)] = block;
  }

  /// Calls `visit` with each cell of a section that holds more than air, and its block.
  template <class Visit>
  void forEachBlock(std::size_t index, Visit&& visit) const {
    const Section* blocks = section(index);
    const glm::ivec3 first = firstCellOf(index);
    for (int i = 0; blocks != nullptr && i < kSide * kSide * kSide; ++i) {
      if ((*blocks)[i].kind() > Block::Hollow)
        visit(first + glm::ivec3(i % kSide, i / kSide % kSide, i / kSide / kSide), (*blocks)[i]);
    }
  }

 private:
  Vec3 corner_;
  float blockSize_;
  glm::ivec3 counts_;
  std::vector<std::unique_ptr<Section>> sections_;
};

}  // namespace bsp_to_glb::output
