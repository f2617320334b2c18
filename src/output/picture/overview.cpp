#include "bsp_to_glb/output/picture/overview.hpp"

#include <algorithm>

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/output/picture/rasteriser.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr Vec3 kInk(0.006F, 0.007F, 0.01F);

Camera cameraOver(const Box& bounds, const glm::uvec2& size, const FloorPlan& plan) {
  constexpr float kMargin = 1.03F;
  const Vec2 scales = glm::max(Vec2(bounds.size()), 1.0F) * kMargin / Vec2(size);
  // A radar file states round numbers.
  const float step = std::max(scales.x, scales.y) > 1 ? 1.0F / 16 : 1.0F / 1024;
  const float scale = std::ceil(std::max(scales.x, scales.y) / step) * step;
  const Vec2 corner = Vec2(bounds.centre()) + Vec2(-0.5F, 0.5F) * Vec2(size) * scale;
  return {.size = size, .eye = {glm::round(corner), 0}, .focalLength = 1 / scale, .plan = &plan};
}

/// The box around what a rough picture shows, as a plan also holds columns with nothing to draw.
Box drawnBounds(const SurfaceShader& shader, const FloorPlan& plan, ThreadPool& pool) {
  const Box planned = plan.bounds.empty() ? shader.stage().bounds() : plan.bounds;
  const Camera camera = cameraOver(planned, glm::uvec2(192), plan);
  const Frame frame = rasterise(
      shader, camera, [](const Piece&, const ShadedPoint&) { return Vec3(0); }, pool);
  Box drawn;
  for (std::size_t i = 0; i < frame.colours.size(); ++i) {
    const Vec2 pixel(i % frame.size.x, i / frame.size.x);
    if (frame.colours[i].a > 0)
      drawn.add(camera.eye + Vec3(pixel.x + 0.5F, -pixel.y - 0.5F, 0) / camera.focalLength);
  }
  return drawn.empty() ? planned : drawn.grown(1 / camera.focalLength);
}

/// What brings the middling pixel to a middling grey, within reason.
float gainForReading(const Frame& frame) {
  std::vector<float> levels;
  for (std::size_t i = 0; i < frame.colours.size(); i += 7) {
    if (frame.colours[i].a > 0.99F) levels.push_back(frame.luminanceAt(i));
  }
  if (levels.empty()) return 1;
  const auto middle = levels.begin() + static_cast<std::ptrdiff_t>(levels.size() * 3 / 5);
  std::nth_element(levels.begin(), middle, levels.end());
  return std::clamp(0.16F / std::max(*middle, 1e-3F), 1.0F, 6.0F);
}

/// How much ink each pixel gets from the walls that stand on what it shows.
std::vector<float> traceWalls(const Stage& stage, const Camera& camera, const Frame& frame) {
  // A wall is what spans these heights above the floor, in map units.
  constexpr Vec2 kWallHeights(20, 52);
  std::vector<float> ink(frame.colours.size());
  const auto mark = [&](const Vec2& at, const Vec2& heights) {
    const Vec2 low = glm::floor(at - 0.5F);
    for (int i = 0; i < 4; ++i) {
      const Vec2 pixel = low + Vec2(i % 2, i / 2);
      if (glm::clamp(pixel, Vec2(0), Vec2(frame.size) - 1.0F) != pixel) continue;
      const std::size_t index =
          static_cast<std::size_t>(pixel.y) * frame.size.x + static_cast<std::size_t>(pixel.x);
      const Vec2 wanted = kWallHeights + frame.heights[index];
      if (heights[0] > wanted[0] || heights[1] < wanted[1]) continue;
      ink[index] = std::max(ink[index], saturate(1.2F - glm::distance(pixel + 0.5F, at)));
    }
  };
  for (const Piece& piece : stage.pieces()) {
    if (piece.material == nullptr || piece.isBackdrop() || piece.mesh != nullptr ||
        piece.group == level::Group::Details || piece.alphaMode() == level::AlphaMode::Blend)
      continue;
    for (std::size_t i = 0; i < piece.triangleCount(); ++i) {
      geometry::Corners corners = piece.corners(i);
      const auto& [a, b, c] = corners;
      if (std::abs(unitOr(glm::cross(b - a, c - a), Vec3(1)).z) > 0.2F) continue;
      const Vec2 heights(std::min({a.z, b.z, c.z}), std::max({a.z, b.z, c.z}));
      if (heights[1] - heights[0] < kWallHeights[1] - kWallHeights[0]) continue;
      for (Vec3& corner : corners)
        corner = (corner - camera.eye) * Vec3(1, -1, 0) * camera.focalLength;
      // The longest side, seen from above, spans the other two.
      while (glm::distance(a, b) < std::max(glm::distance(b, c), glm::distance(c, a)))
        std::rotate(corners.begin(), corners.begin() + 1, corners.end());
      const int steps = 1 + static_cast<int>(std::min(2 * glm::distance(a, b), 4e4F));
      for (int step = 0; step <= steps; ++step)
        mark(glm::mix(a, b, static_cast<float>(step) / static_cast<float>(steps)), heights);
    }
  }
  return ink;
}

/// Both are from 0 to 1.
struct Relief {
  /// How far a pixel lies in the shade of higher ones.
  float shadow = 0;
  /// How much of its neighbours is drawn, which gives the map an outline.
  float coverage = 0;
};

Relief reliefAt(const Frame& frame, const glm::ivec2& at, float unitsPerPixel) {
  const float height = frame.heights[std::size_t{frame.size.x} * at.y + at.x];
  Relief relief;
  for (int i = 0; i < 9; ++i) {
    const glm::uvec2 beside = glm::clamp(at + glm::ivec2(i % 3 - 1, i / 3 - 1), glm::ivec2(0),
                                         glm::ivec2(frame.size) - 1);
    const std::size_t index = std::size_t{frame.size.x} * beside.y + beside.x;
    // A slope that can be walked casts no shade.
    const float rise = frame.heights[index] - height - 1.5F * unitsPerPixel;
    if (std::isfinite(rise)) relief.shadow += saturate(rise / 24) / 3;
    relief.coverage += frame.colours[index].a / 2;
  }
  return {.shadow = std::min(relief.shadow, 1.0F), .coverage = std::min(relief.coverage, 1.0F)};
}

}  // namespace

Overview drawOverview(const SurfaceShader& shader, const FloorPlan& plan, const glm::uvec2& size,
                      std::optional<float> exposure, ThreadPool& pool) {
  const Camera camera = cameraOver(drawnBounds(shader, plan, pool), size, plan);
  // A floor without a texture gets squares of a round size, which give its scale.
  const float square = std::exp2(std::ceil(std::log2(32 / camera.focalLength)));
  const PixelColour colourOf = [&](const Piece& piece, ShadedPoint shaded) {
    if (piece.surface != nullptr && !piece.material->base.pbr.baseTexture) {
      const Vec2 toLine =
          (0.5F - glm::abs(glm::fract(Vec2(shaded.position) / square) - 0.5F)) * square;
      shaded.albedo *= 1 - 0.22F * saturate(1 - std::min(toLine.x, toLine.y) * camera.focalLength);
    }
    // No corner is so dark that its shape is lost.
    if (shaded.light && !exposure)
      shaded.light = 0.16F + 0.84F * lighting::expose(*shaded.light, shader.overallExposure());
    return shaded.colour();
  };
  const Frame frame = rasterise(shader, camera, colourOf, pool);
  const float gain = exposure ? *exposure : gainForReading(frame);
  const std::vector<float> walls = traceWalls(shader.stage(), camera, frame);

  Overview overview{.image = Image(size.x, size.y),
                    .corner = camera.eye,
                    .unitsPerPixel = std::round(1024 / camera.focalLength) / 1024};
  pool.forEach(size.y, 16, [&](std::size_t y) {
    for (std::size_t x = 0; x < size.x; ++x) {
      const Relief relief = reliefAt(frame, glm::ivec2(x, y), overview.unitsPerPixel);
      if (relief.coverage == 0) continue;
      const Vec4& drawn = frame.colours[y * size.x + x];
      const float distance = plan.distanceAt(overview.corner + Vec2(1, -1) * (Vec2(x, y) + 0.5F) *
                                                                   overview.unitsPerPixel);
      // Where nobody walks is dimmer.
      const float dimming = 0.55F * glm::smoothstep(24.0F, 128.0F, distance - plan.grid.side);
      Vec3 colour = lighting::expose(drawn, gain) * (1 - dimming) + kInk * (1 - drawn.a);
      colour =
          glm::mix(colour, kInk, std::max(0.75F * relief.shadow, 0.92F * walls[y * size.x + x]));
      overview.image.at(x, y) = {glm::u8vec3(toSrgbPixel(colour)),
                                 toByte(std::max(drawn.a, relief.coverage))};
    }
  });
  return overview;
}

}  // namespace bsp_to_glb::output
