#include "bsp_to_glb/scene/scene_environment.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/lighting/light_encoding.hpp"
#include "bsp_to_glb/scene/light_samples.hpp"

namespace bsp_to_glb::scene {
namespace {

/// A cubemap's faces lie in two rows of three.
constexpr glm::uvec2 kCubeGrid(3, 2);

/// The largest side at which all cubemaps together stay within two megapixels.
std::uint32_t chooseCubeSide(const std::vector<level::Cubemap>& cubemaps) {
  constexpr std::size_t kMostPixels = 1 << 21;
  std::uint32_t side = 256;
  const auto pixels = [&] {
    std::size_t sum = 0;
    for (const level::Cubemap& cubemap : cubemaps)
      sum += std::size_t{6} * std::min(cubemap.side, side) * std::min(cubemap.side, side);
    return sum;
  };
  while (pixels() > kMostPixels) side /= 2;
  return side;
}

void paintCubemap(Image& atlas, const glm::uvec2& corner, std::uint32_t side,
                  const level::Cubemap& cubemap) {
  for (std::uint32_t face = 0; face < 6; ++face) {
    const HdrImage stored = cubemap.decode(face, side);
    const glm::uvec2 at = corner + side * glm::uvec2(face % kCubeGrid.x, face / kCubeGrid.x);
    for (std::size_t y = 0; y < side; ++y) {
      for (std::size_t x = 0; x < side; ++x) {
        const std::size_t from = y * stored.height / side * stored.width + x * stored.width / side;
        atlas.at(at.x + x, at.y + y) = lighting::encodeLight(stored.pixels[from]);
      }
    }
  }
}

bool anyReflects(const std::vector<Material>& materials) {
  return std::any_of(materials.begin(), materials.end(), [](const Material& material) {
    return material.shading && material.shading->features.contains("reflects");
  });
}

}  // namespace

void addCubemaps(Scene& scene, const level::Environment& stored, ImageLibrary& images) {
  if (!scene.environment) scene.environment = Environment{.stored = &stored};
  if (stored.cubemaps.empty() || !anyReflects(scene.materials)) return;
  constexpr std::uint32_t kWidest = 4096;
  const std::uint32_t longest = chooseCubeSide(stored.cubemaps);
  std::vector<glm::uvec2> sizes;
  sizes.reserve(stored.cubemaps.size());
  for (const level::Cubemap& cubemap : stored.cubemaps)
    sizes.push_back(kCubeGrid * std::min(cubemap.side, longest));
  const lighting::AtlasLayout layout = lighting::packAtlas(sizes, kWidest);
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    scene.environment->cubemapPlaces.push_back(Vec4(layout.corners[i], sizes[i] / kCubeGrid) /
                                               Vec4(layout.size, layout.size));
  }
  const auto paint = [&stored, sizes, layout](std::uint32_t /*maxSide*/) {
    Image atlas(layout.size.x, layout.size.y);
    for (std::size_t i = 0; i < sizes.size(); ++i)
      paintCubemap(atlas, layout.corners[i], sizes[i].x / kCubeGrid.x, stored.cubemaps[i]);
    return atlas;
  };
  scene.environment->cubemaps = level::lookupTexture(
      images.add({.name = "cubemaps", .decode = paint, .size = layout.size, .enlarged = true}));
}

void addEnvironment(Scene& scene, const PreparedLevel& prepared,
                    const lighting::DisplayAtlas* atlas, PassMaterials& materials,
                    ImageLibrary& images) {
  const level::Environment& stored = prepared.level.environment;
  Environment& environment =
      scene.environment.emplace(Environment{.stored = &stored, .level = &prepared.level});
  const auto addMaterial = [&](const auto& effect) {
    const std::optional<PassMaterial> drawn =
        effect.material ? materials.find(*effect.material, Pass::Base, LightSource::None)
                        : std::nullopt;
    if (drawn) environment.effectMaterials[*effect.material] = drawn->material;
  };
  for (const level::Sprite& sprite : stored.sprites) addMaterial(sprite);
  for (const level::Beam& beam : stored.beams) addMaterial(beam);
  for (const level::ParticleSystem& system : prepared.level.particles) addMaterial(system.look);
  for (const level::Node& node : prepared.level.nodes) {
    while (node.model && scene.variants.size() < node.model->skins.size())
      scene.variants.push_back(fmt::format("skin {}", scene.variants.size()));
  }
  for (const level::ColourCorrection& correction : stored.colourCorrections)
    environment.colourTables.emplace_back(level::lookupTexture(images.add(correction.table)));
  for (const Vec3& corner : stored.skyCorners)
    environment.skyCorners.push_back(toGltfAxes(corner) * prepared.presentation.scale);
  if (atlas != nullptr && prepared.level.lightmaps)
    environment.light = packLightSamples(prepared, *atlas, images);
  addCubemaps(scene, stored, images);
}

}  // namespace bsp_to_glb::scene
