#include "bsp_to_glb/assets/loose_material.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/convert/info/sections.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::convert {

void writeTextureInfo(JsonWriter& json, ByteSpan file) {
  using enum vtf::Flag;
  constexpr std::array<std::pair<vtf::Flag, std::string_view>, 10> kFlagNames{
      {{PointSample, "pointSample"},
       {ClampS, "clampS"},
       {ClampT, "clampT"},
       {Srgb, "srgb"},
       {NormalMap, "normalMap"},
       {NoMips, "noMips"},
       {OneBitAlpha, "oneBitAlpha"},
       {EightBitAlpha, "eightBitAlpha"},
       {Cubemap, "cubemap"},
       {SsBump, "ssBump"}}};
  const vtf::Header header = vtf::readHeader(file);
  json.field("version", fmt::format("{}.{}", header.versionMajor, header.versionMinor));
  json.field("width", header.width);
  json.field("height", header.height);
  json.field("slices", header.depth);
  json.field("frames", header.frames);
  json.field("faces", header.faces);
  json.field("mips", header.mipCount);
  json.field("pixelFormat", header.format.name());
  json.field("supported", header.format.isSupported());
  json.array("flags", [&] {
    for (const auto& [flag, name] : kFlagNames) {
      if (header.has(flag)) json.value(name);
    }
  });
}

void writeMaterialInfo(JsonWriter& json, const Blob& file,
                       const importers::ImportContext& context) {
  const assets::LooseMaterial loose(file, context.path, context.mounts, context.warnings, nullptr);
  const vmt::Material& material = loose.material();
  const vmt::Values& values = material.parameters.values;
  json.field("shader", material.metadata ? std::optional(material.metadata->shader) : std::nullopt);
  json.object("parameters", [&] {
    for (const auto& [key, value] : values) json.escapedKey(key).value(value);
  });
  json.field("proxies",
             material.metadata ? material.metadata->proxies : std::vector<std::string>());

  std::vector<level::MissingAsset> missing;
  if (material.missingInclude) {
    missing.push_back({.kind = "material",
                       .path = toLower(assets::materialPath(*material.missingInclude, ".vmt"))});
  }
  json.object("textures", [&] {
    for (const vmt::TextureReference& texture :
         vmt::withEveryTexture({.inputs = values}).textures) {
      if (texture.role == "bumpMap" && texture.parameter != "$bumpmap") continue;  // it comes twice
      json.field(texture.parameter, texture.name);
      if (texture.builtIn || loose.findTexture(texture.name)) continue;
      missing.push_back(
          {.kind = "texture", .path = toLower(assets::materialPath(texture.name, ".vtf"))});
    }
  });
  writeMissingAssets(json, std::move(missing));
}

}  // namespace bsp_to_glb::convert
