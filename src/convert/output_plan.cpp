#include "bsp_to_glb/convert/output_plan.hpp"

#include <algorithm>
#include <set>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/image_output.hpp"
#include "bsp_to_glb/output/page/player_script.hpp"

namespace bsp_to_glb::convert {
namespace {

using output::flag::kOut;

constexpr WarningKind kIdleFlags{"idleFlags", "flags do nothing for this kind of input"};
constexpr WarningKind kMisleadingName{"misleadingExtension",
                                      "the output is a GLB, whatever its name says"};

bool writesObj(const Request& request) {
  return request.outputs.contains(kOut) && formatOf(request).extension == ".obj";
}

/// Turns off what an OBJ cannot hold, and refuses a flag that asks for it.
void applyObjRules(Request& request) {
  Settings& settings = request.settings;
  if (!writesObj(request)) {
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
  if (picture.floor && (picture.from || picture.view > output::View::Overview))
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
  if (!request.outputs.contains(kOut) || formatOf(request).extension != ".html") return;
  if (request.settings.output.preset != Preset::Web)
    fail(ErrorKind::Usage, "a page holds the web preset, so --preset can only be web");
  if (output::playerScript().empty()) {
    fail(ErrorKind::Usage,
         "this build has no player, so it cannot write a page; take a release, or build with "
         "tools/run, which installs Node.js");
  }
}

/// Where `--sidecars` puts an output, if it writes that one.
std::optional<Path> sidecarPath(const OutputKind& kind, const Request& request) {
  if (!request.settings.sidecars || kind.sidecarSuffix.empty()) return std::nullopt;
  if (kind.flag == output::flag::kVisibility &&
      (writesObj(request) || productOf(request) != Product::Scene))
    return std::nullopt;
  return Path(request.outputs.at(kOut)).replace_extension(kind.sidecarSuffix);
}

void addSidecars(Request& request) {
  if (request.settings.sidecars && !request.outputs.contains(kOut))
    fail(ErrorKind::Usage, "--sidecars needs --out");
  for (const OutputKind& kind : outputTable()) {
    if (const std::optional<Path> path = sidecarPath(kind, request))
      request.outputs.try_emplace(kind.flag, *path);
  }
}

/// Only one file can go there, and it has no name that others could take theirs from.
void checkStandardOutput(const Request& request) {
  for (const OutputKind& kind : outputTable()) {
    const auto found = request.outputs.find(kind.flag);
    if (found == request.outputs.end() || !isStandardOutput(found->second)) continue;
    if (kind.destination != Destination::File || kind.companions != nullptr) {
      fail(ErrorKind::Usage, "{} writes several files, so it cannot go to stdout", kind.flag);
    }
    if (kind.flag == kOut && productOf(request) == Product::Scene &&
        formatOf(request).companions != nullptr) {
      fail(ErrorKind::Usage, "a {} is several files, so it cannot go to stdout",
           formatOf(request).extension);
    }
    if (kind.flag == kOut && request.settings.sidecars) {
      fail(ErrorKind::Usage, "--sidecars takes its names from --out, so that cannot be stdout");
    }
  }
}

void checkFlagRules(const Request& request) {
  const OutputPaths& outputs = request.outputs;
  for (const OutputKind& kind : outputTable()) {
    if (outputs.contains(kind.flag) && !kind.needs.empty() && !outputs.contains(kind.needs)) {
      fail(ErrorKind::Usage, "{} needs {}", kind.flag, kind.needs);
    }
  }
  if (request.settings.mounts.plan && !outputs.contains(kOut))
    fail(ErrorKind::Usage, "--material-mount-plan needs --out");
  const bool writesAtlas = outputs.contains(output::flag::kLightmapAtlas) ||
                           outputs.contains(output::flag::kLightmapManifest);
  if (request.settings.output.atlasDescription && writesAtlas) {
    fail(ErrorKind::Usage,
         "--lightmaps describes an atlas made elsewhere, so it cannot go with --lightmap-atlas, "
         "--lightmap-manifest or --sidecars");
  }
  if (outputs.empty()) {
    fail(ErrorKind::Usage,
         "nothing to write: give --out, --collision-out, --entities-out, --physics-manifest or "
         "--pak-output; or drop --bsp for a GLB to look at");
  }
}

[[noreturn]] void refuseInput(std::string_view flag, importers::InputKind kind) {
  fail(ErrorKind::Usage, "{} needs a compiled Source map, and this is a {}", flag, describe(kind));
}

}  // namespace

const SceneFormat& formatOf(const Request& request) {
  const std::string extension = toLower(request.outputs.at(kOut).extension().string());
  if (request.settings.output.site && extension == ".html") return sitePageFormat();
  const bool heedsName = !request.settings.glbUnderAnyName || extension == ".obj";
  for (const std::string_view wanted :
       {heedsName ? std::string_view(extension) : "", request.settings.format}) {
    for (const SceneFormat& format : sceneFormats()) {
      if (format.extension == wanted) return format;
    }
  }
  return sceneFormats().front();
}

std::optional<Product> productOf(const Request& request) {
  if (!request.outputs.contains(kOut)) return std::nullopt;
  return formatOf(request).product;
}

std::string_view defaultExtension(assets::Subject subject, const Settings& settings) {
  if (subject != assets::Subject::Texture)
    return settings.format.empty() ? sceneFormats().front().extension : settings.format;
  return output::extensionOf(settings.output.scene.images.format);
}

void settle(Request& request) {
  request.settings.importer.colliders |= request.settings.importer.joinColliders;
  checkStandardOutput(request);
  applyObjRules(request);
  request.settings.importer.worldLights =
      request.settings.output.scene.lighting == level::Lighting::Dynamic;
  applyPictureRules(request);
  applyBlockRules(request);
  applyBakingRules(request);
  checkProductRules(request);
  checkPageRules(request);
  addSidecars(request);
  checkFlagRules(request);

  Settings& settings = request.settings;
  // A VTF needs no other file, so no game is mounted for it.
  if (assets::subjectOf(request.input) == assets::Subject::Texture &&
      !assets::isMaterialName(request.input))
    settings.mounts.searchAroundMap = false;
  if (!settings.importer.animations) settings.importer.sequences = "none";
  settings.output.numberChunks = request.outputs.contains(output::flag::kVisibility);
  settings.importer.shading = settings.output.scene.shading;
  settings.importer.environment |= settings.importer.shading ||
                                   request.outputs.contains(output::flag::kEnvironment) ||
                                   request.outputs.contains(output::flag::kCubemapFolder);
  importers::ImportOptions& importer = settings.importer;
  importer.collision |= importer.shading;
  importer.sounds = (importer.shading && settings.output.scene.sounds) ||
                    request.outputs.contains(output::flag::kSoundFolder);
  importer.particles = importer.shading || request.outputs.contains(output::flag::kParticles);
  importer.logic |=
      importer.sounds || importer.particles || request.outputs.contains(output::flag::kLogic);
  if (settings.output.atlasDescription)
    settings.importer.lightSet = importers::LightSetChoice::None;
}

std::vector<Path> outputFiles(const Request& request) {
  std::vector<Path> files;
  for (const OutputKind& kind : outputTable()) {
    const auto found = request.outputs.find(kind.flag);
    if (found == request.outputs.end() || kind.destination != Destination::File) continue;
    files.push_back(found->second);
    const Companions companions =
        kind.flag == kOut ? formatOf(request).companions : kind.companions;
    if (companions == nullptr || isStandardOutput(found->second)) continue;
    for (Path& companion : companions(found->second)) files.push_back(std::move(companion));
  }
  return files;
}

void refuseOverwrites(const FileSource& files, const std::vector<Path>& inputs,
                      const std::vector<Path>& outputs) {
  std::set<Path> taken;
  for (const Path& output : outputs) {
    if (isStandardOutput(output)) {
      if (!taken.insert(kStandardStream).second)
        fail(ErrorKind::Usage, "two outputs would be written to stdout");
      continue;
    }
    const FileKind kind = files.kindOf(output);
    if (kind == FileKind::Stream) continue;  // such as /dev/null, which may take several
    if (kind == FileKind::Folder || !output.has_filename()) {
      fail(ErrorKind::Usage, "{} is a folder; name the file to write", output.string());
    }
    const Path resolved = files.resolve(output);
    for (const Path& input : inputs) {
      if (files.isSameFile(input, resolved)) {
        fail(ErrorKind::Usage, "writing {} would overwrite the input {}", output.string(),
             input.string());
      }
    }
    if (!taken.insert(resolved).second)
      fail(ErrorKind::Usage, "two outputs would be written to {}", output.string());
  }
}

void requireNewFolders(const FileSource& files, const OutputPaths& outputs) {
  for (const OutputKind& kind : outputTable()) {
    if (kind.destination != Destination::NewFolder || !outputs.contains(kind.flag)) continue;
    const Path& named = outputs.at(kind.flag);
    const Path folder = named.has_filename() ? named : named.parent_path();
    if (folder.empty() || files.exists(folder) || files.isLink(folder)) {
      fail(ErrorKind::Usage, "{} exists already; {} needs a new folder", named.string(), kind.flag);
    }
    if (folder.has_parent_path() && !files.isFolder(folder.parent_path())) {
      fail(ErrorKind::Usage, "cannot create {}: its parent folder does not exist", named.string());
    }
  }
}

OutputPaths outputsFor(importers::InputKind kind, const Request& request) {
  OutputPaths outputs;
  for (const OutputKind& output : outputTable()) {
    const auto found = request.outputs.find(output.flag);
    if (found == request.outputs.end()) continue;
    if (output.inputs.contains(kind)) {
      outputs.insert(*found);
    } else if (found->second != sidecarPath(output, request)) {
      refuseInput(output.flag, kind);
    }
  }
  if (request.settings.output.atlasDescription && kind != importers::InputKind::SourceBsp)
    refuseInput("--lightmaps", kind);
  return outputs;
}

void noteMistakes(importers::InputKind kind, const Request& request, Warnings& warnings) {
  for (const FlagScope& scope : flagScopes()) {
    const bool isGiven = std::count(request.flags.begin(), request.flags.end(), scope.flag) != 0;
    if (isGiven && !scope.inputs.contains(kind))
      warnings.note(kIdleFlags, fmt::format("{} on a {}", scope.flag, describe(kind)));
  }
  const auto out = request.outputs.find(kOut);
  if (isTexture(kind) || out == request.outputs.end() ||
      &formatOf(request) != &sceneFormats().front())
    return;
  const std::string extension = toLower(out->second.extension().string());
  const auto isNamed = [&](const SceneFormat& format) { return format.extension == extension; };
  if (std::any_of(sceneFormats().begin() + 1, sceneFormats().end(), isNamed)) {
    warnings.note(kMisleadingName, fmt::format("{} (name the map without --bsp to get that format)",
                                               out->second.string()));
  } else if (isOneOf(extension, {".fbx", ".dae", ".stl", ".ply", ".usd", ".usdz", ".blend", ".bmp",
                                 ".gif", ".tga", ".svg"})) {
    warnings.note(kMisleadingName,
                  fmt::format("{} (--help names the formats)", out->second.string()));
  }
}

}  // namespace bsp_to_glb::convert
