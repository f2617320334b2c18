#include "bsp_to_glb/lighting/bake/charts.hpp"

#include <algorithm>
#include <numeric>

namespace bsp_to_glb::lighting {
namespace {

using geometry::Triangle;
using geometry::Vertex;

/// In units, and more than the slack of a ray's test.
constexpr float kSampleLift = 0.5F;
/// In luxels. With a luxel past each end, a chart is 512 wide at most.
constexpr float kLongestSide = 510;

/// The units to one repeat of the texture along each of its axes. Nothing if it has no area.
std::optional<Vec2> lengthsOfRepeat(const geometry::Mesh& mesh) {
  DVec2 lengths(0);
  double area = 0;
  for (const auto& [a, b, c] : mesh.triangles) {
    const Vertex& first = mesh.vertices[a];
    const DVec2 u = mesh.vertices[b].uv - first.uv;
    const DVec2 v = mesh.vertices[c].uv - first.uv;
    const DVec3 p = mesh.vertices[b].position - first.position;
    const DVec3 q = mesh.vertices[c].position - first.position;
    lengths += DVec2(glm::length(p * v.y - q * u.y), glm::length(q * u.x - p * v.x));
    area += std::abs(geometry::cross(u, v));
  }
  return area > 1e-9 ? std::optional(Vec2(lengths / area)) : std::nullopt;
}

/// The weights of the point of a triangle that is nearest to `point`, and its squared distance.
std::pair<Vec3, float> nearestOnEdges(const std::array<Vec2, 3>& corners, const Vec2& point) {
  std::pair<Vec3, float> nearest{Vec3(1, 0, 0), INFINITY};
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    const Vec2 edge = corners[next] - corners[i];
    const float share = std::clamp(
        glm::dot(point - corners[i], edge) / (glm::dot(edge, edge) + 1e-12F), 0.0F, 1.0F);
    const Vec2 way = corners[i] + edge * share - point;
    if (glm::dot(way, way) >= nearest.second) continue;
    nearest = {Vec3(0), glm::dot(way, way)};
    nearest.first[i] = 1 - share;
    nearest.first[next] = share;
  }
  return nearest;
}

/// Of one sample.
struct NearestTriangle {
  const Triangle* triangle = nullptr;
  Vec3 weights{0};
  /// Of the sample's own place, which may be outside.
  Vec3 trueWeights{0};
  /// Samples that are further than the diagonal of a luxel are never seen.
  float squaredDistance = 2.01F;
};

std::vector<NearestTriangle> findNearestTriangles(const Chart& chart, const SampleGrid& grid) {
  std::vector<NearestTriangle> nearestOfSample(grid.count());
  for (const Triangle& triangle : chart.mesh.triangles) {
    std::array<Vec2, 3> corners;
    for (std::size_t i = 0; i < 3; ++i)
      corners[i] = grid.fromLuxel(chart.mesh.vertices[triangle[i]].luxel);
    const auto& [a, b, c] = corners;
    const double area = geometry::cross(b - a, c - a);
    const glm::ivec2 first = glm::max(glm::ivec2(glm::min(glm::min(a, b), c)), 0);
    const glm::ivec2 last = glm::min(glm::ivec2(glm::max(glm::max(a, b), c)) + 1, grid.size - 1);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        NearestTriangle& held = nearestOfSample[y * grid.size.x + x];
        if (held.squaredDistance == 0) continue;
        const Vec2 way = Vec2(x, y) - a;
        const DVec2 own = DVec2(geometry::cross(way, c - a), geometry::cross(b - a, way)) / area;
        const Vec3 weights(1 - own.x - own.y, own);
        const bool isInside = weights.x >= 0 && weights.y >= 0 && weights.z >= 0;
        const auto [nearest, distance] =
            isInside ? std::pair(weights, 0.0F) : nearestOnEdges(corners, Vec2(x, y));
        if (distance < held.squaredDistance)
          held = {&triangle, nearest, std::abs(area) > 1e-3 ? weights : nearest, distance};
      }
    }
  }
  return nearestOfSample;
}

/// Only from within a solid are the backs of faces seen in two directions.
/// The rays slant, so that they do not run along walls.
bool isBuried(const SamplePoint& sample, const geometry::RayCaster& walls) {
  for (const float side : {1.0F, -1.0F}) {
    const auto hit = walls.cast(sample.position,
                                (sample.flatNormal + side * Vec3(0.31F, 0.27F, 0.23F)) * 512.0F);
    if (!hit || !hit->isFromBehind) return false;
  }
  return true;
}

}  // namespace

std::vector<std::vector<Triangle>> connectedParts(const geometry::Mesh& mesh) {
  // A union-find over the vertices, with path halving.
  std::vector<std::uint32_t> parents(mesh.vertices.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](std::uint32_t vertex) {
    while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    for (const std::uint32_t other : {b, c}) parents[rootOf(other)] = rootOf(a);
  }
  std::vector<std::vector<Triangle>> parts;
  std::vector<std::size_t> partOfRoot(parents.size(), SIZE_MAX);
  for (const Triangle& triangle : mesh.triangles) {
    std::size_t& part = partOfRoot[rootOf(triangle[0])];
    if (part == SIZE_MAX) {
      part = parts.size();
      parts.emplace_back();
    }
    parts[part].push_back(triangle);
  }
  return parts;
}

void layOutLuxels(Chart& chart, float luxelSize) {
  geometry::Mesh& mesh = chart.mesh;
  DVec3 area(0);
  double sum = 0;
  for (const Triangle& triangle : mesh.triangles) {
    area += mesh.areaVector(triangle);
    sum += glm::length(mesh.areaVector(triangle));
  }
  chart.isFlat = glm::length(area) > 0.9999 * sum;
  // A texture lies on terrain or a curve without folding over.
  const std::optional<Vec2> repeat = chart.isFlat ? std::nullopt : lengthsOfRepeat(mesh);
  // Charts at 45 degrees must all choose the same axis.
  const int axis = largestAxis(Vec3(glm::abs(area)) * Vec3(1, 1.01F, 1.02F));
  Box box;
  for (Vertex& vertex : mesh.vertices) {
    vertex.luxel = repeat ? (vertex.uv - mesh.vertices[0].uv) * *repeat
                          : geometry::projectAlong(axis, vertex.position);
    vertex.luxel = isFinite(vertex.luxel) ? glm::clamp(vertex.luxel, -1e7F, 1e7F) : Vec2(0);
    box.add(Vec3(vertex.luxel, 0));
  }
  while (std::max(box.size().x, box.size().y) > kLongestSide * luxelSize) luxelSize *= 2;
  chart.offset = glm::floor(Vec2(box.min) / luxelSize + 1e-3F);
  chart.size =
      glm::max(glm::ivec2(glm::ceil(Vec2(box.max) / luxelSize - 1e-3F)) - chart.offset + 1, 1);
  for (Vertex& vertex : mesh.vertices)
    vertex.luxel =
        glm::clamp(vertex.luxel / luxelSize - Vec2(chart.offset), Vec2(0), Vec2(chart.size - 1));
}

SampleGrid::SampleGrid(const Chart& chart, int stride)
    : scale(1 / static_cast<float>(stride)),
      shift(Vec2((chart.offset % stride + stride) % stride) * scale),
      size(glm::ivec2(glm::ceil(fromLuxel(chart.size - 1) - 1e-3F)) + 1) {}

std::vector<SamplePoint> placeSamples(const Chart& chart, const SampleGrid& grid,
                                      const geometry::RayCaster& walls) {
  const std::vector<NearestTriangle> nearestOfSample = findNearestTriangles(chart, grid);
  std::vector<SamplePoint> samples(nearestOfSample.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const NearestTriangle& nearest = nearestOfSample[i];
    if (nearest.triangle == nullptr) continue;
    const auto mixed = [&](Vec3 Vertex::*member, const Vec3& weights) {
      const auto [a, b, c] = *nearest.triangle;
      const Vec3& first = chart.mesh.vertices[a].*member;
      return first + (chart.mesh.vertices[b].*member - first) * weights.y +
             (chart.mesh.vertices[c].*member - first) * weights.z;
    };
    SamplePoint& sample = samples[i];
    sample.flatNormal = unitOr(chart.mesh.areaVector(*nearest.triangle), Vec3(0, 0, 1));
    sample.normal = unitOr(mixed(&Vertex::normal, nearest.weights), sample.flatNormal);
    const Vec3 lift = sample.flatNormal * kSampleLift;
    const Vec3 onChart = mixed(&Vertex::position, nearest.weights);
    sample.position = onChart + lift;
    if (std::min({nearest.weights.x, nearest.weights.y, nearest.weights.z}) < 0.02F) {
      // An edge is often the foot of a wall.
      const Vec3 inward = mixed(&Vertex::position, Vec3(1.0F / 3)) - onChart;
      const Vec3 inside =
          sample.position + inward * std::min(1.0F, 2 / (glm::length(inward) + 1e-6F));
      const Vec3 wanted =
          chart.isFlat ? mixed(&Vertex::position, nearest.trueWeights) + lift : sample.position;
      const Vec3 way = wanted - inside;
      sample.position =
          walls.isBlocked(inside, way + unitOr(way, Vec3(0)) * kSampleLift) ? inside : wanted;
    }
    sample.isValid = !isBuried(sample, walls);
  }
  return samples;
}

void fillGaps(std::span<Vec3> light, std::span<const SamplePoint> samples, const glm::ivec2& size) {
  std::vector<bool> isKnown(samples.size());
  std::vector<int> reached;
  for (int i = 0; i < std::ssize(samples); ++i) {
    isKnown[i] = samples[i].isValid;
    if (isKnown[i]) reached.push_back(i);
  }
  for (std::size_t next = 0; next < reached.size() && reached.size() < samples.size(); ++next) {
    const int from = reached[next];
    const int x = from % size.x;
    for (const int to :
         {x > 0 ? from - 1 : -1, x + 1 < size.x ? from + 1 : -1, from - size.x, from + size.x}) {
      if (to < 0 || to >= std::ssize(samples) || isKnown[to]) continue;
      isKnown[to] = true;
      light[to] = light[from];
      reached.push_back(to);
    }
  }
}

}  // namespace bsp_to_glb::lighting
