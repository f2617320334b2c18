#include "bsp_to_glb/output/sidecars/material_manifest.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

using assets::MaterialTable;

void writeFeatures(JsonWriter& json, const vmt::Features& features) {
  json.field("unlit", features.unlit);
  json.field("translucent", features.translucent);
  json.field("additive", features.additive);
  json.field("alphaTest", features.alphaTest);
  json.fieldIfSet("alphaTestReference", features.alphaTestReference);
  json.field("noCull", features.noCull);
  json.field("bump", features.bump);
  json.field("ssBump", features.ssBump);
  json.field("detail", features.detail);
  json.field("selfIllum", features.selfIllum);
}

bool followsHead(const MaterialTable& table) {
  return table.contract == assets::Contract::Head;
}

/// The other roles are only in a material's list of textures.
bool isInMetadata(std::string_view role) {
  return isOneOf(
      role, {"baseTexture", "baseTexture2", "bumpMap", "normalMap", "bumpMap2",
             "blendModulateTexture", "detail", "envMap", "envMapMask", "selfIllumMask", "flowMap"});
}

void writeProxy(JsonWriter& json, const vmt::Proxy& proxy) {
  json.field("name", proxy.name);
  json.objects("parameters", proxy.parameters,
               [&](const std::pair<std::string, std::string>& parameter) {
                 json.field("key", parameter.first);
                 json.field("value", parameter.second);
               });
}

void writeMetadata(JsonWriter& json, const MaterialTable& table, const vmt::Metadata& metadata) {
  json.object("shader", [&] {
    json.field("name", metadata.shader);
    json.field("family", metadata.family);
    json.object("inputs", [&] {
      for (const auto& [key, value] : metadata.inputs) json.escapedKey(key).value(value);
    });
  });
  json.object("textures", [&] {
    for (const auto& texture : metadata.textures) {
      if (isInMetadata(texture.role)) json.field(texture.role, texture.name);
    }
  });
  json.object("features", [&] { writeFeatures(json, metadata.features); });
  json.fieldIfSet("surfaceProp", metadata.surfaceProp);
  if (followsHead(table)) {
    json.objects("proxyDefinitions", metadata.proxyDefinitions,
                 [&](const vmt::Proxy& proxy) { writeProxy(json, proxy); });
  }
  json.object("unsupported", [&] {
    json.field("proxies", metadata.proxies);
    json.field("animated", metadata.animated);
  });
}

void writeTextureUse(JsonWriter& json, const MaterialTable& table,
                     const MaterialTable::TextureUse& use, bool hasTexturePackage) {
  json.field("role", use.reference->role);
  if (followsHead(table)) {
    json.field("parameter", use.reference->parameter);
    json.field("semantic", use.reference->semantic);
  }
  json.field("reference", use.reference->name);
  if (use.reference->builtIn) {
    const bool isTarget = startsWithNoCase(trim(use.reference->name), "_rt_");
    if (followsHead(table))
      json.field("builtInBinding", isTarget ? "renderTarget" : "environmentLookup");
    json.object("provenance", [&] { json.field("kind", "builtIn"); });
    return;
  }
  json.field("lookupPath", use.lookupPath);
  writeProvenance(json, use.source ? table.textureSources[*use.source].file : nullptr);
  if (hasTexturePackage) json.fieldIfSet("packageSourceIndex", use.source);
}

void writeMaterial(JsonWriter& json, const MaterialTable& table,
                   const MaterialTable::Material& material, bool hasTexturePackage) {
  json.field("name", material.name);
  json.object("vmt", [&] {
    json.field("lookupPath", material.lookupPath);
    writeProvenance(json, material.file);
  });
  if (!material.dependencies.empty()) {
    json.objects("dependencies", material.dependencies, [&](const MaterialTable::Dependency& each) {
      json.field("lookupPath", each.lookupPath);
      writeProvenance(json, each.file);
    });
  }
  if (material.metadata != nullptr) {
    json.object("metadata", [&] { writeMetadata(json, table, *material.metadata); });
  }
  json.objects("textures", material.textures, [&](const MaterialTable::TextureUse& use) {
    writeTextureUse(json, table, use, hasTexturePackage);
  });
}

void writeEmbedded(JsonWriter& json, const assets::EmbeddedResource& resource) {
  json.field("mountId", assets::kPakfileMountId);
  json.field("path", resource.path);
  json.field("kind", endsWithNoCase(resource.path, ".vmt") ? "vmt" : "vtf");
  json.field("byteLength", resource.digest.size);
  writeDigest(json, resource.digest);
}

}  // namespace

void writeMaterialManifest(JsonWriter& json, const MaterialTable& table, bool hasTexturePackage) {
  json.object([&] {
    json.field("schemaVersion", 3);
    json.field("lookupPolicy", "pakFirst");
    json.objects("materials", table.materials,
                 [&](const MaterialTable::Material& material, std::size_t index) {
                   json.field("materialIndex", index);
                   writeMaterial(json, table, material, hasTexturePackage);
                 });
    json.objects("embeddedResources", table.embeddedResources,
                 [&](const assets::EmbeddedResource& resource) { writeEmbedded(json, resource); });
    json.objects("unresolvedAssets", table.unresolved, [&](const MaterialTable::Unresolved& asset) {
      json.field("kind", asset.kind);
      json.field("lookupPath", asset.lookupPath);
      json.field("referencedBy", asset.referencedBy);
      json.field("role", asset.role);
    });
    json.object("limitations", [&] {
      json.field("vtfPixelConversion", "optionalSelectedRgbaPngPackage");
      json.field("proxies", "metadataOnly");
      json.field("animatedMaterials", "metadataOnly");
    });
  });
}

void writeMaterialManifest(const Job& job, const Path& path) {
  job.sink().writeJson(path, [&](JsonWriter& json) {
    writeMaterialManifest(json, job.materials(), job.writes(flag::kTextureFolder));
  });
}

void writeProvenance(JsonWriter& json, const assets::AssetFile* file) {
  json.object("provenance", [&] {
    if (file == nullptr) return json.field("kind", "unresolved");
    json.field("kind", file->inPakfile() ? "pak" : "external");
    json.field("mountId", file->mountId());
    json.field("path", file->path());
    writeDigest(json, file->digest());
  });
}

void writeDigest(JsonWriter& json, const assets::Digest& digest) {
  json.field("crc32", fmt::format("{:08x}", digest.crc));
  if (!digest.sha256.empty()) json.field("contentHash", "sha256:" + digest.sha256);
}

}  // namespace bsp_to_glb::output
