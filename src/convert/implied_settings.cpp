#include "bsp_to_glb/convert/implied_settings.hpp"

#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/output/page/player_script.hpp"

namespace bsp_to_glb::convert {
namespace {

bool hasFormat(const Request& request, std::string_view extension) {
  return request.outputs.contains(output::flag::kOut) && formatOf(request).extension == extension;
}

/// Turns off what an OBJ cannot hold, and refuses a flag that asks for it.
void applyObjRules(Request& request) {
  Settings& settings = request.settings;
  if (!hasFormat(request, ".obj")) {
    if (settings.output.objDialect)
      fail(ErrorKind::Usage, "--obj-dialect needs an --out that ends in .obj");
    return;
  }
  if (request.outputs.contains(output::flag::kVisibility)) {
    fail(ErrorKind::Usage,
         "--visibility-out counts the primitives of a GLB, so it cannot go with an OBJ");
  }
  if (settings.importer.colliders)
    fail(ErrorKind::Usage, "--collision-meshes needs a GLB, not an OBJ");
  scene::SceneOptions& scene = settings.output.scene;
  if (scene.compress || scene.instanceProps)
    fail(ErrorKind::Usage, "--compress and --preset web need a GLB or a .gltf, not an OBJ");
  if (scene.lighting.value_or(level::Lighting::None) != level::Lighting::None) {
    fail(ErrorKind::Usage, "an OBJ holds no light, so --lighting can only be none");
  }
  scene.lighting = level::Lighting::None;
  settings.importer.animations = false;
  settings.importer.sky = false;  // it would be a box around the map
  if (settings.output.objDialect == output::ObjDialect::Unity) scene.units = scene::Units::Source;
}

/// A picture takes the level as it starts, and needs its floors unless it is told where to look.
void applyPictureRules(Request& request) {
  Settings& settings = request.settings;
  const output::PictureOptions& picture = settings.output.picture;
  if (picture.from.has_value() != picture.to.has_value())
    fail(ErrorKind::Usage, "--from and --to need each other");
  if (picture.from && (picture.view || picture.from == picture.to))
    fail(ErrorKind::Usage, "--from and --to must be two points, and cannot go with --view");
  if (picture.floor &&
      (picture.from || picture.view.value_or(output::View::Overview) != output::View::Overview))
    fail(ErrorKind::Usage, "--floor needs --view overview");
  if (picture.floor && picture.floor->x >= picture.floor->y)
    fail(ErrorKind::Usage, "--floor takes the lower height first");
  if (productOf(request) != Product::Picture) return;
  settings.output.scene.shading = false;
  settings.importer.environment = true;
  settings.importer.collision = settings.importer.logic = !picture.from;
  settings.importer.sequences = "none";
  if (!settings.output.scene.lighting) settings.output.scene.lighting = level::Lighting::Lightmap;
  if (settings.output.scene.lighting == level::Lighting::None)
    settings.importer.lightSet = importers::LightSetChoice::None;
  if (settings.output.scene.lighting == level::Lighting::Dynamic)
    fail(ErrorKind::Usage, "a picture shows baked light, so --lighting cannot be dynamic");
}

/// Blocks are made from the shapes that players touch, and lit by the map's lamps.
void applyBlockRules(Request& request) {
  Settings& settings = request.settings;
  const bool showsVoxels = settings.output.schematic.showsVoxels;
  if (productOf(request) != Product::Schematic && !showsVoxels) return;
  if (showsVoxels && settings.output.preset == Preset::Data)
    fail(ErrorKind::Usage, "--voxels needs --preset scene or web");
  settings.importer.environment = settings.importer.collision = settings.importer.logic = true;
  settings.importer.worldLights = true;
  settings.importer.animations = false;
  settings.output.scene.sounds = false;
  if (productOf(request) == Product::Schematic) settings.output.scene.shading = false;
}

/// A flag about baking asks for it by itself. Blocks take no baked light.
void applyBakingRules(Request& request) {
  using level::Lighting;
  importers::ImportOptions& importer = request.settings.importer;
  std::optional<Lighting>& lighting = request.settings.output.scene.lighting;
  const bool isAsked = importer.relights || importer.lightQuality;
  if (isAsked && !lighting) lighting = Lighting::Baked;
  const bool isShown = lighting == Lighting::Baked || lighting == Lighting::Lightmap;
  if (isAsked && !isShown)
    fail(ErrorKind::Usage, "--relight and --light-quality need --lighting baked or lightmap");
  importer.bakesLight = isShown && importer.lightQuality != lighting::Quality::None &&
                        productOf(request).value_or(Product::Schematic) != Product::Schematic &&
                        !request.settings.output.schematic.showsVoxels;
  importer.environment |= importer.relights;
}

/// Refuses what only a scene can give.
void checkProductRules(const Request& request) {
  if (productOf(request).value_or(Product::Scene) == Product::Scene ||
      assets::subjectOf(request.input) == assets::Subject::Texture)
    return;
  const std::string_view extension = formatOf(request).extension;
  if (request.settings.output.preset == Preset::Data)
    fail(ErrorKind::Usage, "the data preset is a GLB, so it cannot be a {}", extension);
  if (request.outputs.contains(output::flag::kVisibility)) {
    fail(ErrorKind::Usage,
         "--visibility-out counts the primitives of a GLB, so it cannot go with a {}", extension);
  }
}

void checkPageRules(const Request& request) {
  if (!hasFormat(request, ".html")) return;
  if (request.settings.output.preset != Preset::Web)
    fail(ErrorKind::Usage, "a page holds the web preset, so --preset can only be web");
  if (output::playerScript().empty()) {
    fail(ErrorKind::Usage,
         "this build has no player, so it cannot write a page; take a release, or build with "
         "tools/run, which installs Node.js");
  }
}

}  // namespace

void applyRulesOfFormat(Request& request) {
  request.settings.importer.colliders |= request.settings.importer.joinColliders;
  applyObjRules(request);
  request.settings.importer.worldLights =
      request.settings.output.scene.lighting == level::Lighting::Dynamic;
  applyPictureRules(request);
  applyBlockRules(request);
  applyBakingRules(request);
  checkProductRules(request);
  checkPageRules(request);
}

void importWhatOutputsNeed(Request& request) {
  Settings& settings = request.settings;
  importers::ImportOptions& importer = settings.importer;
  const auto writes = [&](std::string_view name) { return request.outputs.contains(name); };
  if (assets::isVtfName(request.input)) settings.mounts.searchAroundMap = false;
  if (!importer.animations) importer.sequences = "none";
  settings.output.numberChunks = writes(output::flag::kVisibility);
  importer.shading = settings.output.scene.shading;
  importer.environment |= importer.shading || writes(output::flag::kEnvironment) ||
                          writes(output::flag::kCubemapFolder);
  importer.collision |= importer.shading;
  importer.sounds =
      (importer.shading && settings.output.scene.sounds) || writes(output::flag::kSoundFolder);
  importer.particles = importer.shading || writes(output::flag::kParticles);
  importer.logic |= importer.sounds || importer.particles || writes(output::flag::kLogic);
  if (settings.output.atlasDescription) importer.lightSet = importers::LightSetChoice::None;
}

}  // namespace bsp_to_glb::convert
