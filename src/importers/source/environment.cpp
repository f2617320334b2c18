#include "bsp_to_glb/importers/source/environment.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/atmosphere.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr std::uint32_t kTableSide = 32;

/// A .raw file is 32 by 32 by 32 colours of three bytes, with no header. Red varies fastest.
ImageRecipe colourTableOf(const assets::AssetFile& file) {
  const auto decode = [&file](std::uint32_t /*maxSide*/) {
    Image image(kTableSide, kTableSide * kTableSide);
    const ByteSpan bytes = file.content().bytes();
    for (std::size_t i = 0; i < image.pixels.size(); ++i)
      image.pixels[i] = {bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2], 255};
    return image;
  };
  return {.name = file.path(),
          .decode = decode,
          .size = {kTableSide, kTableSide * kTableSide},
          .exact = true};
}

void addColourCorrection(level::Level& level, const Entity& entity, const assets::MapFiles& files) {
  const std::string path = toLower(withForwardSlashes(trim(entity.text("filename"))));
  if (path.empty()) return;
  const assets::AssetFile* file = files.open(path);
  if (file == nullptr ||
      file->content().size() < std::size_t{3} * kTableSide * kTableSide * kTableSide) {
    level.missing.push_back({"texture", path});
    return;
  }
  level::ColourCorrection correction{.path = file->path(),
                                     .table = colourTableOf(*file),
                                     .origin = entity.vector("origin"),
                                     .weight = saturate(entity.number("maxweight", 1))};
  const Vec2 falloff(entity.number("minfalloff"), entity.number("maxfalloff"));
  // A distance of -1, or two equal ones, mean everywhere.
  if (falloff.x >= 0 && falloff.y > falloff.x) correction.falloff = falloff;
  level.environment.colourCorrections.push_back(std::move(correction));
}

/// False if it cannot be drawn.
bool takeSizeFromTexture(level::Sprite& sprite, const level::Level& level) {
  if (!sprite.material) return false;
  const level::Material& material = level.materials[*sprite.material];
  if (!material.mappingSize) return false;
  sprite.size *= Vec2(*material.mappingSize);
  if (material.shader.name != "sprite") return true;
  const auto stated = material.shader.parameters.find("$spriteorientation");
  const std::string_view orientation =
      stated == material.shader.parameters.end() ? "parallel_upright" : trim(stated->second);
  if (endsWithNoCase(orientation, "upright")) sprite.orientation = "upright";
  if (equalsNoCase(orientation, "oriented")) sprite.orientation = "fixed";
  return true;
}

}  // namespace

void addEntityEffects(level::Level& level, const game::Rules& rules, const EffectSpace& space,
                      MaterialImporter& materials, const assets::MapFiles& files) {
  level::Environment& environment = level.environment;
  const EntityList& entities = rules.entities().all();
  const game::StartInputs inputs(rules.entities());
  game::addEffects(environment, rules, inputs, space.trace);
  const auto place = [&](level::Effect& effect, const Vec3& origin) {
    effect.material = materials.find({.material = effect.materialName, .usage = Usage::Effect});
    effect.inSkybox = space.inSkybox(origin);
  };
  for (level::Beam& beam : environment.beams) place(beam, beam.start);
  std::vector<level::Sprite> drawn;
  for (level::Sprite& sprite : environment.sprites) {
    place(sprite, sprite.origin);
    sprite.inSkybox = sprite.inSkybox && !sprite.isDistant;
    if (!game::isSizedByTexture(entities[sprite.entityIndex]) || takeSizeFromTexture(sprite, level))
      drawn.push_back(std::move(sprite));
  }
  environment.sprites = std::move(drawn);

  for (const Entity& entity : entities) {
    if (entity.isA("color_correction") &&
        game::startsOn(entity, entity.integer("StartDisabled") == 0, inputs, "Enable", "Disable"))
      addColourCorrection(level, entity, files);
  }
}

}  // namespace bsp_to_glb::importers::source
