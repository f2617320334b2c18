#include "bsp_to_glb/output/schematic/section_samples.hpp"

namespace bsp_to_glb::output {
namespace {

using level::Look;
using Halves = SectionSamples::Halves;

constexpr glm::ivec3 kLastSample = SectionSamples::kCount - 1;
/// Many faces lie exactly at the centre of a cell. This puts each sample to one side of them.
constexpr Vec3 kSampleOffset(0.5031F, 0.5043F, 0.5057F);

/// The first and the last sample in a box. The last is before the first if it holds none.
std::array<glm::ivec3, 2> samplesIn(const Box& box) {
  return {glm::ceil(glm::clamp(box.min, Vec3(0), Vec3(SectionSamples::kCount))),
          glm::floor(glm::clamp(box.max, Vec3(-1), Vec3(kLastSample)))};
}

Halves halvesBetween(const Vec2& heights) {
  const auto [first, last] = samplesIn({Vec3(heights[0]) * Vec3(0, 0, 1), Vec3(0, 0, heights[1])});
  return first.z > last.z ? 0 : (Halves{2} << last.z) - (Halves{1} << first.z);
}

/// Where the line through `point` along an axis enters and leaves a convex solid.
Vec2 chordOf(std::span<const Plane> sides, const Box& box, Vec3 point, int axis) {
  Vec2 chord(box.min[axis], box.max[axis]);
  point[axis] = 0;
  for (const Plane& side : sides) {
    const float height = side.heightOf(point);
    const float slope = side.normal[axis];
    if (slope > 0) chord[1] = std::min(chord[1], -height / slope);
    if (slope < 0) chord[0] = std::max(chord[0], -height / slope);
    if (chord[0] > chord[1] || (slope == 0 && height > 0)) return {1, 0};
  }
  return chord;
}

/// Where a line of samples crosses a triangle.
struct Crossing {
  SectionSamples::SurfacePoint point;
  int axis;
  /// The samples on its two sides.
  glm::ivec3 behind;
  glm::ivec3 front;
  bool isNearerBehind;
};

}  // namespace

SectionSamples::SectionSamples(const BlockGrid& grid, std::size_t section)
    : columns_(std::size_t{kCount.x} * kCount.y), surfaces_(columns_.size() * kCells.z) {
  const Vec3 scale = Vec3(1, 1, 2) / grid.blockSize();
  const Vec3 corner = grid.inMap(grid.firstCellOf(section) - kBorder);
  toSamples_ = Transform::fromAngles(-corner * scale - kSampleOffset, Vec3(0), scale);
}

Box SectionSamples::bounds() const {
  const Vec3 scale = toSamples_.vector(Vec3(1));
  return {-toSamples_.origin / scale, (Vec3(kLastSample) - toSamples_.origin) / scale};
}

void SectionSamples::fillAllBut(const Box& openSpace) {
  const Box open = toSamples_.bounds(openSpace).grown(-0.05F);
  for (int i = 0; i < kCount.x * kCount.y; ++i) {
    const Vec2 at(i % kCount.x, i / kCount.x);
    const bool isInside = glm::clamp(at, Vec2(open.min), Vec2(open.max)) == at;
    columns_[i].of(Look::Opaque) = isInside ? ~halvesBetween({open.min.z, open.max.z}) : ~Halves{0};
  }
}

void SectionSamples::add(const MapShapes::Brush& brush) {
  const Vec3 scale = toSamples_.vector(Vec3(1));
  std::vector<Plane> sides;
  bool isBox = true;
  for (const Plane& side : brush.sides) {
    const Vec3 normal = side.normal / scale;
    sides.push_back({normal, side.distance + glm::dot(normal, toSamples_.origin)});
    isBox = isBox && brightestChannel(glm::abs(side.normal)) == 1;
  }
  const Box box = toSamples_.bounds(brush.bounds);
  const auto [first, last] = samplesIn(box.grown(0.25F));
  constexpr std::array<Vec3, 4> kQuarters{{{1, 1, 0}, {1, -1, 0}, {-1, -1, 0}, {-1, 1, 0}}};
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      Column& here = columnAt({x, y, 0});
      here.of(brush.look) |= halvesBetween(chordOf(sides, box, {x, y, 0}, 2));
      for (std::size_t i = 0; i < 4 && brush.look == Look::Opaque; ++i)
        here.quarters[i] |=
            halvesBetween(chordOf(sides, box, Vec3(x, y, 0) + kQuarters[i] / 4.0F, 2));
    }
  }
  if (brush.look != Look::Opaque && brush.look != Look::Glass && brush.look != Look::Bars) return;
  // A rail or a pole is no wall.
  constexpr float kLeastWallWidth = 6;  // in map units
  const Vec3 size = brush.bounds.size();
  const float middleSide =
      std::max(std::min(size.x, size.y), std::min(std::max(size.x, size.y), size.z));
  if (middleSide < kLeastWallWidth) return;
  for (int axis = 0; axis < 3; ++axis) {
    if (!isBox || box.size()[axis] < 1) addLines(sides, box, axis, brush.look);
  }
}

void SectionSamples::addLines(std::span<const Plane> sides, const Box& box, int axis, Look look) {
  auto [first, last] = samplesIn(box);
  first[axis] = last[axis] = 0;
  for (glm::ivec3 at = first; at.z <= last.z; ++at.z) {
    for (at.y = first.y; at.y <= last.y; ++at.y) {
      for (at.x = first.x; at.x <= last.x; ++at.x) {
        const Vec2 chord = chordOf(sides, box, at, axis);
        if (chord[0] > chord[1] || chord[0] < 0 ||
            chord[1] >= static_cast<float>(kLastSample[axis]))
          continue;
        const auto before = static_cast<int>(chord[0]);
        if (before != static_cast<int>(chord[1])) continue;
        const int nearer = glm::fract((chord[0] + chord[1]) / 2) < 0.5F ? 0 : 1;
        ThinWall& wall = thinWalls_.emplace_back(ThinWall{at, at, look});
        wall.nearer[axis] = before + nearer;
        wall.further[axis] = before + 1 - nearer;
      }
    }
  }
}

void SectionSamples::closeThinWalls() {
  // A pane of glass does not stand in for a wall, as the wall may be what holds water.
  std::erase_if(thinWalls_, [&](const ThinWall& wall) {
    const auto isClosed = [&](const glm::ivec3& at) {
      return ((columnAt(at).of(Look::Opaque) | columnAt(at).of(wall.look)) >> at.z & 1) != 0;
    };
    return isClosed(wall.nearer) || isClosed(wall.further);
  });
  for (const ThinWall& wall : thinWalls_)
    columnAt(wall.nearer).of(wall.look) |= Halves{1} << wall.nearer.z;
}

template <class Visit>
void SectionSamples::forEachCrossing(const Piece& piece, Visit&& visit) {
  const Transform transform = toSamples_ * piece.transform;
  std::vector<Vec3> points(piece.vertexCount());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = transform.point(piece.position(i));
  for (std::uint32_t index = 0; index < piece.triangleCount(); ++index) {
    const geometry::Triangle corners = piece.triangle(index);
    const Vec3& a = points[corners[0]];
    const Vec3& b = points[corners[1]];
    const Vec3& c = points[corners[2]];
    const Vec3 area = glm::cross(b - a, c - a);
    // A piece's bounds do not show a corner that is not a number.
    if (!std::isfinite(area.x + area.y + area.z)) continue;
    const auto range = samplesIn({glm::min(glm::min(a, b), c), glm::max(glm::max(a, b), c)});
    for (int axis = 0; axis < 3; ++axis) {
      const int u = (axis + 1) % 3;
      const int v = (axis + 2) % 3;
      if (range[0][u] > range[1][u] || range[0][v] > range[1][v] || std::abs(area[axis]) < 1e-6F)
        continue;
      // A floor goes before the walls of its cell.
      const float priority =
          std::abs(area[axis]) / glm::length(area) * (axis == 2 && area.z > 0 ? 3.0F : 1.0F);
      glm::ivec3 at(0);
      for (at[v] = range[0][v]; at[v] <= range[1][v]; ++at[v]) {
        for (at[u] = range[0][u]; at[u] <= range[1][u]; ++at[u]) {
          const Vec3 way = Vec3(at) - a;
          const Vec2 weights =
              Vec2(glm::cross(way, c - a)[axis], glm::cross(b - a, way)[axis]) / area[axis];
          if (weights.x < -1e-4F || weights.y < -1e-4F || weights.x + weights.y > 1.0001F) continue;
          const float along = (a + (b - a) * weights.x + (c - a) * weights.y)[axis];
          const bool isWithin = along >= 0 && along < static_cast<float>(kLastSample[axis]);
          if (!isWithin) continue;
          const bool facesUp = area[axis] > 0;
          Crossing crossing{.point = {&piece, index, weights, priority},
                            .axis = axis,
                            .behind = at,
                            .front = at,
                            .isNearerBehind = (glm::fract(along) < 0.5F) == facesUp};
          crossing.behind[axis] = static_cast<int>(along) + (facesUp ? 0 : 1);
          crossing.front[axis] = static_cast<int>(along) + (facesUp ? 1 : 0);
          visit(crossing);
        }
      }
    }
  }
}

void SectionSamples::offerSurface(const glm::ivec3& sample, const SurfacePoint& offered) {
  SurfacePoint& held = surfaces_[(sample.z / 2 * kCells.y + sample.y) * kCells.x + sample.x];
  if (offered.priority > held.priority) held = offered;
}

void SectionSamples::add(const Piece& piece, const IsFilled& isFilled) {
  const bool isOfWorld = piece.group == level::Group::World;
  forEachCrossing(piece, [&](const Crossing& crossing) {
    if (piece.mesh != nullptr) {
      const glm::ivec3& at = crossing.isNearerBehind ? crossing.behind : crossing.front;
      Column& here = columnAt(at);
      const Halves cell = Halves{3} << (at.z & ~1);
      if (((here.of(Look::Opaque) | here.terrain) & cell) == cell || !isFilled(crossing.point))
        return;
      here.props |= Halves{1} << at.z;
      return offerSurface(at, crossing.point);
    }
    if (!piece.surface->planar) {
      // Ground is never a slab that hangs in the air.
      const glm::ivec3& at = crossing.behind;
      const bool isGround = crossing.axis == 2 && crossing.front.z > at.z;
      columnAt(at).terrain |= Halves{1} << at.z | (isGround ? Halves{1} << at.z >> 1 : 0);
    }
    for (const glm::ivec3& at : {crossing.behind, crossing.front}) {
      // The surface of water says nothing of the ground below it.
      const bool isOpaque = (columnAt(at).of(Look::Opaque) >> at.z & 1) != 0;
      if (isOfWorld && isOpaque && piece.alphaMode() != level::AlphaMode::Opaque) continue;
      if (isSolid(at)) return offerSurface(at, crossing.point);
    }
  });
}

void SectionSamples::openSky(const Piece& skyFaces) {
  forEachCrossing(skyFaces, [&](const Crossing& crossing) {
    const glm::ivec3& at = crossing.behind;
    if (surfaceOf(at / glm::ivec3(1, 1, 2)).piece != nullptr) return;
    const Halves cell = Halves{3} << (at.z & ~1);
    columnAt(at).of(Look::Sky) |= cell;
    columnAt(at).of(Look::Opaque) &= ~cell;
  });
}

}  // namespace bsp_to_glb::output
