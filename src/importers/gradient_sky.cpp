#include "bsp_to_glb/importers/gradient_sky.hpp"

#include <cmath>

#include "bsp_to_glb/game/sky_colours.hpp"
#include "bsp_to_glb/importers/sky_cube.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kGradientSky{
    "gradientSky", "the sky was not found, so it is a gradient in the colours of the map's light"};
constexpr glm::uvec2 kGradientSize(1, 128);

/// From the zenith in the top row to the nadir in the last.
Image paintGradient(const game::SkyColours& colours) {
  Image image(kGradientSize.x, kGradientSize.y);
  for (std::uint32_t row = 0; row < image.height; ++row) {
    const float height =
        1 - 2 * (static_cast<float>(row) + 0.5F) / static_cast<float>(image.height);
    const Vec3 pole = height > 0 ? colours.zenith : colours.horizon * 0.3F;
    image.at(0, row) = toSrgbPixel(glm::mix(colours.horizon, pole, std::sqrt(std::abs(height))));
  }
  return image;
}

}  // namespace

void addGradientSky(level::Level& level, const EntityList& entities, Warnings& warnings) {
  constexpr std::uint32_t kCells = 4;
  warnings.note(kGradientSky);
  const std::string name = "sky gradient";
  const auto paint = [colours = game::findSkyColours(entities)](std::uint32_t /*maxSide*/) {
    return paintGradient(colours);
  };
  const level::Texture texture{
      .image =
          level.images.add({.name = name, .decode = paint, .size = kGradientSize, .exact = true}),
      .clampU = true,
      .clampV = true,
      .mipmapped = false};
  const std::size_t material =
      level.add(level::Material{.name = name,
                                .sourceName = name,
                                .shader = {.name = "sky"},
                                .base = {.pbr = {.baseTexture = texture}, .lit = false}});
  const std::size_t node = level.add(level::Node{.name = "gradient", .group = level::Group::Sky});
  for (std::size_t side = 0; side < kSkyboxSuffixes.size(); ++side) {
    geometry::Mesh mesh = meshSkySide(side, kCells);
    for (geometry::Vertex& vertex : mesh.vertices)
      vertex.uv = {0.5F, (1 - glm::normalize(vertex.position).z) / 2};
    level.surfaces.push_back({.mesh = std::move(mesh), .material = material, .node = node});
  }
}

}  // namespace bsp_to_glb::importers
