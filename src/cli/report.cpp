#include "bsp_to_glb/cli/report.hpp"

#include "bsp_to_glb/convert/report_fields.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::cli {
namespace {

using convert::Request;
using convert::Result;
using level::MissingAsset;

std::string describeFiles(const Request& request, const Result& result) {
  std::size_t bytes = 0;
  for (const OutputSink::Written& file : result.files) bytes += file.size;
  const auto main = request.outputs.find(output::flag::kOut);
  const Path& first = main != request.outputs.end() ? main->second : result.files.front().path;
  const std::size_t others = result.files.size() - 1;
  return fmt::format(
      "Wrote {}{} ({})", isStandardOutput(first) ? "stdout" : printable(first.string()),
      others == 0 ? "" : " and " + counted(others, "more file"), describeSize(bytes));
}

std::string describeScene(const output::SceneFigures& figures,
                          const scene::Presentation& presentation) {
  std::string light =
      fmt::format("{}, exposure {}", output::nameOf(presentation.lighting), presentation.exposure);
  if (presentation.lighting == level::Lighting::Dynamic)
    light = "dynamic, " + counted(figures.lights, "light");
  if (presentation.lighting == level::Lighting::None) light = "none";
  return fmt::format("\n  Scene:   {}, {}, {}, {}\n  Light:   {}",
                     counted(figures.triangles, "triangle"), counted(figures.materials, "material"),
                     counted(figures.images, "image"), counted(figures.props, "prop"), light);
}

std::string describeMounts(const assets::GameContent& content, const Result& result) {
  std::string text;
  std::size_t planned = content.mounts.all().size();
  for (const assets::GameReport& game : content.games) {
    planned -= game.mounted.size();
    const std::string place = game.mounted.empty() ? "nothing" : game.mounted.front().string();
    text += fmt::format("\n  Mounted: {}",
                        printable(game.title.empty() ? place : game.title + " from " + place));
    if (game.mounted.size() > 1)
      text += fmt::format(" and {}", counted(game.mounted.size() - 1, "more place"));
    if (game.missing.empty() || result.missingAssets.empty()) continue;
    text += "\n           " + printable(describe({{{}, "absent search paths"}, game.missing}));
  }
  if (planned != 0)
    text = fmt::format("\n  Mounted: {} from the plan{}", counted(planned, "place"), text);
  if (const std::vector<Path>& found = result.searchPath; !found.empty()) {
    text += "\n  Mounted: " + printable(found.front().string());
    if (found.size() > 1) text += " and " + counted(found.size() - 1, "more place");
  }
  return text.empty() ? "\n  Mounted: no game, so only what the map itself holds" : text;
}

std::string describeMissing(const assets::GameContent& content, const Result& result) {
  std::map<std::string_view, std::size_t> counts;
  for (const MissingAsset& asset : result.missingAssets) ++counts[asset.kind];
  if (counts.empty()) return {};
  std::string list;
  for (const auto& [kind, count] : counts)
    list += (list.empty() ? "" : ", ") + counted(count, kind);
  std::string_view advice =
      content.mounts.all().empty()
          ? "Supply them with --game DIR, where DIR holds the game's gameinfo.txt."
          : "Add a --game for each other folder, VPK or GMA that has them.";
  if (std::any_of(content.games.begin(), content.games.end(),
                  std::mem_fn(&assets::GameReport::looksEmpty))) {
    advice =
        "A --game folder has no gameinfo.txt, materials/, models/ or archive. Give one that has, "
        "such as tf or hl2.";
  }
  if (!result.searchPath.empty()) {
    advice = "Add a --game for each folder or PAK that has them, such as id1 or baseq2.";
  }
  return fmt::format("\n  Missing: {} (--json lists them)\n           {}", list, advice);
}

}  // namespace

std::string withCommas(std::size_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, 1, ',');
  return digits;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string describeSize(std::size_t bytes) {
  if (bytes < 100'000) return fmt::format("{} kB", (bytes + 999) / 1000);
  return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6);
}

std::string summary(const Request& request, const assets::GameContent& content,
                    const Result& result) {
  std::string text = describeFiles(request, result);
  if (!result.presentation && result.facts.empty()) return text;
  if (result.presentation) text += describeScene(result.figures, *result.presentation);
  const bool isUncompiled =
      result.kind == importers::InputKind::Vmf || result.kind == importers::InputKind::QuakeMap;
  if (isUncompiled && result.presentation &&
      result.presentation->lighting == level::Lighting::Dynamic)
    text += "; --lighting baked gives the game's light and shadows";
  for (const auto& [label, fact] : result.facts)
    text += fmt::format("\n  {:<9}{}", label.empty() ? "" : fmt::format("{}:", label), fact);
  return text + describeMounts(content, result) + describeMissing(content, result);
}

std::string jsonReport(const Request& request, const assets::GameContent& content,
                       const Result& result, const Warnings& warnings) {
  JsonWriter json;
  json.object([&] {
    json.field("schema", "bsp-to-glb.report");
    json.field("schemaVersion", 1);
    json.field("input", request.input.generic_string());
    json.field("preset", nameOf(result.preset));
    json.objects("outputs", result.files, [&](const OutputSink::Written& file) {
      json.field("path", file.path.generic_string());
      json.field("byteLength", file.size);
    });
    json.values("mounts", content.mounts.all(), &assets::Mount::id);
    convert::writeWarningGroups(json, "warnings", warnings.groups());
    if (!warnings.notes().empty()) convert::writeWarningGroups(json, "notes", warnings.notes());
    convert::writeMissingAssets(json, result.missingAssets);
    result.statistics.write(json.key("statistics"));
  });
  return std::string(json.text());
}

}  // namespace bsp_to_glb::cli
