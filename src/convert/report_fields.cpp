#include "bsp_to_glb/convert/report_fields.hpp"

#include "bsp_to_glb/core/sorted.hpp"

namespace bsp_to_glb::convert {

void writeWarningGroups(JsonWriter& json, std::string_view key,
                        const std::vector<WarningGroup>& groups) {
  json.objects(key, groups, [&](const WarningGroup& group) {
    json.field("code", group.kind.code);
    json.field("message", group.kind.summary);
    json.field("items", group.items);
  });
}

void writeMissingAssets(JsonWriter& json, std::vector<level::MissingAsset> missing) {
  sortDistinct(missing);
  json.objects("missingAssets", missing, [&](const level::MissingAsset& asset) {
    json.field("kind", asset.kind);
    json.field("path", asset.path);
  });
}

}  // namespace bsp_to_glb::convert
