#include "bsp_to_glb/importers/source/sky.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/importers/gradient_sky.hpp"
#include "bsp_to_glb/importers/sky_cube.hpp"

namespace bsp_to_glb::importers::source {

void addSky(level::Level& level, const EntityList& entities, MaterialImporter& materials,
            Warnings& warnings) {
  const Entity* world = entities.find("worldspawn");
  const std::string_view name = world != nullptr ? trim(world->text("skyname")) : "";

  std::optional<std::size_t> node;
  for (std::size_t side = 0; side < kSkyboxSuffixes.size() && !name.empty(); ++side) {
    const auto material = materials.find(
        {.material = fmt::format("skybox/{}{}", name, kSkyboxSuffixes[side]), .usage = Usage::Sky});
    if (!material) continue;
    if (!node) node = level.add(level::Node{.name = std::string(name), .group = level::Group::Sky});
    level.surfaces.push_back({.mesh = meshSkySide(side), .material = *material, .node = *node});
  }
  if (!node) addGradientSky(level, entities, warnings);
}

}  // namespace bsp_to_glb::importers::source
