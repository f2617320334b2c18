// Triangles are scanned without clipping, as in Olano and Greer, "Triangle scan conversion using 2D
// homogeneous coordinates", 1997. Each band of rows first finds the solid triangle at each sample,
// then shades each pixel once for each of its triangles, and then blends what is translucent.
#include "bsp_to_glb/output/picture/rasteriser.hpp"

#include <algorithm>

#include "bsp_to_glb/output/picture/projection.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr int kBandSamples = 16 * kSamplesOnSide;
constexpr int kSamplesInPixel = kSamplesOnSide * kSamplesOnSide;

/// The functions of a sample's place that are positive inside a triangle, and its nearness.
class Edges {
 public:
  explicit Edges(const ProjectedTriangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const auto edge = [](const Vec4& from, const Vec4& to) {
      return glm::cross(DVec3(from), DVec3(to));
    };
    edges_ = {edge(b, c), edge(c, a), edge(a, b)};
    const double volume = glm::dot(DVec3(a), edges_[0]);
    nearness_ =
        (edges_[0] * double{a.w} + edges_[1] * double{b.w} + edges_[2] * double{c.w}) / volume;
    for (DVec3& each : edges_) each = volume < 0 ? -each : each;
  }

  /// The first sample inside, and the one after the last. Neighbours work out the same end.
  glm::ivec2 spanIn(int row, int width) const {
    double first = 0;
    double end = width;
    for (const DVec3& edge : edges_) {
      const double rest = edge.y * row + edge.z;
      if (edge.x > 0) first = std::max(first, -rest / edge.x);
      if (edge.x < 0) end = std::min(end, -rest / edge.x);
      if (edge.x == 0 && (rest < 0 || (rest == 0 && edge.y < 0))) return {0, 0};
    }
    return first < end ? glm::ivec2(std::ceil(first), std::ceil(end)) : glm::ivec2(0);
  }

  double nearnessAt(int x, int y) const { return nearness_.x * x + nearness_.y * y + nearness_.z; }

  /// `step` is the width of what is to be sampled there.
  Barycentrics pointAt(const Vec2& at, float step) const {
    const auto& [a, b, c] = edges_;
    const DVec3 place(at, 1);
    const DVec3 values(glm::dot(a, place), glm::dot(b, place), glm::dot(c, place));
    const double scale = 1 / (values.x + values.y + values.z);
    const DVec3 weights = values * scale;
    if (!isFinite(weights)) return {.weights = Vec3(1, 0, 0)};
    const auto change = [&](const DVec3& slopes) {
      return (slopes - weights * (slopes.x + slopes.y + slopes.z)) * (scale * step);
    };
    return {glm::clamp(weights, 0.0, 1.0), change({a.x, b.x, c.x}), change({a.y, b.y, c.y})};
  }

 private:
  std::array<DVec3, 3> edges_;
  DVec3 nearness_;
};

/// The triangles of one band that belong to the backdrop, or those that belong to the world.
struct BandLayer {
  std::vector<const ProjectedTriangle*> solid;
  std::vector<const ProjectedTriangle*> translucent;
};

class Band {
 public:
  Band(const SurfaceShader& shader, const Camera& camera, const PixelColour& colourOf, int firstRow)
      : shader_(shader),
        camera_(camera),
        colourOf_(colourOf),
        width_(static_cast<int>(camera.size.x) * kSamplesOnSide),
        firstRow_(firstRow),
        rows_(std::min(kBandSamples, static_cast<int>(camera.size.y) * kSamplesOnSide - firstRow)),
        colours_(static_cast<std::size_t>(width_) * rows_) {
    if (camera.plan == nullptr) return;
    const float step = 1 / (camera.focalLength * kSamplesOnSide);
    const auto columnAt = [&](int x, int y) {
      const Vec2 point = Vec2(camera.eye) + Vec2(1, -1) * (Vec2(x, y) + 0.5F) * step;
      return glm::clamp(camera.plan->grid.columnAt(point), glm::ivec2(0),
                        camera.plan->grid.size - 1);
    };
    for (int x = 0; x < width_; ++x) planColumns_.push_back(columnAt(x, 0).x);
    for (int y = 0; y < rows_; ++y) planRows_.push_back(columnAt(0, firstRow + y).y);
  }

  void draw(const std::array<BandLayer, 2>& layers, Frame& frame) {
    const auto& [backdrop, world] = layers;
    std::vector<Sample> near(colours_.size());
    findSolids(world.solid, near);
    if (!backdrop.solid.empty() || !backdrop.translucent.empty()) {
      std::vector<Sample> far(near.size());
      for (std::size_t i = 0; i < far.size(); ++i) far[i].rank = isOpen(near[i]) ? 0 : INFINITY;
      findSolids(backdrop.solid, far);
      shadeSolids(far);
      blendTranslucent(backdrop.translucent, far);
    }
    shadeSolids(near);
    blendTranslucent(world.translucent, near);
    resolve(near, frame);
  }

 private:
  struct Sample {
    double rank = 0;
    const ProjectedTriangle* triangle = nullptr;
  };

  const Piece& pieceOf(const ProjectedTriangle& triangle) const {
    return shader_.stage().pieces()[triangle.piece];
  }
  bool isOpen(const Sample& sample) const {
    return sample.triangle == nullptr || pieceOf(*sample.triangle).material == nullptr;
  }
  std::size_t indexOf(int x, int y) const {
    return static_cast<std::size_t>(y - firstRow_) * width_ + x;
  }

  /// Of several triangles at one sample, the one with the highest rank is seen.
  double rankAt(const Edges& edges, int x, int y) const {
    const double nearness = edges.nearnessAt(x, y);
    const FloorPlan* plan = camera_.plan;
    if (plan == nullptr) return nearness * camera_.near <= 1 ? nearness : 0;
    return plan->rankOf(
        plan->columns[plan->grid.indexOf({planColumns_[x], planRows_[y - firstRow_]})], nearness);
  }

  void findSolids(const std::vector<const ProjectedTriangle*>& triangles,
                  std::vector<Sample>& samples) const {
    for (const ProjectedTriangle* triangle : triangles) {
      const Edges edges(*triangle);
      const Piece& piece = pieceOf(*triangle);
      const bool hasHoles = piece.alphaMode() == level::AlphaMode::Mask;
      std::optional<Facet> facet;
      const int lastRow = std::min<int>(triangle->rows[1], firstRow_ + rows_ - 1);
      for (int y = std::max<int>(triangle->rows[0], firstRow_); y <= lastRow; ++y) {
        const glm::ivec2 span = edges.spanIn(y, width_);
        for (int x = span[0]; x < span[1]; ++x) {
          const double rank = rankAt(edges, x, y);
          Sample& sample = samples[indexOf(x, y)];
          if (!(rank > sample.rank)) continue;
          if (hasHoles && !facet) facet.emplace(piece, triangle->triangle);
          if (hasHoles && shader_.isCutAway(*facet, edges.pointAt(Vec2(x, y), 1))) continue;
          sample = {rank, triangle};
        }
      }
    }
  }

  /// Shades the samples of one pixel that `covers` accepts, as one.
  template <class Covers>
  void shadePixel(const glm::ivec2& corner, const ProjectedTriangle& triangle, Covers&& covers) {
    std::array<std::size_t, kSamplesInPixel> covered{};
    std::size_t count = 0;
    Vec2 sum(0);
    for (int i = 0; i < kSamplesInPixel; ++i) {
      const glm::ivec2 at = corner + glm::ivec2(i % kSamplesOnSide, i / kSamplesOnSide);
      if (!covers(at.x, at.y)) continue;
      covered[count++] = indexOf(at.x, at.y);
      sum += at;
    }
    if (count == 0) return;
    if (!last_ || last_->triangle != &triangle)
      last_.emplace(
          ShadingSetup{&triangle, Edges(triangle), {pieceOf(triangle), triangle.triangle}});
    const ShadedPoint shaded = shader_.shade(
        last_->facet, last_->edges.pointAt(sum / static_cast<float>(count), kSamplesOnSide));
    if (shaded.alpha == 0) return;
    const Vec4 colour(colourOf_(*last_->facet.piece, shaded), 1);
    for (const std::size_t index : std::span(covered).first(count))
      colours_[index] = glm::mix(colours_[index], colour, shaded.alpha);
  }

  void shadeSolids(const std::vector<Sample>& samples) {
    for (int y = firstRow_; y < firstRow_ + rows_; y += kSamplesOnSide) {
      for (int x = 0; x < width_; x += kSamplesOnSide) {
        std::array<const ProjectedTriangle*, kSamplesInPixel> done{};
        for (int i = 0; i < kSamplesInPixel; ++i) {
          const Sample& sample = samples[indexOf(x + i % kSamplesOnSide, y + i / kSamplesOnSide)];
          if (std::count(done.begin(), done.end(), sample.triangle) != 0 || isOpen(sample))
            continue;
          done[i] = sample.triangle;
          shadePixel({x, y}, *sample.triangle, [&](int column, int row) {
            return samples[indexOf(column, row)].triangle == sample.triangle;
          });
        }
      }
    }
  }

  void blendTranslucent(const std::vector<const ProjectedTriangle*>& triangles,
                        const std::vector<Sample>& samples) {
    for (const ProjectedTriangle* triangle : triangles) {
      const Edges edges(*triangle);
      const int lastRow = std::min<int>(triangle->rows[1], firstRow_ + rows_ - 1);
      const int firstRow = std::max<int>(triangle->rows[0], firstRow_);
      for (int y = firstRow - firstRow % kSamplesOnSide; y <= lastRow; y += kSamplesOnSide) {
        std::array<glm::ivec2, kSamplesOnSide> spans;
        glm::ivec2 whole(width_, 0);
        for (int i = 0; i < kSamplesOnSide; ++i) {
          spans[i] = edges.spanIn(y + i, width_);
          if (spans[i][0] == spans[i][1]) continue;
          whole = {std::min(whole[0], spans[i][0]), std::max(whole[1], spans[i][1])};
        }
        const auto covers = [&](int column, int row) {
          return column >= spans[row - y][0] && column < spans[row - y][1] &&
                 rankAt(edges, column, row) > samples[indexOf(column, row)].rank;
        };
        for (int x = whole[0] - whole[0] % kSamplesOnSide; x < whole[1]; x += kSamplesOnSide)
          shadePixel({x, y}, *triangle, covers);
      }
    }
  }

  void resolve(const std::vector<Sample>& samples, Frame& frame) const {
    for (int y = firstRow_; y < firstRow_ + rows_; ++y) {
      for (int x = 0; x < width_; ++x) {
        const std::size_t pixel =
            std::size_t{frame.size.x} * (y / kSamplesOnSide) + x / kSamplesOnSide;
        frame.colours[pixel] += colours_[indexOf(x, y)] * (1.0F / kSamplesInPixel);
        if (frame.heights.empty() || isOpen(samples[indexOf(x, y)])) continue;
        frame.heights[pixel] =
            std::max(frame.heights[pixel], FloorPlan::heightOf(samples[indexOf(x, y)].rank));
      }
    }
  }

  /// Kept from one pixel to the next, which most often shows the same triangle.
  struct ShadingSetup {
    const ProjectedTriangle* triangle;
    Edges edges;
    Facet facet;
  };

  const SurfaceShader& shader_;
  const Camera& camera_;
  const PixelColour& colourOf_;
  int width_;
  int firstRow_;
  int rows_;
  std::vector<Vec4> colours_;
  std::vector<int> planColumns_;
  std::vector<int> planRows_;
  std::optional<ShadingSetup> last_;
};

/// Decals go first, from the lowest, and then the rest from far to near.
void sortForBlending(std::vector<const ProjectedTriangle*>& triangles, const Stage& stage) {
  const auto orderOf = [&](const ProjectedTriangle* triangle) {
    const Piece& piece = stage.pieces()[triangle->piece];
    const Vec4 sum = triangle->corners[0] + triangle->corners[1] + triangle->corners[2];
    return piece.isDecal() ? std::pair(0, piece.surface->lift) : std::pair(1, sum.w - sum.z);
  };
  std::stable_sort(triangles.begin(), triangles.end(),
                   [&](const auto* a, const auto* b) { return orderOf(a) < orderOf(b); });
}

}  // namespace

Frame rasterise(const SurfaceShader& shader, const Camera& camera, const PixelColour& colourOf,
                ThreadPool& pool) {
  const Stage& stage = shader.stage();
  const std::vector<std::vector<ProjectedTriangle>> runs = project(stage, camera, pool);
  std::vector<std::array<BandLayer, 2>> bands((camera.size.y * kSamplesOnSide - 1) / kBandSamples +
                                              1);
  for (const std::vector<ProjectedTriangle>& run : runs) {
    for (const ProjectedTriangle& triangle : run) {
      const Piece& piece = stage.pieces()[triangle.piece];
      const bool blends = piece.alphaMode() == level::AlphaMode::Blend;
      for (int i = triangle.rows[0] / kBandSamples; i <= triangle.rows[1] / kBandSamples; ++i) {
        BandLayer& layer = bands[i][piece.isBackdrop() ? 0 : 1];
        (blends ? layer.translucent : layer.solid).push_back(&triangle);
      }
    }
  }
  Frame frame{.size = camera.size};
  frame.colours.resize(std::size_t{camera.size.x} * camera.size.y);
  if (camera.plan != nullptr) frame.heights.resize(frame.colours.size(), -INFINITY);
  pool.forEach(bands.size(), [&](std::size_t i) {
    for (BandLayer& layer : bands[i]) sortForBlending(layer.translucent, stage);
    Band(shader, camera, colourOf, static_cast<int>(i) * kBandSamples).draw(bands[i], frame);
  });
  return frame;
}

}  // namespace bsp_to_glb::output
