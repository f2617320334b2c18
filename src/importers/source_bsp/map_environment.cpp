#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/visibility.hpp"
#include "bsp_to_glb/game/atmosphere.hpp"
#include "bsp_to_glb/importers/game_scripts.hpp"
#include "bsp_to_glb/importers/source/environment.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"
#include "bsp_to_glb/importers/visible_sets.hpp"

namespace bsp_to_glb::importers::source {
namespace {

/// The names under which the map may have been compiled. Its cubemaps are in a folder of that name.
std::vector<std::string> compiledNamesOf(const SourceMap& source) {
  std::vector<std::string> names{mapNameOf(source)};
  for (const std::string& material : bsp::materialNames(source.lumps())) {
    const std::string path = toLower(withForwardSlashes(material));
    const std::vector<std::string_view> folders = split(path, '/');
    if (folders.size() < 3 || folders[0] != "maps") continue;
    names.emplace(names.begin(), folders[1]);
    break;
  }
  return names;
}

void addBuiltCubemaps(level::Level& level, const SourceMap& source, CubemapImporter& cubemaps) {
  const std::vector<std::string> names = compiledNamesOf(source);
  for (const glm::ivec3& at : bsp::cubemapOrigins(source.lumps())) {
    for (const std::string& name : names) {
      const auto found = cubemaps.find(fmt::format("maps/{}/c{}_{}_{}", name, at.x, at.y, at.z));
      if (!found) continue;
      level.environment.cubemaps[*found].origin = at;
      break;
    }
  }
}

void addSkyCorners(level::Level& level, const SourceMap& source) {
  const BspFaces& faces = source.faces();
  FaceMesh mesh;
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if (faces[index].model != 0 || (faces[index].flags & bsp::kSurfaceAnySky) == 0) continue;
    faces.triangulate(index, mesh);
    if (!source.space().inSkybox(mesh.bounds())) addSkyFace(level.environment, mesh);
  }
}

std::optional<level::Visibility> readVisibility(const SourceMap& source) {
  const bsp::Visibility sets(source.lumps());
  const LeafTree& tree = source.space().tree();
  std::vector<std::int32_t> clusters;
  for (const bsp::Leaf& leaf : tree.leaves()) clusters.push_back(leaf.cluster);
  return gatherVisibleSets(tree, std::move(clusters), sets.clusterCount(),
                           [&](std::size_t cluster) { return sets.visibleFrom(cluster); });
}

}  // namespace

void addEnvironment(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  level::Environment& environment = level.environment;
  const MapSpace& space = source.space();
  addEntityEffects(
      level, source.rules(),
      {.trace = [&](const Vec3& from, const Vec3& to) { return space.shareBeforeWall(from, to); },
       .inSkybox =
           [&](const Vec3& point) {
             return space.inSkybox({point, point});
           }},
      materials, *source.gameFiles());
  addBuiltCubemaps(level, source, materials.cubemaps());
  if (source.shownLights().set().isHdr()) {
    environment.autoExposure =
        game::findAutoExposure(source.rules(), game::StartInputs(source.rules().entities()));
  }
  if (source.context().options.sky) addSkyCorners(level, source);
  if (!source.context().options.shading) return;
  environment.visibility =
      unlessDamaged([&] { return readVisibility(source); }, source.context().warnings);
}

}  // namespace bsp_to_glb::importers::source
