#include <algorithm>
#include <cstdlib>

#include "bsp_to_glb/cli/campaign_progress.hpp"
#include "bsp_to_glb/cli/command.hpp"
#include "bsp_to_glb/cli/console.hpp"
#include "bsp_to_glb/cli/convert_forms.hpp"
#include "bsp_to_glb/cli/report.hpp"
#include "bsp_to_glb/cli/stage_progress.hpp"
#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/convert/size_advice.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

using convert::Outcome;

[[noreturn]] void convertOneMap(const convert::Request& request,
                                const ConvertArguments& arguments) {
  for (const auto& [flag, path] : request.outputs) {
    if (!isStandardOutput(path)) continue;
    if (flag == output::flag::kOut && platform::isTerminal(stdout))
      fail(ErrorKind::Usage,
           "a GLB or an image is not for a terminal; redirect stdout, or name a file");
    yieldStandardOutput();
  }
  Timings timings;
  std::optional<StageProgress> progress(std::in_place, timings, arguments.display.quiet);
  ThreadPool pool(arguments.jobs);
  Warnings warnings;
  const assets::GameContent content = timings.measure("mount", [&] {
    return assets::mountContent(disk(), request.settings.mounts, request.input, warnings);
  });
  StagedFiles files;
  convert::Conversion conversion(request, {.mounts = content.mounts,
                                           .sink = files,
                                           .pool = pool,
                                           .timings = timings,
                                           .warnings = warnings});
  const convert::Result result = conversion.run();
  progress.reset();

  const Display& display = arguments.display;
  if (!display.quiet) {
    for (const WarningGroup& group : warnings.groups()) printWarning(describe(group));
    for (const WarningGroup& group : warnings.notes()) printNote(describe(group));
  }
  if (display.timings) printDiagnostic(timings.table());
  if (display.json) {
    printJson(jsonReport(request, content, result, warnings));
  } else if (presetOf(arguments) == convert::Preset::Data && !isTexture(result.kind)) {
    printJson(result.statistics.line());
  } else if (!display.quiet) {
    printLine(summary(request, content, result));
  }
  if (arguments.open) {
    const Path page = disk().resolve(request.outputs.at(output::flag::kOut));
    if (!platform::openInBrowser(page) && !display.quiet)
      printNote(
          fmt::format("no browser could be started; open {} in one", printable(page.string())));
  }
  // The system takes the memory back at once; returning would free it piece by piece.
  std::exit(EXIT_SUCCESS);
}

void printList(const std::vector<convert::ListedMap>& maps) {
  for (const convert::ListedMap& map : maps) {
    if (!map.fault.empty()) printWarning(map.fault);
    printLine(printable(map.input.string()));
  }
}

void refuseFailures(const std::vector<Outcome>& outcomes) {
  std::vector<std::string> names;
  for (const Outcome& outcome : outcomes) {
    if (outcome.status == Outcome::Status::Failed) names.push_back(outcome.name);
  }
  if (names.empty()) return;
  const std::string count =
      fmt::format("{} of {} {}s failed", names.size(), outcomes.size(), nounFor(outcomes));
  fail("{}", describe({.kind = {.summary = count}, .items = names}));
}

convert::CampaignResult convertWithProgress(const std::vector<convert::ListedMap>& maps,
                                            const convert::CampaignRequest& request,
                                            const ConvertArguments& arguments) {
  ThreadPool pool(arguments.jobs);
  Progress progress(maps.size(), arguments.display.quiet);
  return convertCampaign(maps, request, pool,
                         [&](const Outcome& outcome) { progress.report(outcome); });
}

void printAdvice(const std::vector<Outcome>& outcomes, const convert::Settings& settings) {
  if (std::any_of(outcomes.begin(), outcomes.end(), std::mem_fn(&Outcome::lacksAssets))) {
    printLine(
        fmt::format("Some {}s lack assets, which campaign.json lists. Supply them with --game DIR.",
                    nounFor(outcomes)));
  }
  const auto large =
      std::count_if(outcomes.begin(), outcomes.end(), std::mem_fn(&Outcome::isLarge));
  if (large == 0) return;
  printNote(fmt::format("{} over 100 MB, which is too much for the web: {}",
                        large == 1 ? "a GLB is" : fmt::format("{} GLBs are", large),
                        convert::adviceOnSize(settings, nounFor(outcomes) == "model")));
}

void convertManyMaps(const convert::CampaignRequest& request, const ConvertArguments& arguments) {
  const std::vector<convert::ListedMap> maps =
      convert::listMaps(inputsOf(arguments), subjectsOf(arguments));
  const std::string sharedNames = convert::describeSharedNames(maps, request.settings);
  if (arguments.list) {
    printList(maps);
    if (!sharedNames.empty() && !arguments.display.quiet) printWarning(sharedNames);
    return;
  }
  if (!sharedNames.empty()) fail(ErrorKind::Usage, "{}", sharedNames);
  const auto [outcomes, index] = convertWithProgress(maps, request, arguments);
  if (arguments.display.json) {
    printJson(index);
  } else if (!arguments.display.quiet) {
    printLine(outcomeTable(outcomes));
    printAdvice(outcomes, request.settings);
    if (request.settings.output.site && request.writeIndex) {
      printLine(fmt::format("The site starts at {}. Its maps open through any web server.",
                            printable((request.folder / "index.html").string())));
    }
  }
  refuseFailures(outcomes);
}

class ConvertCommand : public Command {
 public:
  void declare(Flags& flags) override { declareConvertFlags(flags, arguments_); }

  void run(const Flags& flags) override {
    const std::vector<GivenFlag> given = flags.given();
    if (arguments_.generate) {
      printLine(manual(*arguments_.generate, flags.describe()));
      return;
    }
    if (arguments_.version || arguments_.versionJson) {
      // The contract decides which versions of the formats are written.
      const auto isContract = [](const GivenFlag& flag) { return flag.name == "--contract"; };
      if (given.size() - std::count_if(given.begin(), given.end(), isContract) > 1)
        fail(ErrorKind::Usage, "a version flag must be the only argument");
      printLine(arguments_.version
                    ? convert::nameAndVersion()
                    : convert::buildMetadataJson(arguments_.settings.output.contract));
      return;
    }

    applyOverPreset(flags, arguments_);
    if (isCampaign(arguments_)) {
      convertManyMaps(campaignRequest(arguments_, given), arguments_);
    } else {
      convertOneMap(singleRequest(arguments_, given), arguments_);
    }
  }

 private:
  ConvertArguments arguments_;
};

}  // namespace

std::unique_ptr<Command> makeConvertCommand() {
  return std::make_unique<ConvertCommand>();
}

}  // namespace bsp_to_glb::cli
