#include <charconv>
#include <set>

#include <CLI/CLI.hpp>

#include "bsp_to_glb/app/build_info.hpp"
#include "bsp_to_glb/app/manual.hpp"
#include "bsp_to_glb/app/map_input.hpp"
#include "bsp_to_glb/app/options.hpp"
#include "bsp_to_glb/app/output_plan.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::app {
namespace {

constexpr const char* kExamples = R"(Examples:
  bsp-to-glb map.bsp
  bsp-to-glb map.bsp --game ~/tf2/tf -o web/map.glb
  bsp-to-glb maps/ --out-dir site --sidecars
  bsp-to-glb --bsp map.bsp --out map.glb --sidecars
  bsp-to-glb --bsp map.bsp --entities-out entities.json
  bsp-to-glb decode-phy --input crate.phy --out crate.json)";

/// Declares options, each under the heading that was named last.
class Declarations {
 public:
  explicit Declarations(CLI::App& app) : app_(app) {
    app.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    app.get_formatter()->column_width(32);
  }

  void heading(const std::string& title) { app_.option_defaults()->group(title); }

  CLI::Option* flag(const std::string& name, bool& target, const std::string& help,
                    bool setting = true) {
    return app_.add_flag_callback(
        name, [&target, setting] { target = setting; }, help);
  }

  template <class Target>
  CLI::Option* path(const std::string& name, Target& target, const std::string& help,
                    const std::string& kind = "FILE") {
    return value(name, kind, help,
                 [&target, name](const std::string& text) { target = requirePath(name, text); });
  }

  void paths(const std::string& name, std::vector<Path>& target, const std::string& help,
             const std::string& kind) {
    value(name, kind, help, [&target, name](const std::string& text) {
      target.push_back(requirePath(name, text));
    })->trigger_on_parse();
  }

  void positionalPaths(const std::string& name, std::vector<Path>& target,
                       const std::string& help) {
    const auto take = [&target, name](const std::vector<std::string>& texts) {
      for (const std::string& text : texts) target.push_back(requirePath(name, text));
    };
    app_.add_option_function<std::vector<std::string>>(name, take, help)
        ->type_name("FILE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }

  CLI::Option* number(const std::string& name, std::uint32_t& target, std::uint32_t least,
                      std::uint32_t most, const std::string& help) {
    return value(name, "N", help, [&target, name, least, most](const std::string& text) {
      const char* end = text.data() + text.size();
      const auto parsed =
          std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, target);
      if (parsed.ec != std::errc() || parsed.ptr != end || target < least || target > most) {
        fail(ErrorKind::Usage, "{} takes a whole number from {} to {}, not \"{}\"", name, least,
             most, text);
      }
    });
  }

  /// `names` are those of the enumeration's values, in order, between bars.
  template <class Enum, class Target>
  CLI::Option* choice(const std::string& name, Target& target, const std::string& names,
                      const std::string& help) {
    return value(name, names, help, [&target, name, names](const std::string& text) {
      const std::vector<std::string_view> choices = split(names, '|');
      const std::string wanted = equalsNoCase(text, "meters") ? "metres" : toLower(text);
      const auto found = std::find(choices.begin(), choices.end(), wanted);
      if (found == choices.end())
        fail(ErrorKind::Usage, "{} takes {}, not \"{}\"", name, names, text);
      target = static_cast<Enum>(found - choices.begin());
    });
  }

  CLI::Option* value(const std::string& name, const std::string& kind, const std::string& help,
                     const std::function<void(const std::string&)>& take) {
    return app_.add_option_function<std::string>(name, take, help)->type_name(kind);
  }

 private:
  static Path requirePath(const std::string& name, const std::string& text) {
    if (text.empty()) fail(ErrorKind::Usage, "{} was given an empty path", name);
    return text;
  }

  CLI::App& app_;
};

void declareGeneral(Declarations& declare, ConvertCommand& command) {
  Settings& settings = command.settings;
  declare.heading("Input and output");
  declare.path("--bsp", command.input, "The map, with the data preset as the default");
  declare.path("-o,--out", command.outputs.glb,
               "The GLB, or an .obj (for MAP: its name, in this folder)");
  declare.choice<Preset>("--preset", settings.preset, "data|scene",
                         "For programs with their own renderer, or for viewers");
  declare.flag("--sidecars", settings.sidecars, "Write the usual sidecars beside the GLB");
  declare.paths("--game", settings.games,
                "A game's folder, a content folder, a VPK, GMA or PAK; may repeat", "DIR");
  declare.paths("--qsmat", settings.qsmatFiles, "Material overrides for a Quake map; may repeat",
                "FILE");
  declare.choice<output::ObjDialect>("--obj-dialect", settings.objDialect, "standard|unity",
                                     "The form of an .obj output");
  declare.path("--material-mount-plan", settings.mountPlan, "A JSON list of folders and VPKs");

  declare.heading("Running");
  declare.number("-j,--jobs", command.jobs, 0, 1024, "Threads (default 0: one for each processor)");
  declare.flag("--strict", settings.strict, "Fail, and write nothing, if there is a warning");
  declare.flag("--json", command.display.json, "Print a JSON report");
  declare.flag("-q,--quiet", command.display.quiet, "Print no warnings and no summary");
  declare.flag("--timings", command.display.timings, "Print how long each stage took");
}

constexpr const char* kSceneHeading = "Scene preset";

void declareScene(Declarations& declare, scene::SceneOptions& scene, scene::BrushOptions& brushes) {
  declare.heading(kSceneHeading);
  declare.choice<scene::Lighting>("--lighting", scene.lighting, "baked|lightmap|dynamic|none",
                                  "Vertex colours (default), an atlas, or glTF lights");
  declare.value("--exposure", "X", "Multiplies the light (default: chosen from the map)",
                [&scene](const std::string& text) {
                  scene.exposure = parseFloat(text);
                  if (!(scene.exposure >= 0.001F && scene.exposure <= 1000)) {
                    fail(ErrorKind::Usage,
                         "--exposure takes a number from 0.001 to 1000, not \"{}\"", text);
                  }
                });
  declare.choice<scene::Units>("--units", scene.units, "metres|source",
                               "Metres (default), or the map's own");
  declare.number("--max-texture-size", scene.maxTextureSize, 1, UINT32_MAX,
                 "The longest side of a texture");
  declare.choice<scene::TextureFormat>("--texture-format", scene.textureFormat, "png|jpeg",
                                       "For textures without transparency (png)");
  declare.number("--prop-lod", scene.propLod, 0, UINT8_MAX,
                 "The level of detail of models (0, the finest)");
  declare.number("--chunks", scene.chunks, 1, UINT16_MAX, "Split the world into about N regions");
  declare.flag("--no-props", scene.props, "Leave out models", false);
  declare.flag("--no-sky", scene.sky, "Leave out the sky and the 3D skybox", false);
  declare.flag("--no-csg", brushes.csg, "Keep the hidden faces of a .vmf or .map", false);
  declare.flag("--collision-meshes", brushes.collisionMeshes,
               "Add convex hulls and terrain, named for Godot");
}

constexpr const char* kCampaignHeading = "Campaigns";

void declareCampaign(Declarations& declare, CampaignOptions& options) {
  declare.heading(kCampaignHeading);
  declare.path("--out-dir", options.folder,
               "Convert each map of every MAP, folder or archive into it", "DIR");
  declare.flag("--list", options.list, "Print the maps that would be converted");
  declare.flag("--shared-textures", options.sharedTextures,
               "Write each image once, in DIR/textures");
  declare.flag("--force", options.force, "Convert maps that are up to date, too");
  declare.flag("--no-index", options.index, "Leave DIR/campaign.json to a closing run", false);
}

void refuseGroup(const CLI::App& app, std::string_view heading, std::string_view needed) {
  for (const CLI::Option* option : app.parse_order()) {
    if (option->get_group() == heading)
      fail(ErrorKind::Usage, "{} needs {}", option->get_name(), needed);
  }
}

/// Any flag counts unless it is named here, so that a new one cannot leave outputs stale.
std::string flagsThatShapeOutput(const CLI::App& app) {
  const std::set<std::string> others{
      "MAP",    "--bsp",   "--out-dir", "--force",  "--no-index", "--jobs",
      "--json", "--quiet", "--timings", "--preset", "--game",     "--material-mount-plan"};
  std::string flags;
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() == 0 || others.contains(option->get_name())) continue;
    flags += fmt::format("{}={}\n", option->get_name(), option->results().back());
  }
  return flags;
}

CampaignCommand asCampaign(ConvertCommand command, std::vector<Path> maps,
                           const CampaignOptions& options, const CLI::App& app) {
  Settings& settings = command.settings;
  if (command.input.empty() && app.count("--preset") == 0) settings.preset = Preset::Scene;
  if (!command.input.empty()) maps.push_back(command.input);
  if (maps.empty())
    fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb maps/ --out-dir site`");
  const OutputPaths& outputs = command.outputs;
  if (!outputFiles(outputs).empty() || outputs.textureFolder || outputs.pakFolder ||
      settings.atlasDescription) {
    fail(ErrorKind::Usage,
         "a flag that names one map's file, such as --out or --entities-out, cannot go with {}; "
         "--sidecars writes the sidecars of each map",
         options.list ? "--list" : "--out-dir");
  }
  applyObjRules(outputs, settings);
  if (settings.preset == Preset::Data) {
    refuseGroup(app, kSceneHeading, "--preset scene");
    if (options.sharedTextures) fail(ErrorKind::Usage, "--shared-textures needs --preset scene");
  }
  return {std::move(maps),           options,         settings,
          flagsThatShapeOutput(app), command.display, command.jobs};
}

/// The form with a bare map is for people, and the form with --bsp for pipelines.
void applyForm(ConvertCommand& command, const std::vector<Path>& maps, const CLI::App& app) {
  const std::size_t count = maps.size() + (command.input.empty() ? 0 : 1);
  if (count == 0) fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb map.bsp`, or --help");
  if (count > 1) {
    fail(ErrorKind::Usage, "give one map, or --out-dir DIR to convert several; {} is one too many",
         maps.back().string());
  }
  if (const Path& input = maps.empty() ? command.input : maps.front(); holdsMaps(input)) {
    fail(ErrorKind::Usage,
         "{} is a folder or an archive: --out-dir DIR converts its maps, and --list names them",
         input.string());
  }
  refuseGroup(app, kCampaignHeading, "--out-dir");
  if (!maps.empty()) {
    command.input = maps.front();
    if (app.count("--preset") == 0) command.settings.preset = Preset::Scene;
    if (!command.outputs.glb) command.outputs.glb = mapName(command.input) + ".glb";
  }
  if (command.settings.preset == Preset::Scene) {
    if (command.settings.atlasDescription)
      fail(ErrorKind::Usage, "--lightmaps needs --preset data");
    return;
  }
  refuseGroup(app, kSceneHeading, "--preset scene");
}

void declareSidecars(Declarations& declare, OutputPaths& outputs) {
  declare.heading("Sidecars");
  declare.path("--entities-out", outputs.entities, "Entities and their connections");
  declare.path("--collision-out", outputs.collision, "Brushes, planes and leaves");
  declare.path("--physics-manifest", outputs.physicsManifest, "Physics solids, with:");
  declare.path("--physics-binary", outputs.physicsBinary, "their convex shapes");
  declare.path("--props-out", outputs.props, "Static and dynamic props");
  declare.path("--visibility-out", outputs.visibility, "The BSP tree and the visible sets");
  declare.path("--material-manifest", outputs.materialManifest,
               "Materials, and where each was found");
  declare.path("--decal-overlays-out", outputs.decals,
               "Decals and overlays, clipped to their faces");
  declare.path("--pak-output", outputs.pakFolder,
               "A new folder for the packed files, with:", "DIR");
  declare.path("--pak-manifest", outputs.pakManifest, "the list of them");
}

void declareLightmaps(Declarations& declare, OutputPaths& outputs, Settings& settings) {
  declare.heading("Lightmaps");
  declare.path("--lightmap-atlas", outputs.lightmapAtlas,
               "A lossless PNG, and three more beside it");
  declare.path("--lightmap-manifest", outputs.lightmapManifest, "Where each face is in the atlas");
  declare.choice<lighting::LightSetChoice>("--lightmap-set", settings.lightSet, "auto|ldr|hdr|none",
                                           "Which light to use (default: HDR if the map has it)");
  declare.number("--atlas-width", settings.scene.atlasWidth, 0, UINT32_MAX,
                 "The widest atlas (4096)");
  declare.path("--lightmaps", settings.atlasDescription, "Map faces to an atlas made elsewhere");
}

void declareTextures(Declarations& declare, OutputPaths& outputs, vtf::Selection& selection) {
  declare.heading("Texture package");
  CLI::Option* folder = declare.path("--texture-output", outputs.textureFolder,
                                     "A folder for PNGs, named by content", "DIR");
  declare.path("--texture-manifest", outputs.textureManifest, "Which texture became which PNG");
  declare.number("--texture-mip", selection.mip, 0, UINT8_MAX, "The mip level (0)")->needs(folder);
  declare.number("--texture-frame", selection.frame, 0, UINT16_MAX, "The frame (0)")->needs(folder);
  declare.number("--texture-face", selection.face, 0, UINT8_MAX, "The cubemap face (0)")
      ->needs(folder);
}

/// Returns the help if that was asked for.
std::optional<PrintCommand> parse(CLI::App& app, std::span<const std::string> arguments) {
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::CallForHelp&) {
    return PrintCommand{std::string(trim(app.help()))};
  } catch (const CLI::ParseError& error) {
    fail(ErrorKind::Usage, "{}; see --help", error.what());
  }
  return std::nullopt;
}

struct DecodePhyParser {
  CLI::App app{"Decodes a model's .phy file to JSON.", "bsp-to-glb decode-phy"};
  DecodePhyCommand command;

  DecodePhyParser() {
    Declarations declare(app);
    declare.path("--input", command.input, "The .phy file")->required();
    declare.path("-o,--out", command.out, "The JSON")->required();
    declare.path("--binary-out", command.binaryOut,
                 "Its shapes, in the physics sidecar's binary form");
  }
};

Command parseDecodePhy(std::span<const std::string> arguments) {
  DecodePhyParser parser;
  if (auto help = parse(parser.app, arguments)) return *help;
  return parser.command;
}

Command parseConvert(std::span<const std::string> arguments) {
  CLI::App app("Converts a Source or Quake map to glTF and JSON sidecars.", "bsp-to-glb");
  ConvertCommand command;
  Declarations declare(app);
  std::vector<Path> maps;
  declare.positionalPaths("MAP", maps,
                          "A map, or with --out-dir several maps, folders and archives; the scene "
                          "preset is the default");
  bool version = false;
  bool versionJson = false;
  declare.flag("--version", version, "Print the version");
  declare.flag("--version-json", versionJson, "Print the build and its capabilities");
  std::optional<ManualFormat> generate;
  declare.choice<ManualFormat>("--generate", generate, "man|bash|zsh|fish",
                               "Print the man page, or a shell's completions");
  declareGeneral(declare, command);
  CampaignOptions campaign;
  declareCampaign(declare, campaign);
  declareScene(declare, command.settings.scene, command.settings.brushes);
  declareSidecars(declare, command.outputs);
  declareLightmaps(declare, command.outputs, command.settings);
  declareTextures(declare, command.outputs, command.settings.textureSelection);
  app.footer(kExamples);
  if (auto help = parse(app, arguments)) return *help;

  if (generate) {
    return PrintCommand{
        manual(*generate, describeCommand(app), describeCommand(DecodePhyParser().app))};
  }
  if (version || versionJson) {
    if (arguments.size() > 1) fail(ErrorKind::Usage, "a version flag must be the only argument");
    return PrintCommand{version ? nameAndVersion() : buildMetadataJson()};
  }
  if (campaign.folder || campaign.list) return asCampaign(command, maps, campaign, app);
  applyForm(command, maps, app);
  applyObjRules(command.outputs, command.settings);
  if (command.settings.sidecars) addSidecars(command.outputs);
  checkFlagRules(command.outputs, command.settings);
  return command;
}

}  // namespace

Command parseCommandLine(const std::vector<std::string>& arguments) {
  constexpr std::string_view kDecodePhy = "decode-phy";
  const std::span<const std::string> all = arguments;
  if (all.empty()) return parseConvert(all);
  if (Path(all[0]).stem() == kDecodePhy) return parseDecodePhy(all.subspan(1));
  if (all.size() > 1 && all[1] == kDecodePhy) return parseDecodePhy(all.subspan(2));
  return parseConvert(all.subspan(1));
}

}  // namespace bsp_to_glb::app
