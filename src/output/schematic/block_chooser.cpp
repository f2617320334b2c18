#include "bsp_to_glb/output/schematic/block_chooser.hpp"

namespace bsp_to_glb::output {
namespace {

using level::Look;
using SurfacePoint = SectionSamples::SurfacePoint;
using Halves = SectionSamples::Halves;

/// In texels. A block takes one colour, so a finer texture would be decoded for nothing.
constexpr std::uint32_t kSampledTextureSide = 32;
constexpr float kLeastLampLuminance = 0.3F;
/// A translucent part of a prop with no more alpha than this is a hole.
constexpr float kMostAlphaOfHole = 0.2F;

/// Bit 0 for the lower half of a cell, and bit 1 for the upper.
Halves halvesOfCell(Halves halves, int z) {
  return halves >> 2 * z & 3;
}

/// The lower half of each cell whose two halves are set.
Halves wholeCells(Halves halves) {
  return halves & halves >> 1 & 0x5555555555555555;
}

/// The lower half of each cell of a column that is closed, as are all six beside it.
Halves buriedCells(const SectionSamples& samples, int x, int y) {
  const auto closed = [&](int dx, int dy) {
    const SectionSamples::Column& column = samples.column(x + dx, y + dy);
    return wholeCells(column.of(Look::Opaque) | column.of(Look::Sky));
  };
  const Halves own = closed(0, 0);
  return own & own << 2 & own >> 2 & closed(1, 0) & closed(-1, 0) & closed(0, 1) & closed(0, -1);
}

std::size_t shapeOf(const SectionSamples::Column& column, int z) {
  const Halves solid = column.solid();
  if (halvesOfCell(solid, z) == 2) {
    // Few blocks have slabs, so it is one only where the room below it is needed.
    constexpr int kRoomyHalves = 5;
    const bool isRoomy = (solid >> (2 * z - kRoomyHalves) & ((1 << kRoomyHalves) - 1)) == 0;
    return isRoomy ? Block::Cube : Block::TopSlab;
  }
  // A stair has a whole lower half, two quarters on that, and nothing above.
  std::size_t raised = 0;
  bool isStep = (solid >> (2 * z + 2) & 1) == 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const Halves three = column.quarters[i] >> 2 * z & 7;
    isStep = isStep && (three == 1 || three == 3);
    raised |= (three >> 1 & 1) << i;
  }
  constexpr std::array<std::size_t, 4> kRaisedOfBearing{0b1001, 0b0011, 0b0110, 0b1100};
  for (std::size_t bearing = 0; isStep && bearing < 4; ++bearing) {
    if (raised == kRaisedOfBearing[bearing]) return Block::Stairs + bearing;
  }
  return halvesOfCell(solid, z) == 1 ? Block::BottomSlab : Block::Cube;
}

/// A cell with no face of its own takes after the nearest that has one.
const SurfacePoint& surfaceNear(const SectionSamples& samples, const glm::ivec3& cell) {
  constexpr std::array<glm::ivec3, 6> kWays{
      {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1}}};
  for (int distance = 1; distance <= 2 && samples.surfaceOf(cell).piece == nullptr; ++distance) {
    for (const glm::ivec3& way : kWays) {
      const SurfacePoint& other = samples.surfaceOf(cell + way * distance);
      if (other.piece != nullptr && other.piece->surface != nullptr &&
          other.piece->alphaMode() == level::AlphaMode::Opaque)
        return other;
    }
  }
  return samples.surfaceOf(cell);
}

bool showsSecondLayer(const SurfacePoint& point) {
  if (point.piece->surface == nullptr || !point.piece->material->blend) return false;
  const std::vector<geometry::Vertex>& vertices = point.piece->surface->mesh.vertices;
  const auto [a, b, c] = point.piece->triangle(point.triangle);
  const float alpha = vertices[a].alpha +
                      (vertices[b].alpha - vertices[a].alpha) * point.weights.x +
                      (vertices[c].alpha - vertices[a].alpha) * point.weights.y;
  return alpha > 127;  // of 255
}

bool isNamedGlass(const level::Material& material) {
  return matchesAnyOf(material.name, "*glass* *window*");
}

/// A compiler makes a whole brush a window or a grate if one side is seen through, even its
/// underside. Such a brush is still a floor if its top is opaque. A material whose texture is
/// missing only seems opaque.
bool isOpaqueFloor(const SurfacePoint& point) {
  constexpr float kLeastFloorNormalZ = 0.7F;  // the steepest slope that players can walk on
  const Piece& piece = *point.piece;
  if (piece.surface == nullptr || piece.alphaMode() != level::AlphaMode::Opaque ||
      !piece.material->base.pbr.baseTexture || isNamedGlass(*piece.material))
    return false;
  const auto [a, b, c] = piece.corners(point.triangle);
  return unitOr(glm::cross(b - a, c - a), Vec3(0)).z >= kLeastFloorNormalZ;
}

}  // namespace

BlockChooser::BlockChooser(const level::Level& level, const Palette& palette, bool fillsSolids,
                           float blockSize)
    : level_(level),
      palette_(palette),
      fillsSolids_(fillsSolids),
      blockSize_(blockSize),
      textures_(level.images, kSampledTextureSide),
      materials_(level.materials.size()) {}

const BlockChooser::MaterialBlocks& BlockChooser::blocksOf(const level::Material& material) const {
  return materials_[&material - level_.materials.data()].get([&] {
    MaterialBlocks blocks{.traits = palette_.traitsOf(material)};
    const auto meanOf = [&](const std::optional<level::Texture>& texture) {
      return texture ? Vec3(textures_.mean(texture->image)) : Vec3(1);
    };
    const level::Pbr& base = material.base.pbr;
    if (blocks.traits.special == Block::Air &&
        luminance(base.emissive * meanOf(base.emissiveTexture)) > kLeastLampLuminance)
      blocks.traits.special = Block::Lamp;
    for (std::size_t i = 0; i < 2; ++i) {
      const level::Pbr& pbr = i == 1 && material.blend ? material.blend->pbr : base;
      const Vec3 colour = Vec3(pbr.baseColour) * meanOf(pbr.baseTexture);
      blocks.kinds[i] = {palette_.choose(blocks.traits, colour, Block::Cube).kind(),
                         palette_.choose(blocks.traits, colour, Block::BottomSlab).kind()};
    }
    return blocks;
  });
}

/// A prop's texture holds all its parts, so its mean would say little.
Vec4 BlockChooser::colourAt(const SurfacePoint& point) const {
  const level::Pbr& pbr = point.piece->material->base.pbr;
  if (!pbr.baseTexture) return pbr.baseColour;
  const std::vector<Vec2>& uvs = point.piece->mesh->uvs;
  const auto [a, b, c] = point.piece->triangle(point.triangle);
  const geometry::Corners corners = point.piece->corners(point.triangle);
  const float width = 0.7F * blockSize_ * glm::distance(uvs[a], uvs[b]) /
                      std::max(glm::distance(corners[0], corners[1]), 0.01F);
  const Vec2 uv =
      uvs[a] + (uvs[b] - uvs[a]) * point.weights.x + (uvs[c] - uvs[a]) * point.weights.y;
  return pbr.baseColour *
         textures_.sample(pbr.baseTexture->image, {uv, {width, 0}, {0, width}}, {});
}

bool BlockChooser::isFilled(const SurfacePoint& point) const {
  const Palette::Traits& traits = blocksOf(*point.piece->material).traits;
  return traits.ruledKind != std::size_t{Block::Air} &&
         (point.piece->alphaMode() == level::AlphaMode::Opaque ||
          colourAt(point).a > kMostAlphaOfHole);
}

Block BlockChooser::solidBlock(const SectionSamples& samples, const glm::ivec3& cell) const {
  const SectionSamples::Column& column = samples.column(cell.x, cell.y);
  const bool isOpaque =
      halvesOfCell(column.of(Look::Opaque) | column.terrain | column.props, cell.z) != 0;
  const bool isGlass = halvesOfCell(column.of(Look::Glass), cell.z) != 0;
  const SurfacePoint& point = isOpaque ? surfaceNear(samples, cell) : samples.surfaceOf(cell);
  const std::size_t shape = shapeOf(column, cell.z);
  if (point.piece == nullptr)
    return isOpaque ? Palette::stone(shape) : Block(isGlass ? Block::Glass : Block::Bars);
  const MaterialBlocks& blocks = blocksOf(*point.piece->material);
  const Palette::Traits& traits = blocks.traits;
  if (traits.ruledKind) return palette_.shaped(*traits.ruledKind, shape);
  if (!isOpaque && traits.special != Block::Leaves && !isOpaqueFloor(point)) {
    const bool isPane =
        isNamedGlass(*point.piece->material) || (isGlass && traits.special != Block::Bars);
    return {isPane ? Block::Glass : Block::Bars};
  }
  if (point.piece->mesh != nullptr) {
    const Vec3 colour = colourAt(point);
    // A green cut-out is foliage, whatever its name.
    if (traits.special == Block::Bars && colour.g > 1.1F * std::max(colour.r, colour.b))
      return {Block::Leaves};
    if (traits.special != Block::Leaves &&
        (traits.special != Block::Bars || traits.substance != Substance::Metal))
      return traits.special == Block::Glass ? Block(Block::Glass)
                                            : palette_.choose(traits, colour, shape);
  }
  if (traits.special != Block::Air && (traits.special != Block::Lamp || shape == Block::Cube))
    return {traits.special};
  // No slab is green or white enough for a meadow or a snowfield.
  const bool staysWhole =
      halvesOfCell(column.terrain, cell.z) != 0 &&
      (traits.substance == Substance::Grass || traits.substance == Substance::Snow);
  const std::size_t used = staysWhole ? std::size_t{Block::Cube} : shape;
  return {blocks.kinds[showsSecondLayer(point) ? 1 : 0][used == Block::Cube ? 0 : 1], used};
}

void BlockChooser::build(const SectionSamples& samples, std::span<const glm::ivec3> keptClear,
                         std::size_t section, BlockGrid& grid) const {
  constexpr glm::ivec3 kFirst = SectionSamples::kBorder;
  const glm::ivec3 toGrid = grid.firstCellOf(section) - kFirst;
  std::vector<glm::ivec3> hollows;
  for (int i = 0; i < BlockGrid::kSide * BlockGrid::kSide; ++i) {
    glm::ivec3 cell = kFirst + glm::ivec3(i % BlockGrid::kSide, i / BlockGrid::kSide, 0);
    const SectionSamples::Column& column = samples.column(cell.x, cell.y);
    const Halves liquid = column.of(Look::Water) | column.of(Look::Lava);
    if ((column.solid() | liquid) == 0) continue;
    const Halves buried = buriedCells(samples, cell.x, cell.y);
    const Halves ofPropsAlone = column.props & ~column.terrain & ~column.of(Look::Opaque);
    for (; cell.z < kFirst.z + BlockGrid::kSide; ++cell.z) {
      Halves solid = halvesOfCell(column.solid(), cell.z);
      if (solid != 0 && solid == halvesOfCell(ofPropsAlone, cell.z) &&
          std::count(keptClear.begin(), keptClear.end(), cell + toGrid) != 0)
        solid = 0;
      const bool isWet = halvesOfCell(column.of(Look::Water) & ~column.solid(), cell.z) != 0;
      Block block;
      if (solid == 0) {
        if ((halvesOfCell(liquid, cell.z) & 1) != 0) block = {isWet ? Block::Water : Block::Lava};
      } else if (halvesOfCell(buried, cell.z) == 0) {
        block = solidBlock(samples, cell);
        if (isWet && block.kind() >= Block::FirstBuilding && !block.isCube())
          block = {block.kind(), block.variant() + Block::Waterlogged};
      } else if (fillsSolids_) {
        block = Palette::stone(Block::Cube);
      } else {
        hollows.push_back(cell + toGrid);
      }
      if (block != Block()) grid.set(cell + toGrid, block);
    }
  }
  if (grid.section(section) == nullptr) return;
  for (const glm::ivec3& cell : hollows) grid.set(cell, {Block::Hollow});
}

}  // namespace bsp_to_glb::output
