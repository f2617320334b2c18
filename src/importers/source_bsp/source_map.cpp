#include "bsp_to_glb/importers/source_bsp/source_map.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/importers/source/runtime_lights.hpp"
#include "bsp_to_glb/importers/source/sky.hpp"
#include "bsp_to_glb/importers/source/world_lights.hpp"
#include "bsp_to_glb/importers/source_bsp/colliders.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kCutShort{
    "mapCutShort", "the file is cut short, as by an unfinished download, and these are missing"};

bool showsSky(const BspFaces& faces) {
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if ((faces[index].flags & bsp::kSurfaceAnySky) != 0) return true;
  }
  return false;
}

void addLights(level::Level& level, const SourceMap& source) {
  level.lights = translateWorldLights(source.lumps(), source.shownLights().set().isHdr());
  addRuntimeLights(level.lights, source.rules());
  std::erase_if(level.lights, [&](const level::Light& light) {
    return light.kind != level::Light::Kind::Directional &&
           source.space().inSkybox({light.origin, light.origin});
  });
}

}  // namespace

SourceMap::SourceMap(const Blob& file, const ImportContext& context)
    : Input(context), map_(file, context.warnings) {
  const FileSource& files = context.mounts.files();
  for (const Path& patch : assets::findLumpPatches(files, context.path)) {
    const Blob content = files.read(patch);
    within(patch.string(), [&] { map_.applyPatch(content); });
  }
  for (const bsp::Lump lump : map_.cutLumps())
    context.warnings.add(kCutShort, std::string(lumpName(lump)));
}

SourceMap::Assets::Assets(const bsp::Map& map, const ImportContext& context)
    : files(map.isCut(bsp::Lump::Pakfile) ? Blob() : map.data(bsp::Lump::Pakfile), context.mounts,
            context.options.onBadMountedFile, context.warnings),
      resolver(files, context.warnings),
      models(files, context.warnings, context.modelCache) {}

const SourceMap::Assets& SourceMap::assets() const {
  return *assets_.get([&] { return std::make_unique<Assets>(map_, context()); });
}

const LightSet& SourceMap::lightSet() const {
  return lightSet_.get([&] { return chooseLightSet(map_, context().options.lightSet); });
}

const BspFaces& SourceMap::faces() const {
  return faces_.get([&] {
    std::vector<std::string> names;  // few maps need them here
    const auto textureSize = [&](std::size_t material) -> std::optional<glm::uvec2> {
      if (names.empty()) names = bsp::materialNames(map_);
      const assets::Texture* texture = resolver().baseTexture(names[material]);
      if (texture == nullptr) return std::nullopt;
      return glm::uvec2(texture->header.width, texture->header.height);
    };
    return context().timings.measure("decode faces", [&] {
      return BspFaces(map_, lightSet().faces, textureSize, context().options.onMalformedFace);
    });
  });
}

const FaceLights& SourceMap::lights() const {
  return lights_.get([&] { return FaceLights(faces(), lightSet()); });
}

std::vector<bsp::Lump> SourceMap::faceLumps() const {
  std::vector<bsp::Lump> needed = BspFaces::lumps();
  needed.push_back(lightSet().faces);
  return needed;
}

std::vector<bsp::Lump> SourceMap::levelLumps() const {
  std::vector<bsp::Lump> needed = LeafTree::lumps();
  if (lightSet().lighting) needed.push_back(*lightSet().lighting);
  return needed;
}

const FaceLights& SourceMap::shownLights() const {
  const std::optional<FaceLights>& unlit = fullBrightness_.get([&]() -> std::optional<FaceLights> {
    if (!isBakedWithoutLights(lights(), map_)) return std::nullopt;
    return FaceLights(faces(), {.faces = lightSet().faces});
  });
  return unlit ? *unlit : lights();
}

const MapSpace& SourceMap::space() const {
  return *space_.get(
      [&] { return std::make_unique<MapSpace>(faces(), shownLights().set().isHdr()); });
}

std::optional<level::Group> SourceMap::groupAt(const Box& bounds, level::Group group) const {
  if (!space().inSkybox(bounds)) return group;
  return context().options.sky ? std::optional(level::Group::Skybox) : std::nullopt;
}

game::BrushShapes SourceMap::brushShapes() const {
  const auto bounds = [models = bsp::models(map_)](const Entity& entity) {
    const std::size_t index = entity.brushModel().value_or(UINT32_MAX);
    return index < models.size() ? Box{.min = models[index].mins, .max = models[index].maxs}
                                 : Box();
  };
  return {.bounds = bounds};
}

void SourceMap::buildLevel(level::Level& level) const {
  const ImportOptions& options = context().options;
  MaterialImporter materials(level, resolver(),
                             {.shading = options.shading, .hdr = shownLights().set().isHdr()});
  addBrushes(level, *this, materials);
  if (options.needsBrushShapes()) level.colliders = findColliders(*this);
  if (options.props) addProps(level, *this, materials);
  addDetails(level, *this, materials);
  if (options.sky && showsSky(faces())) addSky(level, entities(), materials, context().warnings);
  if (options.worldLights) addLights(level, *this);
  if (options.environment) addEnvironment(level, *this, materials);

  level.skyboxTransform = space().skyboxTransform();
}

}  // namespace bsp_to_glb::importers::source
