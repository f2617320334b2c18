#include "bsp_to_glb/importers/quake/sky.hpp"

namespace bsp_to_glb::importers {
namespace {

/// Quake 64's sky has its front layer, which is half clear, above its back.
Image flattenedTallClouds(const Image& both) {
  Image image(both.width, both.height / 2);
  for (std::size_t i = 0; i < image.pixels.size(); ++i) {
    image.pixels[i] =
        (glm::uvec4(both.pixels[i]) + glm::uvec4(both.pixels[i + image.pixels.size()])) / 2U;
  }
  return image;
}

/// The left half of the texture drifts over the right, and is clear where its index is 0.
Image flattenedClouds(const QuakeImage& clouds) {
  Image both = clouds.decode();
  if (both.height == 2 * both.width) return flattenedTallClouds(both);
  // An image file of another shape is a picture of its own.
  const bool isWhole = clouds.texture.indexed.indices.empty() && both.width != 2 * both.height;
  if (isWhole || both.width < 2) return both;
  const ByteSpan indices = clouds.texture.indexed.indices;
  Image image(both.width / 2, both.height);
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const Rgba8 front = both.at(x, y);
      const bool clear = indices.empty() ? front.a < 128 || front == Rgba8(0, 0, 0, 255)
                                         : indices[y * both.width + x] == 0;
      image.at(x, y) = clear ? both.at(x + image.width, y) : front;
    }
  }
  return image;
}

/// One half of the texture: 0 is the front layer, with its holes, and 1 the back.
Image cloudLayer(const QuakeImage& clouds, std::size_t half) {
  const Image both = clouds.decode();
  const ByteSpan indices = clouds.texture.indexed.indices;
  Image image(both.width / 2, both.height);
  for (std::size_t y = 0; y < image.height; ++y) {
    for (std::size_t x = 0; x < image.width; ++x) {
      const bool clear = half == 0 && indices[y * both.width + x] == 0;
      // A hole takes the colour of the back layer, so that filtering gives it no dark edge.
      image.at(x, y) = both.at(x + (clear ? 1 : half) * image.width, y);
      if (clear) image.at(x, y).a = 0;
    }
  }
  return image;
}

level::Shading movingClouds(const QuakeImage& clouds, ImageLibrary& images) {
  const auto layer = [&](std::size_t half) {
    return level::Texture{
        .image = images.add(
            {.name = fmt::format("{} (layer {})", clouds.name, half),
             .decode = [clouds,
                        half](std::uint32_t /*maxSide*/) { return cloudLayer(clouds, half); },
             .size = clouds.texture.size / glm::uvec2(2, 1),
             .keepsAlpha = half == 0})};
  };
  return {.shader = "clouds", .textures = {{"base", {layer(1)}}, {"base2", {layer(0)}}}};
}

std::size_t addSkyMaterial(const std::string& name, const level::Texture& texture,
                           level::Level& level) {
  return level.add(level::Material{.name = name,
                                   .sourceName = name,
                                   .shader = {.name = "sky"},
                                   .base = {.pbr = {.baseTexture = texture}, .lit = false}});
}

}  // namespace

void addQuakeSkybox(const std::array<std::optional<QuakeImage>, 6>& sides, level::Level& level) {
  const std::size_t node = level.add(level::Node{.name = "skybox", .group = level::Group::Sky});
  for (std::size_t side = 0; side < sides.size(); ++side) {
    if (!sides[side]) continue;
    const QuakeImage& source = *sides[side];
    ImageRecipe recipe = source.recipe();
    recipe.enlarged = true;
    const level::Texture texture{
        .image = level.images.add(std::move(recipe)), .clampU = true, .clampV = true};
    level.surfaces.push_back({.mesh = meshSkySide(side),
                              .material = addSkyMaterial(source.name, texture, level),
                              .node = node});
  }
}

void addQuakeClouds(const QuakeImage& clouds, level::Level& level, bool withShading) {
  constexpr std::uint32_t kCells = 16;
  // The game's projection: a dome three times as wide as it is high, with about three repeats
  // from the zenith to the horizon.
  constexpr float kFlattening = 3;
  constexpr float kRepeats = 6 * 63 / 128.0F;
  const std::size_t node = level.add(level::Node{.name = "clouds", .group = level::Group::Sky});
  const std::size_t image = level.images.add(
      {.name = clouds.name + " (clouds)",
       .decode = [clouds](std::uint32_t /*maxSide*/) { return flattenedClouds(clouds); },
       .size = clouds.texture.size});
  const std::size_t material = addSkyMaterial(clouds.name, {.image = image}, level);
  const glm::uvec2 size = clouds.texture.size;
  if (withShading && !clouds.texture.indexed.indices.empty() && size.x == 2 * size.y)
    level.materials[material].base.shading = movingClouds(clouds, level.images);
  for (std::size_t side = 0; side < kSkyboxSuffixes.size(); ++side) {
    geometry::Mesh mesh = meshSkySide(side, kCells);
    for (geometry::Vertex& vertex : mesh.vertices) {
      vertex.uv = Vec2(glm::normalize(vertex.position * Vec3(1, 1, kFlattening))) * kRepeats;
    }
    level.surfaces.push_back({.mesh = std::move(mesh), .material = material, .node = node});
  }
}

}  // namespace bsp_to_glb::importers
