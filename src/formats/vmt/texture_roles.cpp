#include <array>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/vmt/metadata.hpp"

namespace bsp_to_glb::vmt {
namespace {

struct Role {
  std::string_view name;
  std::string_view key;
  std::string_view semantic;
};

/// In the order of the manifest.
constexpr std::array<Role, 32> kRoles{{
    {"baseTexture", "$basetexture", "color"},
    {"baseTexture2", "$basetexture2", "color"},
    {"bumpMap", "$bumpmap", "normal"},
    {"normalMap", "$normalmap", "normal"},
    {"bumpMap2", "$bumpmap2", "normal"},
    {"blendModulateTexture", "$blendmodulatetexture", "mask"},
    {"detail", "$detail", "detail"},
    {"envMap", "$envmap", "environment"},
    {"envMapMask", "$envmapmask", "mask"},
    {"selfIllumMask", "$selfillummask", "mask"},
    {"flowMap", "$flowmap", "flow"},
    {"dudvMap", "$dudvmap", "flow"},
    {"ambientOcclusionTexture", "$ambientoccltexture", "mask"},
    {"corneaTexture", "$corneatexture", "color"},
    {"emissiveBlendBaseTexture", "$emissiveblendbasetexture", "color"},
    {"emissiveBlendFlowTexture", "$emissiveblendflowtexture", "flow"},
    {"emissiveBlendTexture", "$emissiveblendtexture", "color"},
    {"fleshBorderTexture", "$fleshbordertexture1d", "mask"},
    {"fleshCubeTexture", "$fleshcubetexture", "environment"},
    {"fleshInteriorTexture", "$fleshinteriortexture", "color"},
    {"fleshNormalTexture", "$fleshnormaltexture", "normal"},
    {"fleshSubsurfaceTexture", "$fleshsubsurfacetexture", "color"},
    {"iris", "$iris", "color"},
    {"lightWarpTexture", "$lightwarptexture", "mask"},
    {"masks1", "$masks1", "mask"},
    {"masks2", "$masks2", "mask"},
    {"phongExponentTexture", "$phongexponenttexture", "mask"},
    {"phongWarpTexture", "$phongwarptexture", "mask"},
    {"refractTintTexture", "$refracttinttexture", "color"},
    {"texture2", "$texture2", "color"},
    {"texture3", "$texture3", "color"},
    {"wrinkle", "$wrinkle", "normal"},
}};

/// Empty unless the key names a texture, and not a number, a vector or another parameter.
std::string_view textureAt(const Values& inputs, std::string_view key) {
  const auto found = inputs.find(key);
  const std::string_view value = found == inputs.end() ? "" : trim(found->second);
  if (value.find_first_of("$[{") == 0 || parseFloat(value)) return {};
  return value.empty() ? value : found->second;
}

}  // namespace

Metadata withEveryTexture(Metadata metadata) {
  metadata.textures.clear();
  for (const Role& role : kRoles) {
    std::string_view key = role.key;
    if (key == "$bumpmap" && textureAt(metadata.inputs, key).empty()) key = "$normalmap";
    const std::string name = withForwardSlashes(textureAt(metadata.inputs, key));
    if (name.empty()) continue;
    if (role.name == "bumpMap") metadata.features.bump = true;
    metadata.textures.push_back(
        {.role = role.name,
         .name = name,
         .builtIn = isEngineTexture(trim(name)) || equalsNoCase(trim(name), "editor/cubemap"),
         .parameter = key,
         .semantic = role.semantic});
  }
  return metadata;
}

}  // namespace bsp_to_glb::vmt
