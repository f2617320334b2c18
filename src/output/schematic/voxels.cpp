#include "bsp_to_glb/output/schematic/voxels.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/output/schematic/block_chooser.hpp"
#include "bsp_to_glb/output/schematic/fittings.hpp"

namespace bsp_to_glb::output {
namespace {

BlockGrid gridAround(const Box& bounds, float blockSize) {
  const Vec3 first = glm::floor(bounds.min / blockSize) - 1.0F;
  const DVec3 size = glm::floor(bounds.max / blockSize) + 2.0F - first;
  const double excess = std::max(std::cbrt(size.x * size.y * size.z / limits::kSchematicCells),
                                 std::max({size.x, size.y, size.z}) / limits::kSchematicSide);
  if (excess > 1) {
    fail(
        "the map is {} by {} by {} blocks, past the limit of {} in all or {} on a side; give "
        "--block-size {} or more",
        size.x, size.z, size.y, limits::kSchematicCells, limits::kSchematicSide,
        std::ceil(blockSize * excess * 1.02));
  }
  return {first * blockSize, blockSize, glm::ceil(size / double{BlockGrid::kSide})};
}

/// What reaches into one section, or into its border.
struct SectionContent {
  std::vector<const MapShapes::Brush*> brushes;
  std::vector<const Piece*> pieces;
  /// Whether anything in it can become a block.
  bool isWanted = false;
  bool isBuried = false;
};

std::vector<SectionContent> sortIntoSections(const MapShapes& shapes, const BlockGrid& grid) {
  const Vec3 border = Vec3(SectionSamples::kBorder) * grid.blockSize();
  const Budget visits("pairs of a shape and a section; give a larger --block-size",
                      limits::kSectionVisits);
  std::vector<SectionContent> contents(grid.sectionCount());
  const auto forEachSection = [&](const Box& box, auto&& visit) {
    const auto sectionAt = [&](const Vec3& point) {
      return glm::clamp(grid.cellAt(point), glm::ivec3(0), grid.size() - 1) / BlockGrid::kSide;
    };
    const glm::ivec3 first = sectionAt(box.min - border);
    const glm::ivec3 count = sectionAt(box.max + border) - first + 1;
    visits.spend(static_cast<std::size_t>(count.x) * count.y * count.z);
    for (int i = 0; i < count.x * count.y * count.z; ++i) {
      const glm::ivec3 cell =
          (first + glm::ivec3(i % count.x, i / count.x % count.y, i / count.x / count.y)) *
          BlockGrid::kSide;
      visit(contents[grid.sectionAt(cell)],
            Box{grid.inMap(cell) - border, grid.inMap(cell + BlockGrid::kSide) + border});
    }
  };
  for (const MapShapes::Brush& brush : shapes.brushes) {
    forEachSection(brush.bounds, [&](SectionContent& content, const Box& box) {
      bool isInside = true;
      for (const Plane& side : brush.sides) {
        const float reach = glm::dot(glm::abs(side.normal), box.size()) / 2;
        if (side.heightOf(box.centre()) > reach) return;
        isInside = isInside && side.heightOf(box.centre()) < -reach;
      }
      content.brushes.push_back(&brush);
      content.isWanted |= brush.look != level::Look::Sky;
      content.isBuried |= isInside && brush.look == level::Look::Opaque;
    });
  }
  for (const Piece* piece : shapes.pieces) {
    forEachSection(piece->bounds, [&](SectionContent& content, const Box& /*box*/) {
      content.pieces.push_back(piece);
      content.isWanted |= piece->mesh != nullptr || !piece->surface->planar;
    });
  }
  return contents;
}

/// The cells that a player fills at each start.
std::vector<glm::ivec3> cellsOfStarts(const MapShapes& shapes, const BlockGrid& grid) {
  constexpr std::size_t kMostClearedStarts = 256;
  std::vector<glm::ivec3> cells;
  for (std::size_t i = 0; i < std::min(shapes.starts.size(), kMostClearedStarts); ++i) {
    for (const float height : {0.55F, 1.55F, 2.0F})
      cells.push_back(grid.cellAt(shapes.starts[i] + Vec3(0, 0, height * grid.blockSize())));
  }
  return cells;
}

void buildSections(Voxels& voxels, const MapShapes& shapes, const level::Level& level,
                   const SchematicOptions& options, ThreadPool& pool) {
  BlockGrid& grid = voxels.grid;
  const std::vector<SectionContent> contents = sortIntoSections(shapes, grid);
  const std::vector<glm::ivec3> keptClear = cellsOfStarts(shapes, grid);
  const BlockChooser chooser(level, voxels.palette, options.fillsSolids, grid.blockSize());
  const SectionSamples::IsFilled isFilled = [&](const auto& point) {
    return chooser.isFilled(point);
  };
  std::vector<std::size_t> wanted;
  for (std::size_t i = 0; i < contents.size(); ++i) {
    if (contents[i].isWanted && (options.fillsSolids || !contents[i].isBuried)) wanted.push_back(i);
  }
  requireAtMost(wanted.size(), limits::kFilledSections, "sections of 16 by 16 by 16 blocks");
  pool.forEach(wanted.size(), [&](std::size_t i) {
    SectionSamples samples(grid, wanted[i]);
    if (shapes.openSpace) samples.fillAllBut(*shapes.openSpace);
    for (const MapShapes::Brush* brush : contents[wanted[i]].brushes) samples.add(*brush);
    samples.closeThinWalls();
    for (const Piece* piece : contents[wanted[i]].pieces) samples.add(*piece, isFilled);
    if (shapes.openSpace && shapes.skyFaces != nullptr) samples.openSky(*shapes.skyFaces);
    chooser.build(samples, keptClear, wanted[i], grid);
  });
}

/// Where the floor under a start is a model that is missing, nothing else would hold a player.
void supportStarts(BlockGrid& grid, std::span<const Vec3> starts) {
  for (const Vec3& start : starts) {
    const glm::ivec3 feet = grid.cellAt(start);
    glm::ivec3 below = feet;
    while (below.z >= 0 && grid.at(below).isPassable()) --below.z;
    for (int i = 0; below.z < 0 && i < 9; ++i)
      grid.set(feet + glm::ivec3(i % 3, i / 3, 0) - 1, Palette::stone(Block::Cube));
  }
}

void measure(Voxels& voxels) {
  std::vector<std::size_t> counts(UINT16_MAX + 1);
  voxels.first = voxels.grid.size();
  for (std::size_t section = 0; section < voxels.grid.sectionCount(); ++section) {
    voxels.grid.forEachBlock(section, [&](const glm::ivec3& cell, Block block) {
      ++counts[block.code];
      voxels.first = glm::min(voxels.first, cell);
      voxels.last = glm::max(voxels.last, cell);
    });
  }
  for (std::size_t code = 0; code < counts.size(); ++code) {
    if (counts[code] != 0) voxels.counts[static_cast<std::uint16_t>(code)] = counts[code];
  }
  if (voxels.counts.empty()) fail("nothing in the map becomes a block; try a smaller --block-size");
}

glm::ivec3 chooseOrigin(const Voxels& voxels, const MapShapes& shapes) {
  const BlockGrid& grid = voxels.grid;
  for (const Vec3& start : shapes.starts) {
    if (const std::optional<glm::ivec3> footing = footingBelow(grid, start)) return *footing;
  }
  const Vec3 middle = Vec3(voxels.first + voxels.last) / 2.0F;
  std::pair<float, glm::ivec3> nearest{INFINITY, voxels.last + 1};
  for (std::size_t section = 0; section < grid.sectionCount(); ++section) {
    grid.forEachBlock(section, [&](glm::ivec3 cell, Block /*block*/) {
      ++cell.z;
      const float distance = glm::distance(Vec3(cell), middle);
      if (distance < nearest.first && isFooting(grid, cell)) nearest = {distance, cell};
    });
  }
  return nearest.second;
}

Palette readPalette(const FileSource& files, const std::optional<Path>& blockMap) {
  if (!blockMap) return Palette({});
  const Blob text = files.read(*blockMap);
  return Palette(within(blockMap->string(), [&] { return minecraft::readBlockMap(text.text()); }));
}

}  // namespace

Voxels voxelise(const importers::Input& input, const SchematicOptions& options) {
  ThreadPool& pool = input.context().pool;
  Palette palette = readPalette(input.context().mounts.files(), options.blockMap);
  const level::Level& level = input.level();
  const Stage stage(level, pool);
  MapShapes shapes = gatherShapes(stage, input.rules().engine(), input.bspVersion() != 0);
  shapes.starts.resize(std::min(shapes.starts.size(), limits::kSchematicFittings));
  shapes.ladders.resize(std::min(shapes.ladders.size(), limits::kSchematicFittings));
  const auto isModel = [](const level::MissingAsset& asset) { return asset.kind == "model"; };
  const bool lacksModels = std::any_of(level.missing.begin(), level.missing.end(), isModel);
  constexpr float kFurthestStart = 1e5F;  // in map units, beyond the edge of any real map
  for (const Vec3& start : shapes.starts) {
    if (lacksModels && glm::length(start) < kFurthestStart) shapes.bounds.add(start);
  }
  if (shapes.bounds.empty()) shapes.bounds = stage.bounds();
  Voxels voxels{.palette = std::move(palette),
                .grid = gridAround(shapes.bounds, static_cast<float>(options.blockSize))};
  input.context().timings.measure("  build blocks",
                                  [&] { buildSections(voxels, shapes, level, options, pool); });
  if (lacksModels) supportStarts(voxels.grid, shapes.starts);
  for (const Box& ladder : shapes.ladders) hangLadder(voxels.grid, ladder);
  connectBars(voxels.grid);
  placeLights(voxels.grid, level.lights, cellsOfStarts(shapes, voxels.grid));
  measure(voxels);
  voxels.origin = chooseOrigin(voxels, shapes);
  return voxels;
}

}  // namespace bsp_to_glb::output
