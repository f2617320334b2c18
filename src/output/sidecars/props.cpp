#include "bsp_to_glb/output/sidecars/props.hpp"

#include <algorithm>

#include "bsp_to_glb/output/coordinates.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/entities.hpp"

namespace bsp_to_glb::output {
namespace {

/// The document only refers to models. Their geometry is in the scene preset's GLB.
constexpr std::string_view kUnresolved = "unsupported";
constexpr std::string_view kReason = "models are references here; the scene preset embeds them";

void writeLayoutFields(JsonWriter& json, const bsp::StaticProp& prop) {
  json.fieldIfSet("forcedFadeScale", prop.forcedFadeScale);
  if (prop.dxLevels) {
    json.field("minDxLevel", (*prop.dxLevels)[0]);
    json.field("maxDxLevel", (*prop.dxLevels)[1]);
  }
  if (prop.cpuGpuLevels) {
    json.field("minCpuLevel", (*prop.cpuGpuLevels)[0]);
    json.field("maxCpuLevel", (*prop.cpuGpuLevels)[1]);
    json.field("minGpuLevel", (*prop.cpuGpuLevels)[2]);
    json.field("maxGpuLevel", (*prop.cpuGpuLevels)[3]);
  }
  json.fieldIfSet("diffuseModulation", prop.tint);
  json.fieldIfSet("disableX360", prop.disableX360);
  json.fieldIfSet("lightmapResolution", prop.lightmapResolution);
  json.fieldIfSet("flagsEx", prop.flagsEx);
  json.fieldIfSet("uniformScale", prop.uniformScale);
  json.fieldIfSet("axisScales", prop.axisScales);
}

void writeLump(JsonWriter& json, const bsp::StaticProps& lump) {
  json.field("id", "sprp");
  json.field("version", lump.version);
  json.field("layout", lump.layout);
  json.field("dictionaryCount", lump.dictionary.size());
  json.field("dictionaryPaths", lump.dictionary);
  json.field("leafEntryCount", lump.leaves.size());
  json.field("instanceCount", lump.props.size());
  json.field("solidInstanceCount", lump.solidCount());
}

void writeAsset(JsonWriter& json, std::string_view path, std::size_t index) {
  json.field("modelAssetIndex", index);
  json.field("sourcePath", path);
  json.field("sourceFormat", "Source MDL");
  json.field("reusable", true);
  json.field("geometryEmbedded", false);
  json.field("resolutionStatus", kUnresolved);
  json.field("unsupportedReason", kReason);
}

void writeDynamicProp(JsonWriter& json, const bsp::DynamicProp& prop) {
  const Entity& entity = *prop.entity;
  const std::optional<std::string_view> model = entity.first("model");
  json.field("sourceType", "dynamicPropEntity");
  json.field("entityIndex", prop.entityIndex);
  json.field("classname", entity.classname());
  json.field("targetname", entity.first("targetname"));
  json.field("modelPath", model);
  json.field("modelAssetIndex", prop.asset);
  json.field("modelResolutionStatus", model ? std::optional(kUnresolved) : std::nullopt);
  json.field("sourceOrigin", prop.origin);
  json.field("sourceAngles", prop.angles);
  json.object("initialState", [&] {
    for (const char* key : {"startDisabled", "defaultAnim", "playbackRate", "skin", "solid",
                            "spawnflags", "renderMode", "renderColor"}) {
      json.field(key, entity.first(key));
    }
    json.field("renderAmount", entity.first("renderamt"));
  });
  writeKeyValues(json, "keyValues", entity);
}

}  // namespace

void writeProps(const Job& job, const Path& path) {
  job.sink().writeJson(
      path, [&](JsonWriter& json) { PropsSidecar(job.source().lumps(), job.props()).write(json); });
}

void PropsSidecar::write(JsonWriter& json) const {
  const std::optional<bsp::StaticProps>& lump = map_.staticProps();
  json.object([&] {
    json.field("schema", "bsp-to-glb.props");
    json.field("schemaVersion", 1);
    json.field("sourceBspVersion", map_.version());
    json.field("coordinateTransform", kCoordinateTransform);
    json.object("modelResolution", [&] {
      json.field("status", kUnresolved);
      json.field("geometryEmbedded", false);
      json.field("reason", kReason);
    });
    json.objects("modelAssets", references_.assets,
                 [&](std::string_view path, std::size_t index) { writeAsset(json, path, index); });
    json.key("staticPropLump");
    if (lump) {
      json.object([&] { writeLump(json, *lump); });
    } else {
      json.null();
    }
    json.objects("staticProps", map_.staticPropList(),
                 [&](const bsp::StaticProp&, std::size_t i) { writeStaticPropFields(json, i); });
    json.objects("dynamicProps", references_.dynamicProps,
                 [&](const bsp::DynamicProp& prop) { writeDynamicProp(json, prop); });
  });
}

void PropsSidecar::writeStaticPropFields(JsonWriter& json, std::size_t index) const {
  const bsp::StaticProps& lump = *map_.staticProps();
  const bsp::StaticProp& prop = lump.props[index];
  json.field("sourceType", "staticProp");
  json.field("staticPropIndex", index);
  json.field("gameLumpId", "sprp");
  json.field("gameLumpVersion", lump.version);
  json.field("gameLumpLayout", lump.layout);
  json.field("modelPath", lump.dictionary[prop.model]);
  json.field("modelAssetIndex", references_.assetOfDictionaryEntry[prop.model]);
  json.field("modelResolutionStatus", kUnresolved);
  json.field("leaves", lump.leavesOf(prop));
  json.field("solid", prop.solidity != 0);
  json.field("sourceOrigin", prop.origin);
  json.field("sourceAngles", prop.angles);
  json.field("dictionaryIndex", prop.model);
  json.field("firstLeaf", prop.firstLeaf);
  json.field("leafCount", prop.leafCount);
  json.field("solidity", prop.solidity);
  json.field("flags", prop.flags);
  json.field("skin", prop.skin);
  json.field("fadeMinDistance", prop.fadeMinDistance);
  json.field("fadeMaxDistance", prop.fadeMaxDistance);
  json.field("lightingOrigin", prop.lightingOrigin);
  writeLayoutFields(json, prop);
}

void PropsSidecar::writeDynamicPropFields(JsonWriter& json, std::size_t entityIndex) const {
  const std::vector<bsp::DynamicProp>& props = references_.dynamicProps;
  writeDynamicProp(json, *std::partition_point(props.begin(), props.end(), [&](const auto& prop) {
                     return prop.entityIndex < entityIndex;
                   }));
}

}  // namespace bsp_to_glb::output
