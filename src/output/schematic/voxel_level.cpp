#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/output/schematic/voxels.hpp"

namespace bsp_to_glb::output {
namespace {

/// The half of a cell that lies in this direction, or a thinner part.
Box partTowards(const Vec3& way, float thickness) {
  return {glm::max(way, 0.0F) * (1 - thickness), 1.0F + glm::min(way, 0.0F) * (1 - thickness)};
}

/// In a cell from 0 to 1.
std::vector<Box> boxesOf(Block block) {
  const std::size_t variant = block.variant();
  if (block.kind() == Block::Light) return {};
  if (block.kind() == Block::Ladder) return {partTowards(kBearings[variant], 0.1F)};
  if (block.kind() == Block::Bars) {
    std::vector<Box> bars{{Vec3(0.44F, 0.44F, 0), Vec3(0.56F, 0.56F, 1)}};
    for (std::size_t i = 0; i < kBearings.size(); ++i) {
      const Vec3 shift = Vec3(kBearings[i]) / 3.0F;
      if ((variant >> i & 1) != 0) bars.push_back({bars[0].min + shift, bars[0].max + shift});
    }
    return bars;
  }
  const std::size_t shape = variant % Block::Waterlogged;
  if (shape == Block::Cube) return {{Vec3(0), Vec3(1)}};
  std::vector boxes{partTowards({0, 0, shape == Block::TopSlab ? 1 : -1}, 0.5F)};
  if (shape >= Block::Stairs)
    boxes.push_back(partTowards(kBearings[shape - Block::Stairs] + glm::ivec3(0, 0, 1), 0.5F));
  return boxes;
}

/// The faces of one section, by the kind of their blocks.
class SectionMesher {
 public:
  explicit SectionMesher(const BlockGrid& grid) : grid_(grid) {}

  void add(const glm::ivec3& cell, Block block) {
    for (const Box& box : boxesOf(block)) {
      for (int axis = 0; axis < 3; ++axis) {
        for (const int sign : {-1, 1}) addSide(cell, block, box, axis, sign);
      }
    }
  }

  std::map<std::size_t, level::Surface> surfaces;

 private:
  bool isHidden(const glm::ivec3& cell, Block block, const Box& box, int axis, int sign) const {
    if ((sign < 0 ? box.min[axis] : 1 - box.max[axis]) > 0) return false;
    glm::ivec3 beside = cell;
    beside[axis] += sign;
    const Block other = grid_.at(beside);
    return other.kind() == Block::Hollow || (other.isCube() && other.kind() != Block::Glass) ||
           (other == block && (axis < 2 || box.size() == Vec3(1)));
  }

  /// Like sides in a row become one.
  void addSide(const glm::ivec3& cell, Block block, Box box, int axis, int sign) {
    if (isHidden(cell, block, box, axis, sign)) return;
    const int along = axis == 0 ? 1 : 0;
    const auto continuesAt = [&](int steps) {
      glm::ivec3 other = cell;
      other[along] += steps;
      return box.size()[along] == 1 && grid_.at(other) == block &&
             grid_.sectionAt(other) == grid_.sectionAt(cell) &&
             !isHidden(other, block, box, axis, sign);
    };
    if (continuesAt(-1)) return;
    int length = 1;
    while (continuesAt(length)) ++length;
    box.max[along] += static_cast<float>(length - 1);

    // As in the game, the top is brightest and each pair of sides has a shade of its own.
    const float shade = axis == 2 ? (sign > 0 ? 1.0F : 0.3F) : axis == 1 ? 0.62F : 0.4F;
    level::Surface& surface = surfaces[block.kind()];
    const auto first = static_cast<std::uint32_t>(surface.mesh.vertices.size());
    for (const glm::ivec2 corner : {glm::ivec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
      Vec3 share(sign > 0 ? 1 : 0);
      share[(axis + 1) % 3] = static_cast<float>(corner[sign > 0 ? 0 : 1]);
      share[(axis + 2) % 3] = static_cast<float>(corner[sign > 0 ? 1 : 0]);
      const Vec3 inCell = glm::mix(box.min, box.max, share);
      geometry::Vertex& vertex = surface.mesh.vertices.emplace_back();
      vertex = {.position = grid_.inMap(Vec3(cell) + inCell),
                .normal = Vec3(0),
                .uv = geometry::projectAlong(axis, inCell)};
      vertex.normal[axis] = static_cast<float>(sign);
      surface.vertexLight.emplace_back(block.kind() == Block::Lamp ? 1 : shade);
    }
    surface.mesh.triangles.push_back({first, first + 1, first + 2});
    surface.mesh.triangles.push_back({first, first + 2, first + 3});
  }

  const BlockGrid& grid_;
};

/// White, with a darker rim that tells one block from the next.
ImageRecipe rimTexture() {
  constexpr std::uint32_t kSide = 16;
  const auto paint = [](std::uint32_t /*maxSide*/) {
    Image image(kSide, kSide);
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      image.pixels[i] = i < kSide || i % kSide == 0 ? Rgba8(222, 222, 222, 255) : Rgba8(255);
    return image;
  };
  return {.name = "block", .decode = paint, .size = glm::uvec2(kSide), .exact = true};
}

level::Material materialOf(const Palette& palette, std::size_t kind, std::size_t rim) {
  const std::string state = palette.stateOf({kind});
  const Vec4 colour = palette.colourOf({kind});
  return {.name = state.substr(0, state.find('[')),
          .base = {.pbr = {.baseColour = colour,
                           .baseTexture = level::Texture{.image = rim, .pointSampled = true},
                           .alphaMode =
                               colour.a < 1 ? level::AlphaMode::Blend : level::AlphaMode::Opaque}}};
}

/// Of its logic, a map keeps its starts and where its teleports lead.
level::Logic placesOf(level::Logic logic) {
  std::erase_if(logic.actors, [](const level::Actor& actor) {
    return !isOneOf(actor.kind, {"start", "teleport", "plain"});
  });
  for (level::Actor& actor : logic.actors) {
    actor.wires.clear();
    actor.parent.reset();
  }
  return logic;
}

}  // namespace

level::Level levelOf(const Voxels& voxels, const level::Level& original, ThreadPool& pool) {
  const BlockGrid& grid = voxels.grid;
  const Budget vertices("vertices of blocks; give a larger --block-size", limits::kVertices);
  std::vector<std::map<std::size_t, level::Surface>> sections(grid.sectionCount());
  pool.forEach(sections.size(), 16, [&](std::size_t section) {
    SectionMesher mesher(grid);
    grid.forEachBlock(section,
                      [&](const glm::ivec3& cell, Block block) { mesher.add(cell, block); });
    for (const auto& [kind, surface] : mesher.surfaces)
      vertices.spend(surface.mesh.vertices.size());
    sections[section] = std::move(mesher.surfaces);
  });

  level::Level level{.start = original.start, .viewpoints = original.viewpoints};
  level.logic = placesOf(original.logic.value_or(level::Logic()));
  level.add(level::Node{.name = "blocks"});
  level.collision.bodies.emplace_back();
  std::vector<level::Collider>& colliders = level.collision.shapes.emplace_back();
  const std::size_t rim = level.images.add(rimTexture());
  std::map<std::size_t, std::size_t> materials;
  for (std::map<std::size_t, level::Surface>& surfaces : sections) {
    for (auto& [kind, surface] : surfaces) {
      const auto [found, isNew] = materials.try_emplace(kind, level.materials.size());
      if (isNew) level.add(materialOf(voxels.palette, kind, rim));
      if (!Block(kind).isPassable())
        colliders.push_back(level::surfaceCollider("blocks", surface.mesh));
      surface.material = found->second;
      surface.planar = false;
      level.surfaces.push_back(std::move(surface));
    }
  }
  return level;
}

}  // namespace bsp_to_glb::output
