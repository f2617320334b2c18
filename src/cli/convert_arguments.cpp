#include "bsp_to_glb/cli/convert_arguments.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/convert/output_table.hpp"
#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::cli {
namespace {

using convert::Topic;

constexpr const char* kExamples = R"(Examples:
  bsp-to-glb map.bsp
  bsp-to-glb map.bsp --game ~/tf2/tf -o web/map.glb
  bsp-to-glb map.bsp -o map.html --open
  bsp-to-glb map.bsp -o overview.png
  bsp-to-glb map.bsp -o map.schem
  bsp-to-glb crate.mdl
  bsp-to-glb wall.vtf -o wall.webp
  bsp-to-glb info map.bsp
  bsp-to-glb maps/ --out-dir site --site
  bsp-to-glb pak01_dir.vpk --kinds models,textures --out-dir assets
  bsp-to-glb --bsp map.bsp --out map.glb --sidecars
  bsp-to-glb --bsp map.bsp --entities-out entities.json
  bsp-to-glb decode-phy --input crate.phy --out crate.json)";

void declareOutputs(Flags& flags, Topic topic, convert::OutputPaths& outputs) {
  for (const convert::OutputKind& kind : convert::outputTable()) {
    if (kind.topic != topic) continue;
    flags.path(
        kind.shortFlag.empty() ? std::string(kind.flag)
                               : fmt::format("{},{}", kind.shortFlag, kind.flag),
        [&outputs, &kind](Path path) { outputs[kind.flag] = std::move(path); },
        std::string(kind.help), kind.destination == convert::Destination::File ? "FILE" : "DIR");
  }
}

void declareProgram(Flags& flags, ConvertArguments& arguments) {
  using enum ManualFormat;
  flags.paths("MAP", arguments.maps,
              "A .bsp, .bsp.bz2, .vmf, .map, .mdl, .md2, .vtf, .vmt, ARCHIVE[:PATH] or -; with "
              "--out-dir, also folders");
  flags.toggle("--version", arguments.version, "Print the version");
  flags.toggle("--version-json", arguments.versionJson, "Print the build and its capabilities");
  flags.choice<ManualFormat>("--generate", arguments.generate,
                             {{"man", Man}, {"bash", Bash}, {"zsh", Zsh}, {"fish", Fish}},
                             "Print the man page, or a shell's completions");
}

void declareGeneral(Flags& flags, ConvertArguments& arguments) {
  using convert::Preset;
  using output::ObjDialect;
  convert::Settings& settings = arguments.settings;
  flags.heading("Input and output");
  flags.path("--bsp", arguments.bsp,
             "The map, for pipelines: the data preset, and only named outputs");
  declareOutputs(flags, Topic::General, arguments.outputs);
  std::vector<std::pair<std::string, std::string_view>> formats;
  for (const convert::SceneFormat& format : convert::sceneFormats())
    formats.emplace_back(format.extension.substr(1), format.extension);
  flags.choice<std::string_view>("--format", settings.format, formats,
                                 "The format of outputs that -o does not name (glb)");
  flags.toggle("--open", arguments.open, "Write an .html page, and show it in the browser");
  flags.choice<Preset>("--preset", arguments.preset,
                       {{"data", Preset::Data}, {"scene", Preset::Scene}, {"web", Preset::Web}},
                       "For your own renderer, for viewers (default), or small for the web");
  flags.toggle("--sidecars", settings.sidecars,
               "Write entities, collision, lightmaps and more beside the GLB");
  flags.paths("--game", settings.mounts.games,
              "A game's folder, a content folder, a VPK, GMA, PAK or ZIP; may repeat", "DIR");
  flags.paths("--qsmat", settings.importer.qsmatFiles,
              "Material overrides for a Quake map; may repeat");
  flags.choice<ObjDialect>("--obj-dialect", settings.output.objDialect,
                           {{"standard", ObjDialect::Standard}, {"unity", ObjDialect::Unity}},
                           "The form of an .obj output");
  flags.path("--material-mount-plan", settings.mounts.plan, "A JSON list of folders and VPKs");

  flags.heading("Running");
  flags.number("-j,--jobs", arguments.jobs, 0, 1024, "Threads (default 0: one for each processor)");
  flags.toggle("--strict", settings.strict, "Fail, and write nothing, if there is a warning");
  flags.toggle("--json", arguments.display.json, "Print a JSON report");
  flags.toggle("-q,--quiet", arguments.display.quiet, "Print no warnings, notes or summary");
  flags.toggle("--timings", arguments.display.timings, "Print how long each stage took");
}

void declareCampaign(Flags& flags, ConvertArguments& arguments) {
  flags.abridgeHelpFromHere();
  flags.heading(kCampaignHeading);
  flags.path("--out-dir", arguments.campaignFolder,
             "Convert each map of every MAP, folder or archive into it", "DIR");
  flags.text("--kinds", arguments.kinds,
             "What to take from folders and archives: maps,models,textures (maps)", "LIST");
  flags.toggle("--site", arguments.site, "Make DIR a static site, with a page for each map");
  flags.text("--site-title", arguments.siteOptions.title, "The site's heading (Maps)", "TEXT");
  flags.needs("--site");
  flags.text("--site-url", arguments.siteOptions.url,
             "The site's address, for the previews of links", "URL");
  flags.needs("--site");
  flags.toggle("--list", arguments.list, "Print the maps that would be converted");
  flags.toggle("--shared-textures", arguments.sharedTextures,
               "Write each image once, in DIR/textures");
  flags.toggle("--force", arguments.force, "Convert maps that are up to date, too");
  flags.toggle("--no-index", arguments.index, "Leave DIR/campaign.json to a later run", false);
}

void declareScene(Flags& flags, scene::SceneOptions& scene, importers::ImportOptions& importer) {
  using level::Lighting;
  using scene::Units;
  flags.heading(kSceneHeading);
  flags.choice<Lighting>("--lighting", scene.lighting,
                         {{"baked", Lighting::Baked},
                          {"lightmap", Lighting::Lightmap},
                          {"dynamic", Lighting::Dynamic},
                          {"none", Lighting::None}},
                         "Vertex colours (default), an atlas, or glTF lights");
  flags.toggle("--relight", importer.relights,
               "Bake light for a compiled map, as for an editor's file");
  flags.choice<lighting::Quality>("--light-quality", importer.lightQuality,
                                  {{"none", lighting::Quality::None},
                                   {"draft", lighting::Quality::Draft},
                                   {"normal", lighting::Quality::Normal},
                                   {"final", lighting::Quality::Final}},
                                  "The quality of light that this program bakes (normal)");
  flags.real("--exposure", scene.exposure, 0.001F, 1000,
             "Multiplies the light (default: chosen from the map)");
  flags.choice<Units>("--units", scene.units,
                      {{"metres", Units::Metres}, {"source", Units::Source}},
                      "Metres (default), or the map's own");
  flags.choice<scene::LightUnits>("--light-units", scene.lightUnits,
                                  {{"unitless", scene::LightUnits::Unitless},
                                   {"physical", scene::LightUnits::Physical},
                                   {"godot", scene::LightUnits::Godot}},
                                  "Dynamic lights for the web (default), Blender or Godot");
  flags.number("--max-texture-size", scene.images.maxSide, 1, UINT32_MAX,
               "The longest side of a texture");
  flags.choice<TextureFormat>(
      "--texture-format", scene.images.format,
      {{"png", TextureFormat::Png}, {"jpeg", TextureFormat::Jpeg}, {"webp", TextureFormat::Webp}},
      "The format of textures (png); JPEG only for opaque ones");
  flags.real("--texture-budget", scene.textureBudget, 0.001F, 1e6F,
             "Megapixels for all textures; those seen most get most");
  flags.toggle("--compress", scene.compress, "Join, quantise and pack the geometry with meshopt");
  flags.number("--prop-lod", importer.propLod, 0, UINT8_MAX,
               "The level of detail of models (0, the finest)");
  flags.number("--chunks", scene.chunks, 1, UINT16_MAX, "Split the world into about N regions");
  flags.toggle("--no-props", importer.props, "Leave out models", false);
  flags.toggle("--no-sky", importer.sky, "Leave out the sky and the 3D skybox", false);
  flags.toggle("--no-hidden", scene.hidden, "Leave out triggers and all else that the game hides",
               false);
  flags.toggle("--no-animations", importer.animations, "Leave out all motion", false);
  flags.toggle("--no-sounds", scene.sounds, "Leave the sounds out of a page or the web preset",
               false);
  flags.toggle("--no-csg", importer.csg, "Keep the hidden faces of a .vmf or .map", false);
  flags.toggle("--collision-meshes", importer.colliders,
               "Add the shapes of brushes, terrain and props, named for Godot");
  flags.toggle("--join-colliders", importer.joinColliders,
               "Like --collision-meshes, with the world as one shape");
}

void declarePicture(Flags& flags, output::PictureOptions& picture) {
  using output::View;
  constexpr Vec2 kAnywhere(-1e7F, 1e7F);
  flags.heading(kPictureHeading);
  flags.choice<View>("--view", picture.view,
                     {{"overview", View::Overview}, {"start", View::Start}, {"best", View::Best}},
                     "From above (default), from the start, or showing most");
  flags.numbers("--size", picture.size, Vec2(1, limits::kPictureSide),
                "In pixels (1024x1024, or 1280x720 within a map)", "WxH");
  flags.numbers("--floor", picture.floor, kAnywhere, "The heights that an overview shows",
                "LOW,HIGH");
  flags.numbers("--from", picture.from, kAnywhere, "The eye, in the map's axes and units", "X,Y,Z");
  flags.numbers("--to", picture.to, kAnywhere, "What it looks at", "X,Y,Z");
}

void declareMinecraft(Flags& flags, output::SchematicOptions& schematic) {
  flags.heading(kMinecraftHeading);
  flags.number("--block-size", schematic.blockSize, 1, 4096, "Map units to a block (32)");
  flags.choice<bool>("--fill", schematic.fillsSolids, {{"shell", false}, {"solid", true}},
                     "Leave thick walls hollow (default), or fill them");
  flags.path("--block-map", schematic.blockMap, "Lines of MATERIAL = BLOCK, with * and ?");
  flags.number("--schematic-version", schematic.version, 2, 3,
               "The version of the Sponge format: 2 (default) or 3");
  flags.toggle("--voxels", schematic.showsVoxels, "Show the blocks in a GLB, a page or a picture");
}

void declareModel(Flags& flags, importers::ImportOptions& importer) {
  flags.heading("Models");
  flags.number("--skin", importer.skin, 0, UINT16_MAX, "The skin that is shown at first (0)");
  flags.number("--body", importer.body, 0, INT32_MAX,
               "The choice of body parts, as in an entity's key (0)");
  flags.paths("--animations-from", importer.animationsFrom,
              "Another .mdl to take sequences from; may repeat");
  flags.text("--sequences", importer.sequences, "The sequences that become animations (*), or none",
             "GLOB");
}

void declareLightmaps(Flags& flags, ConvertArguments& arguments) {
  using enum importers::LightSetChoice;
  convert::Settings& settings = arguments.settings;
  flags.heading("Lightmaps");
  declareOutputs(flags, Topic::Lightmaps, arguments.outputs);
  flags.choice<importers::LightSetChoice>(
      "--lightmap-set", settings.importer.lightSet,
      {{"auto", Auto}, {"ldr", Ldr}, {"hdr", Hdr}, {"none", None}},
      "Which light to use (default: HDR if the map has it)");
  flags.number("--atlas-width", settings.output.scene.atlasWidth, 0, UINT32_MAX,
               "The widest atlas (4096)");
  flags.path("--lightmaps", settings.output.atlasDescription,
             "Map faces to an atlas made elsewhere");
}

void declareTextures(Flags& flags, ConvertArguments& arguments) {
  using assets::Contract;
  vtf::Selection& selection = arguments.settings.importer.textureSelection;
  flags.heading("Textures");
  declareOutputs(flags, Topic::Textures, arguments.outputs);
  flags.number("--texture-mip", selection.mip, 0, UINT8_MAX, "The mip level (0)");
  flags.number("--texture-frame", selection.frame, 0, UINT16_MAX, "The frame (0)");
  flags.number("--texture-face", selection.face, 0, UINT8_MAX, "The cubemap face (0)");
  flags.number("--texture-slice", selection.slice, 0, UINT16_MAX, "The slice of a volume (0)");
  flags.choice<Contract>("--contract", arguments.settings.output.contract,
                         {{"baseline", Contract::Baseline}, {"head", Contract::Head}},
                         "The Rust exporter's released manifests (default), or its later ones");
}

}  // namespace

void declareConvertFlags(Flags& flags, ConvertArguments& arguments) {
  declareProgram(flags, arguments);
  declareGeneral(flags, arguments);
  declareCampaign(flags, arguments);
  declareScene(flags, arguments.settings.output.scene, arguments.settings.importer);
  declarePicture(flags, arguments.settings.output.picture);
  declareMinecraft(flags, arguments.settings.output.schematic);
  declareModel(flags, arguments.settings.importer);
  flags.heading("Sidecars");
  declareOutputs(flags, Topic::Sidecars, arguments.outputs);
  declareLightmaps(flags, arguments);
  declareTextures(flags, arguments);
  flags.examples(kExamples);
}

}  // namespace bsp_to_glb::cli
