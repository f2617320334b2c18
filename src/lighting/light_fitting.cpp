#include "bsp_to_glb/lighting/light_fitting.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include <glm/exponential.hpp>

namespace bsp_to_glb::lighting {
namespace {

using geometry::Vertex;

/// In luxels. A luxel centre nearer than this to an edge is on it.
constexpr float kOnEdge = 0.02F;

/// A square root is close enough to the sRGB curve to rank errors by, and far cheaper.
inline float squaredError(const Vec3& drawn, const Vec3& wanted) {
  float sum = 0;
  for (int channel = 0; channel < 3; ++channel) {
    const float difference = std::sqrt(std::abs(drawn[channel])) - std::sqrt(wanted[channel]);
    sum += difference * difference;
  }
  return sum * (255 * 255 / 3.0F);
}

struct EdgeSample {
  float fraction;
  Vec3 light;
};

/// The ends of `samples` are vertices already.
void splitAtWorst(std::span<const EdgeSample> samples, float tolerance,
                  std::vector<float>& splits) {
  const EdgeSample& first = samples.front();
  const EdgeSample& last = samples.back();
  float total = 0;
  float worst = 0;
  std::size_t worstIndex = 0;
  for (std::size_t i = 1; i + 1 < samples.size(); ++i) {
    const float along = (samples[i].fraction - first.fraction) / (last.fraction - first.fraction);
    const float error = squaredError(glm::mix(first.light, last.light, along), samples[i].light);
    total += error;
    if (error > worst) {
      worst = error;
      worstIndex = i;
    }
  }
  if (!(total > tolerance)) return;
  splits.push_back(samples[worstIndex].fraction);
  splitAtWorst(samples.first(worstIndex + 1), tolerance, splits);
  splitAtWorst(samples.subspan(worstIndex), tolerance, splits);
}

class InteriorFit {
 public:
  InteriorFit(geometry::EditableMesh& mesh, const LightGrid& light, float tolerance)
      : mesh_(mesh), light_(light), tolerance_(tolerance), taken_(light.luxels.size()) {}

  void run() {
    for (auto changed = mesh_.takeChanged(); !changed.empty(); changed = mesh_.takeChanged()) {
      for (const std::uint32_t triangle : changed) {
        if (const std::optional<Candidate> worst = findWorst(triangle)) insert(triangle, *worst);
      }
    }
  }

 private:
  struct Candidate {
    glm::uvec2 luxel;
    Vec3 weights;  // of the triangle's corners
    int onEdge;    // -1 if it is inside
  };

  /// Barycentric weights as linear functions of the luxel position.
  struct Frame {
    Vec2 origin;
    Vec3 perS;
    Vec3 perT;
    Vec3 onEdgeWeight;  // a corner that weighs less has the point on its opposite edge
  };

  std::array<Vertex, 3> corners(std::uint32_t triangle) const {
    const geometry::Mesh& mesh = mesh_.mesh();
    const auto [a, b, c] = mesh.triangles[triangle];
    return {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]};
  }

  static std::optional<Frame> frameOf(const Vec2& a, const Vec2& b, const Vec2& c) {
    const auto area = static_cast<float>(geometry::cross(b - a, c - a));
    const bool usable = std::abs(area) > 1e-3F && std::abs(area) < 1e12F;
    if (!usable) return std::nullopt;
    const Vec3 perS = Vec3(b.y - c.y, c.y - a.y, a.y - b.y) / area;
    const Vec3 perT = Vec3(c.x - b.x, a.x - c.x, b.x - a.x) / area;
    return Frame{a, perS, perT, glm::sqrt(perS * perS + perT * perT) * kOnEdge};
  }

  /// The luxels of a row that are inside the triangle or on its edges. `atZero` are the weights at
  /// the row's first luxel.
  std::pair<int, int> rowSpan(const Frame& frame, const Vec3& atZero) const {
    float first = 0;
    auto last = static_cast<float>(light_.size.x - 1);
    for (int corner = 0; corner < 3; ++corner) {
      const float slack = atZero[corner] + frame.onEdgeWeight[corner];
      const float slope = frame.perS[corner];
      if (slope > 0) first = std::max(first, -slack / slope);
      if (slope < 0) last = std::min(last, -slack / slope);
      if (slope == 0 && slack < 0) return {0, -1};
    }
    if (!(first <= last)) return {0, -1};
    return {static_cast<int>(std::ceil(first)), static_cast<int>(last)};
  }

  /// Nothing for a point on a border or at a corner, where no vertex can go.
  std::optional<int> edgeUnder(std::uint32_t triangle, const Frame& frame,
                               const Vec3& weights) const {
    int edge = -1;
    for (int corner = 0; corner < 3; ++corner) {
      if (weights[corner] > frame.onEdgeWeight[corner]) continue;
      if (edge >= 0 || mesh_.isBorder(triangle, (corner + 1) % 3)) return std::nullopt;
      edge = (corner + 1) % 3;
    }
    return edge;
  }

  /// Nothing if the triangle is within the tolerance.
  std::optional<Candidate> findWorst(std::uint32_t triangle) const {
    const auto [a, b, c] = corners(triangle);
    const std::optional<Frame> frame = frameOf(a.luxel, b.luxel, c.luxel);
    if (!frame) return std::nullopt;
    const std::array colours{light_.sample(a.luxel), light_.sample(b.luxel),
                             light_.sample(c.luxel)};
    const auto [top, bottom] = std::minmax({a.luxel.y, b.luxel.y, c.luxel.y});
    const auto lastRow = static_cast<float>(light_.size.y - 1);

    std::optional<Candidate> candidate;
    float total = 0;
    float worst = 0;
    const auto end = static_cast<std::uint32_t>(std::clamp(bottom + kOnEdge, 0.0F, lastRow));
    for (auto t = static_cast<std::uint32_t>(std::clamp(top, 0.0F, lastRow)); t <= end; ++t) {
      const Vec3 atZero = Vec3(1, 0, 0) - frame->perS * frame->origin.x +
                          frame->perT * (static_cast<float>(t) - frame->origin.y);
      const auto [first, last] = rowSpan(*frame, atZero);
      for (int s = first; s <= last; ++s) {
        const Vec3 weights = atZero + frame->perS * static_cast<float>(s);
        const float error = squaredError(
            colours[0] * weights[0] + colours[1] * weights[1] + colours[2] * weights[2],
            light_.at(s, t));
        const std::optional<int> edge = edgeUnder(triangle, *frame, weights);
        if (!edge || taken_[t * light_.size.x + s]) continue;
        total += error;
        if (error <= worst) continue;
        worst = error;
        candidate = {{s, t}, weights, *edge};
      }
    }
    return total > tolerance_ ? candidate : std::nullopt;
  }

  void insert(std::uint32_t triangle, const Candidate& at) {
    taken_[at.luxel.y * light_.size.x + at.luxel.x] = true;
    const std::array<Vertex, 3> ends = corners(triangle);
    const int from = std::max(at.onEdge, 0);
    const int to = (from + 1) % 3;
    const int apex = (from + 2) % 3;
    const Vertex onEdge =
        mix(ends[from], ends[to], at.weights[to] / (at.weights[from] + at.weights[to]));
    if (at.onEdge >= 0) {
      mesh_.splitEdge(triangle, at.onEdge, onEdge);
    } else {
      mesh_.splitTriangle(triangle, mix(onEdge, ends[apex], at.weights[apex]));
    }
  }

  geometry::EditableMesh& mesh_;
  const LightGrid& light_;
  float tolerance_;
  std::vector<bool> taken_;
};

}  // namespace

std::vector<float> fitEdge(const Vec2& from, const Vec2& to, const LightGrid& light,
                           float tolerance) {
  // Sample where the edge crosses the luxel grid's lines: the light bends only there.
  const int axis = std::abs(to.x - from.x) >= std::abs(to.y - from.y) ? 0 : 1;
  const auto [low, high] = std::minmax(from[axis], to[axis]);
  const auto lastLine = static_cast<float>(light.size[axis] - 1);
  std::vector<EdgeSample> samples;
  for (auto line = static_cast<int>(std::ceil(std::clamp(low + kOnEdge, 0.0F, lastLine + 1)));
       static_cast<float>(line) <= std::min(high - kOnEdge, lastLine); ++line) {
    const float fraction = (static_cast<float>(line) - from[axis]) / (to[axis] - from[axis]);
    samples.push_back({fraction, light.sample(glm::mix(from, to, fraction))});
  }
  if (samples.empty()) return {};
  if (to[axis] < from[axis]) std::reverse(samples.begin(), samples.end());
  samples.insert(samples.begin(), {0, light.sample(from)});
  samples.push_back({1, light.sample(to)});
  std::vector<float> splits;
  splitAtWorst(samples, tolerance, splits);
  return splits;
}

void fitInterior(geometry::EditableMesh& mesh, const LightGrid& light, float tolerance) {
  InteriorFit(mesh, light, tolerance).run();
}

}  // namespace bsp_to_glb::lighting
