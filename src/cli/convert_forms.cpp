#include "bsp_to_glb/cli/convert_forms.hpp"

#include <set>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/convert/campaign/map_list.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

using convert::Preset;
using Given = std::vector<GivenFlag>;

void refuseGroup(const Given& given, std::string_view heading, std::string_view needed) {
  for (const GivenFlag& flag : given) {
    if (flag.heading == heading) fail(ErrorKind::Usage, "{} needs {}", flag.name, needed);
  }
}

/// Any flag counts unless it is named here, so that a new one cannot leave outputs stale.
std::string flagsThatShapeOutput(const Given& given) {
  const std::set<std::string> others{
      "MAP",    "--bsp",   "--out-dir", "--force",  "--no-index", "--jobs",
      "--json", "--quiet", "--timings", "--preset", "--game",     "--material-mount-plan"};
  std::string flags;
  for (const GivenFlag& flag : given) {
    if (!others.contains(flag.name)) flags += fmt::format("{}={}\n", flag.name, flag.lastValue);
  }
  return flags;
}

Path onlyMap(const ConvertArguments& arguments) {
  const std::vector<Path> inputs = inputsOf(arguments);
  if (inputs.empty())
    fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb map.bsp`, or --help");
  if (inputs.size() > 1) {
    const Path& last = arguments.maps.back();
    for (const convert::SceneFormat& format : convert::sceneFormats()) {
      if (equalsNoCase(last.extension().string(), format.extension))
        fail(ErrorKind::Usage, "to name the output, write -o {}", last.string());
    }
    fail(ErrorKind::Usage, "give one map, or --out-dir DIR to convert several; {} is one too many",
         last.string());
  }
  const Path& input = inputs.front();
  if (assets::holdsMaps(disk(), input)) {
    if (!disk().isFolder(input)) {
      const std::vector<convert::ListedMap> maps = convert::listMaps({input});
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

}  // namespace

Preset presetOf(const ConvertArguments& arguments) {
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

convert::Request singleRequest(const ConvertArguments& arguments, const Given& given) {
  convert::Request request{
      .input = onlyMap(arguments), .outputs = arguments.outputs, .settings = arguments.settings};
  refuseGroup(given, kCampaignHeading, "--out-dir");
  if (presetOf(arguments) == Preset::Data) {
    refuseGroup(given, kSceneHeading, "--preset scene");
  } else if (request.settings.output.atlasDescription) {
    fail(ErrorKind::Usage, "--lightmaps needs --preset data");
  }

  if (arguments.bsp) {
    request.settings.glbUnderAnyName = true;
  } else {
    request.outputs.try_emplace(output::flag::kOut,
                                assets::mapName(disk(), request.input) + ".glb");
  }
  for (const GivenFlag& flag : given) request.flags.push_back(flag.name);
  convert::settle(request);
  return request;
}

convert::CampaignRequest campaignRequest(const ConvertArguments& arguments, const Given& given) {
  if (inputsOf(arguments).empty())
    fail(ErrorKind::Usage, "no map was given: try `bsp-to-glb maps/ --out-dir site`");
  if (!arguments.outputs.empty() || arguments.settings.output.atlasDescription) {
    fail(ErrorKind::Usage,
         "a flag that names one map's file, such as --out or --entities-out, cannot go with {}; "
         "--sidecars writes the sidecars of each map",
         arguments.list ? "--list" : "--out-dir");
  }
  // What would be refused for every map is refused once, here.
  convert::Request anyMap{.outputs = {{output::flag::kOut, "map.glb"}},
                          .settings = arguments.settings};
  convert::settle(anyMap);
  if (presetOf(arguments) == Preset::Data) {
    refuseGroup(given, kSceneHeading, "--preset scene");
    if (arguments.sharedTextures) fail(ErrorKind::Usage, "--shared-textures needs --preset scene");
  }
  return {.folder = arguments.campaignFolder.value_or(Path()),
          .settings = arguments.settings,
          .flags = flagsThatShapeOutput(given),
          .force = arguments.force,
          .sharedTextures = arguments.sharedTextures,
          .writeIndex = arguments.index,
          .timings = arguments.display.timings};
}

}  // namespace bsp_to_glb::cli
