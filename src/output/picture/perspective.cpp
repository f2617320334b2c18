#include "bsp_to_glb/output/picture/perspective.hpp"

#include <algorithm>

#include "bsp_to_glb/output/picture/rasteriser.hpp"

namespace bsp_to_glb::output {
namespace {

/// As the page has it, where a map has no sky.
constexpr Vec3 kNoSky(0.011F, 0.013F, 0.018F);

Vec3 fogged(const Vec3& colour, const level::Fog& fog, const Vec3& way, const Vec3& forward) {
  const float depth = fog.radial ? glm::length(way) : glm::dot(way, forward);
  const float linear =
      saturate(std::min(fog.maxDensity, (depth - fog.start) / std::max(fog.end - fog.start, 1.0F)));
  const float share =
      fog.density ? 1 - std::exp(-std::pow(*fog.density * depth, 2.0F)) : linear * linear;
  const float facing = 0.5F + 0.5F * glm::dot(forward, fog.direction);
  return glm::mix(colour, glm::mix(fog.secondColour.value_or(fog.colour), fog.colour, facing),
                  share);
}

/// The game wants its brightest pixels at 60%, and the middling ones no darker than 3%
/// (viewpostprocess.cpp in the Source SDK).
float adaptedExposure(const Frame& frame, const std::optional<level::AutoExposure>& range,
                      bool liftsGloom) {
  std::vector<float> levels;
  for (std::size_t i = 0; i < frame.colours.size(); i += 13)
    levels.push_back(frame.luminanceAt(i) + 1e-6F);
  std::sort(levels.begin(), levels.end());
  const float wanted =
      std::max(0.6F / levels[levels.size() * 49 / 50], 0.03F / levels[levels.size() / 2]);
  const float inGame = range ? std::min(std::max(wanted, range->least), range->most) : 1;
  return liftsGloom ? std::max(inGame, std::min(0.1F / levels[levels.size() * 4 / 5], 8.0F))
                    : inGame;
}

/// With no background, it keeps the frame's alpha.
Image exposeFrame(const Frame& frame, float exposure, const std::optional<Vec3>& background,
                  ThreadPool& pool) {
  Image image(frame.size.x, frame.size.y);
  pool.forEach(image.pixels.size(), 1 << 15, [&](std::size_t i) {
    const Vec3 colour = Vec3(frame.colours[i]) * exposure;
    const float alpha = frame.colours[i].a;
    if (background) {
      image.pixels[i] = toSrgbPixel(colour + *background * (1 - alpha));
    } else if (alpha > 0) {
      image.pixels[i] = {glm::u8vec3(toSrgbPixel(colour / alpha)), toByte(alpha)};
    }
  });
  return image;
}

}  // namespace

Image drawView(const SurfaceShader& shader, const level::Viewpoint& viewpoint,
               const glm::uvec2& size, const Exposure& exposure, ThreadPool& pool) {
  const level::Level& level = shader.stage().level();
  const level::Environment& environment = level.environment;
  const Vec3 forward = forwardOf(viewpoint.angles);
  const PixelColour colourOf = [&](const Piece& piece, const ShadedPoint& shaded) {
    const bool isSkybox = piece.group == level::Group::Skybox;
    const std::optional<level::Fog>& fog = isSkybox ? environment.skyboxFog : environment.fog;
    if (!fog || piece.group == level::Group::Sky) return shaded.colour();
    const Vec3 point = isSkybox ? level.skyboxTransform.point(shaded.position) : shaded.position;
    return fogged(shaded.colour(), *fog, point - viewpoint.eye, forward);
  };
  const Camera camera{.size = size,
                      .eye = viewpoint.eye,
                      .angles = viewpoint.angles,
                      .focalLength = static_cast<float>(size.y) / 2 / kMapHalfHeight};
  const Frame frame = rasterise(shader, camera, colourOf, pool);
  const float adapted = adaptedExposure(frame, environment.autoExposure, exposure.liftsGloom);
  return exposeFrame(frame, exposure.fixed.value_or(adapted), kNoSky, pool);
}

Image drawPortrait(const SurfaceShader& shader, const glm::uvec2& size, float exposure,
                   ThreadPool& pool) {
  constexpr float kDistanceInSizes = 2;
  constexpr float kFilledShare = 0.92F;
  const Stage& stage = shader.stage();
  const float reach = kDistanceInSizes * std::max(glm::length(stage.bounds().size()), 0.01F);
  Camera camera{.size = size, .angles = {18, 148, 0}, .near = reach / 8};
  camera.eye = stage.bounds().centre() - forwardOf(camera.angles) * reach;
  const Transform view = Transform::fromAngles(camera.eye, camera.angles);
  const Transform toView = view.rigidInverse();
  // The slopes at which its vertices are seen, leftwards and upwards.
  Box seen;
  for (const Piece& piece : stage.pieces()) {
    for (std::size_t i = 0; i < piece.vertexCount(); ++i) {
      const Vec3 point = toView.point(piece.transform.point(piece.position(i)));
      seen.add(Vec3(point.y, point.z, 0) / std::max(point.x, camera.near));
    }
  }
  if (!seen.empty()) {
    const Vec2 fits = kFilledShare * Vec2(size) / glm::max(Vec2(seen.size()), 1e-4F);
    camera.focalLength = std::min(fits.x, fits.y);
    camera.angles = anglesOf(view.vector(Vec3(1, Vec2(seen.centre()))));
  }
  const PixelColour colourOf = [](const Piece& /*piece*/, const ShadedPoint& shaded) {
    return shaded.colour();
  };
  return exposeFrame(rasterise(shader, camera, colourOf, pool), exposure, std::nullopt, pool);
}

}  // namespace bsp_to_glb::output
