#include "bsp_to_glb/scene/light_samples.hpp"

#include "bsp_to_glb/lighting/light_encoding.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr std::size_t kBumpDirections = 3;

/// One style of one lightmap: its flat samples, and to their right those of the three directions.
struct StoredStyle {
  std::size_t lightmap = 0;
  std::size_t slot = 0;
  bool directional = false;
};

std::vector<bool> findBumpedLightmaps(const PreparedLevel& prepared) {
  const auto isBumped = [](const level::Layer& layer) {
    return layer.shading && layer.shading->textures.contains("bump");
  };
  std::vector<bool> bumped(prepared.level.lightmaps->size());
  for (const PreparedSurface& surface : prepared.surfaces) {
    const level::Material& material = prepared.level.materials[surface.stored->material];
    if (surface.stored->lightmap &&
        (isBumped(material.base) || (material.blend && isBumped(*material.blend))))
      bumped[*surface.stored->lightmap] = true;
  }
  return bumped;
}

/// The game scales the three directions so that a flat normal gets the flat light.
void matchFlatLight(std::vector<lighting::LightGrid>& grids) {
  for (std::size_t i = 0; i < grids[0].luxels.size(); ++i) {
    const Vec3 mean = (grids[1].luxels[i] + grids[2].luxels[i] + grids[3].luxels[i]) / 3.0F;
    const Vec3 scale = grids[0].luxels[i] / glm::max(mean, 1e-9F);
    for (std::size_t direction = 1; direction <= kBumpDirections; ++direction)
      grids[direction].luxels[i] *= scale;
  }
}

void paintStyle(Image& image, glm::uvec2 corner, const level::Lightmaps& lightmaps,
                const StoredStyle& style) {
  std::vector<lighting::LightGrid> grids;
  for (std::size_t direction = 0; direction <= (style.directional ? kBumpDirections : 0);
       ++direction)
    grids.push_back(lightmaps.ofStyle(style.lightmap, style.slot, direction));
  if (style.directional) matchFlatLight(grids);
  for (const lighting::LightGrid& grid : grids) {
    for (std::uint32_t y = 0; y < grid.size.y; ++y) {
      for (std::uint32_t x = 0; x < grid.size.x; ++x)
        image.at(corner.x + x, corner.y + y) = lighting::encodeLight(grid.at(x, y));
    }
    corner.x += grid.size.x;
  }
}

}  // namespace

LightSamples packLightSamples(const PreparedLevel& prepared, const lighting::DisplayAtlas& atlas,
                              ImageLibrary& images) {
  constexpr std::uint32_t kWidest = 8192;
  const level::Lightmaps& lightmaps = *prepared.level.lightmaps;
  const std::vector<bool> bumped = findBumpedLightmaps(prepared);
  LightSamples samples{.atlasSize = atlas.size()};
  std::vector<StoredStyle> styles;
  std::vector<glm::uvec2> sizes;
  for (std::size_t index = 0; index < lightmaps.size(); ++index) {
    const level::Lightmaps::Layout layout = lightmaps.layout(index);
    const bool directional = layout.directional && bumped[index];
    for (std::size_t slot = 0; slot < layout.styles.size(); ++slot) {
      styles.push_back({.lightmap = index, .slot = slot, .directional = directional});
      sizes.push_back(layout.size * glm::uvec2(directional ? 1 + kBumpDirections : 1, 1));
      samples.places.emplace_back(0, 0, atlas.cornerOf(index));
      samples.shapes.emplace_back(layout.size, layout.styles[slot], directional ? 1 : 0);
    }
  }
  const lighting::AtlasLayout packed = lighting::packAtlas(sizes, kWidest);
  for (std::size_t i = 0; i < styles.size(); ++i)
    samples.places[i] = {packed.corners[i], samples.places[i].z, samples.places[i].w};

  const auto paint = [&lightmaps, styles, packed](std::uint32_t /*maxSide*/) {
    Image image(packed.size.x, packed.size.y);
    for (std::size_t i = 0; i < styles.size(); ++i)
      paintStyle(image, packed.corners[i], lightmaps, styles[i]);
    return image;
  };
  if (styles.empty()) return samples;
  samples.image = level::lookupTexture(
      images.add({.name = "light samples", .decode = paint, .size = packed.size, .exact = true}));
  return samples;
}

}  // namespace bsp_to_glb::scene
