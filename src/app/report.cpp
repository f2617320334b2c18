#include "bsp_to_glb/app/report.hpp"

namespace bsp_to_glb::app {

std::string jsonReport(const ConvertCommand& command, const GameContent& content,
                       const Result& result, const Warnings& warnings) {
  JsonWriter json;
  json.object([&] {
    json.field("schema", "bsp-to-glb.report");
    json.field("schemaVersion", 1);
    json.field("input", command.input.generic_string());
    json.field("preset", command.settings.preset == Preset::Data ? "data" : "scene");
    json.objects("outputs", result.files, [&](const StagedFiles::Written& file) {
      json.field("path", file.path.generic_string());
      json.field("byteLength", file.size);
    });
    json.values("mounts", content.mounts.all(), &assets::Mount::id);
    json.objects("warnings", warnings.groups(), [&](const WarningGroup& group) {
      json.field("code", group.kind.code);
      json.field("message", group.kind.summary);
      json.field("items", group.items);
    });
    json.objects("missingAssets", result.missingAssets, [&](const MissingAsset& asset) {
      json.field("kind", asset.kind);
      json.field("path", asset.path);
    });
    result.statistics.write(json.key("statistics"));
  });
  return std::string(json.text());
}

}  // namespace bsp_to_glb::app
