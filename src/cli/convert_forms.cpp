#include "bsp_to_glb/cli/convert_forms.hpp"

#include <algorithm>
#include <set>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/convert/campaign/map_list.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/image_output.hpp"

namespace bsp_to_glb::cli {
namespace {

using assets::Subject;
using convert::Preset;
using Given = std::vector<GivenFlag>;

void refuseGroup(const Given& given, std::string_view heading, std::string_view needed) {
  for (const GivenFlag& flag : given) {
    if (flag.heading == heading) fail(ErrorKind::Usage, "{} needs {}", flag.name, needed);
  }
}

/// Any flag counts unless it is named here, so that a new one cannot leave outputs stale.
std::string flagsThatShapeOutput(const Given& given) {
  const std::set<std::string> others{"MAP",        "--bsp",
                                     "--out-dir",  "--force",
                                     "--no-index", "--jobs",
                                     "--kinds",    "--site-title",
                                     "--json",     "--quiet",
                                     "--timings",  "--preset",
                                     "--game",     "--material-mount-plan"};
  std::string flags;
  for (const GivenFlag& flag : given) {
    if (!others.contains(flag.name)) flags += fmt::format("{}={}\n", flag.name, flag.lastValue);
  }
  return flags;
}

/// These flags pick an image of a texture, so a run that converts none has no use for them.
void refuseTextureSelection(const Given& given, std::string_view needed) {
  for (const GivenFlag& flag : given) {
    if (isOneOf(flag.name,
                {"--texture-mip", "--texture-frame", "--texture-face", "--texture-slice"}))
      fail(ErrorKind::Usage, "{} requires {}", flag.name, needed);
  }
}

void checkTextureSelection(const convert::Request& request, const Given& given) {
  const convert::Settings& settings = request.settings;
  if (!request.outputs.contains(output::flag::kTextureFolder)) {
    // What comes through stdin may be a texture.
    if (request.input != kStandardStream && assets::subjectOf(request.input) != Subject::Texture)
      refuseTextureSelection(given, "--texture-output, or a .vtf or .vmt to convert");
  } else if (settings.importer.textureSelection.slice != 0 &&
             settings.output.contract != assets::Contract::Head) {
    fail(ErrorKind::Usage, "--texture-slice needs --contract head, whose manifest records it");
  }
}

Path onlyMap(const ConvertArguments& arguments) {
  const std::vector<Path> inputs = inputsOf(arguments);
  if (inputs.empty())
    fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb map.bsp`, or --help");
  if (inputs.size() > 1) {
    const Path& last = arguments.maps.back();
    const std::string extension = toLower(last.extension().string());
    bool namesOutput = false;
    for (const convert::SceneFormat& format : convert::sceneFormats())
      namesOutput = namesOutput || extension == format.extension;
    if (namesOutput) fail(ErrorKind::Usage, "to name the output, write -o {}", last.string());
    fail(ErrorKind::Usage, "give one map, or --out-dir DIR to convert several; {} is one too many",
         last.string());
  }
  const Path& input = inputs.front();
  if (assets::holdsMaps(disk(), input)) {
    if (!disk().isFolder(input)) {
      const std::vector<convert::ListedMap> maps = convert::listMaps({input}, {Subject::Map});
      if (!maps.front().fault.empty()) fail("{}", maps.front().fault);
      if (maps.size() == 1) return maps.front().input;
    }
    const std::string one =
        disk().isFolder(input) ? "" : fmt::format("; {}:PATH converts one", input.string());
    fail(ErrorKind::Usage,
         "{} is a folder or an archive: --out-dir DIR converts its maps, and --list names them{}",
         input.string(), one);
  }
  return input;
}

bool asksForPage(const ConvertArguments& arguments) {
  if (arguments.site || arguments.settings.format == ".html") return true;
  if (arguments.bsp) return false;
  const auto out = arguments.outputs.find(output::flag::kOut);
  if (out == arguments.outputs.end()) return arguments.open && arguments.settings.format.empty();
  return equalsNoCase(out->second.extension().string(), ".html");
}

/// An image's format holds for textures too.
convert::Settings settingsOf(const ConvertArguments& arguments) {
  convert::Settings settings = arguments.settings;
  TextureFormat& images = settings.output.scene.images.format;
  if (settings.format == ".jpeg") settings.format = ".jpg";
  for (const TextureFormat format :
       {TextureFormat::Png, TextureFormat::Jpeg, TextureFormat::Webp}) {
    if (settings.format == output::extensionOf(format)) images = format;
  }
  if (!arguments.site) return settings;
  if (!settings.format.empty() && settings.format != ".html")
    fail(ErrorKind::Usage, "a site is made of pages, so --format can only be html");
  settings.format = ".html";
  settings.output.site = arguments.siteOptions;
  return settings;
}

void refuseFlagsOfOtherProducts(const convert::Request& request, const Given& given) {
  if (productOf(request) != convert::Product::Picture)
    refuseGroup(given, kPictureHeading,
                "a picture: -o with a .png, .jpg or .webp, or --format png");
  if (productOf(request) != convert::Product::Schematic &&
      !request.settings.output.schematic.showsVoxels)
    refuseGroup(given, kMinecraftHeading, "-o with a .schem, --format schem or --voxels");
}

}  // namespace

Preset presetOf(const ConvertArguments& arguments) {
  if (asksForPage(arguments)) return arguments.preset.value_or(Preset::Web);
  return arguments.preset.value_or(arguments.bsp ? Preset::Data : Preset::Scene);
}

void applyOverPreset(const Flags& flags, ConvertArguments& arguments) {
  flags.apply();
  arguments = {.settings = convert::defaultsOf(presetOf(arguments))};
  flags.apply();
}

bool isCampaign(const ConvertArguments& arguments) {
  return arguments.campaignFolder || arguments.list;
}

std::vector<Path> inputsOf(const ConvertArguments& arguments) {
  std::vector<Path> inputs = arguments.maps;
  if (arguments.bsp) inputs.push_back(*arguments.bsp);
  return inputs;
}

convert::Subjects subjectsOf(const ConvertArguments& arguments) {
  convert::Subjects subjects;
  for (const std::string_view word : split(arguments.kinds, ',')) {
    const std::optional<Subject> subject = convert::subjectNamed(toLower(trim(word)));
    if (!subject) {
      fail(ErrorKind::Usage, "--kinds takes maps, models or textures, joined by commas, not \"{}\"",
           word);
    }
    subjects.insert(*subject);
  }
  return subjects;
}

convert::Request singleRequest(const ConvertArguments& arguments, const Given& given) {
  convert::Request request{
      .input = onlyMap(arguments), .outputs = arguments.outputs, .settings = settingsOf(arguments)};
  refuseGroup(given, kCampaignHeading, "--out-dir");
  checkTextureSelection(request, given);
  if (arguments.open &&
      (!asksForPage(arguments) || assets::subjectOf(request.input) == Subject::Texture)) {
    fail(ErrorKind::Usage,
         "--open shows a page: name a map or a model without --bsp, and let -o end in .html");
  }
  if (presetOf(arguments) == Preset::Data) {
    refuseGroup(given, kSceneHeading, "--preset scene or web");
  } else if (request.settings.output.atlasDescription) {
    fail(ErrorKind::Usage, "--lightmaps needs --preset data");
  }

  if (arguments.bsp) {
    request.settings.glbUnderAnyName = true;
  } else {
    const std::string_view extension =
        arguments.open
            ? ".html"
            : convert::defaultExtension(assets::subjectOf(request.input), request.settings);
    request.outputs.try_emplace(output::flag::kOut,
                                assets::mapName(disk(), request.input).append(extension));
  }
  const std::string_view format = request.settings.format;
  if (!format.empty() && (!productOf(request) || formatOf(request).extension != format))
    fail(ErrorKind::Usage, "--format {} needs an -o that ends in {}, or none", format.substr(1),
         format);
  refuseFlagsOfOtherProducts(request, given);
  for (const GivenFlag& flag : given) request.flags.push_back(flag.name);
  convert::settle(request);
  return request;
}

convert::CampaignRequest campaignRequest(const ConvertArguments& arguments, const Given& given) {
  if (inputsOf(arguments).empty())
    fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb maps/ --out-dir site`");
  if (arguments.open)
    fail(ErrorKind::Usage, "--open shows one map, so it cannot go with a campaign");
  if (!arguments.outputs.empty() || arguments.settings.output.atlasDescription) {
    fail(ErrorKind::Usage,
         "a flag that names one map's file, such as --out or --entities-out, cannot go with {}; "
         "--sidecars writes the sidecars of each map",
         arguments.list ? "--list" : "--out-dir");
  }
  const auto isTexture = [](const Path& input) {
    return assets::subjectOf(input) == Subject::Texture;
  };
  if (!subjectsOf(arguments).contains(Subject::Texture) &&
      std::none_of(arguments.maps.begin(), arguments.maps.end(), isTexture))
    refuseTextureSelection(given, "--kinds textures");
  // What would be refused for every map is refused once, here.
  const convert::Settings settings = settingsOf(arguments);
  convert::Request anyMap{.outputs = {{output::flag::kOut, "map"}}, .settings = settings};
  refuseFlagsOfOtherProducts(anyMap, given);
  if (arguments.sharedTextures && !arguments.site &&
      !isOneOf(settings.format, {"", ".glb", ".gltf"}))
    fail(ErrorKind::Usage, "--shared-textures needs --format glb or gltf, or --site");
  convert::settle(anyMap);
  if (presetOf(arguments) == Preset::Data) {
    refuseGroup(given, kSceneHeading, "--preset scene or web");
    if (arguments.sharedTextures)
      fail(ErrorKind::Usage, "--shared-textures needs --preset scene or web");
  }
  return {.folder = arguments.campaignFolder.value_or(Path()),
          .settings = settings,
          .flags = flagsThatShapeOutput(given),
          .force = arguments.force,
          .sharedTextures = arguments.sharedTextures || arguments.site,
          .writeIndex = arguments.index,
          .timings = arguments.display.timings};
}

}  // namespace bsp_to_glb::cli
