#include "bsp_to_glb/output/gltf_materials.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace bsp_to_glb::output {
namespace {

using scene::Material;
using scene::Texture;

constexpr std::string_view kUnlit = "KHR_materials_unlit";
constexpr std::string_view kSpecular = "KHR_materials_specular";
constexpr std::string_view kLightmap = "MOZ_lightmap";

/// Numbers distinct values in the order of their first use.
class TextureList {
 public:
  std::size_t indexOf(const Texture& texture) {
    const auto [found, added] = indices_.try_emplace(texture, inOrder_.size());
    if (added) inOrder_.push_back(texture);
    return found->second;
  }
  const std::vector<Texture>& inOrder() const { return inOrder_; }

 private:
  std::map<Texture, std::size_t> indices_;
  std::vector<Texture> inOrder_;
};

void writeUse(JsonWriter& json, std::string_view key, const std::optional<Texture>& texture,
              TextureList& textures) {
  if (texture) json.object(key, [&] { json.field("index", textures.indexOf(*texture)); });
}

void writeExtensions(JsonWriter& json, const Material& material, TextureList& textures) {
  if (!material.unlit && !material.specularTexture && !material.lightmap) return;
  json.object("extensions", [&] {
    if (material.unlit) json.object(kUnlit, [] {});
    if (material.specularTexture) {
      json.object(kSpecular,
                  [&] { writeUse(json, "specularTexture", material.specularTexture, textures); });
    }
    if (material.lightmap) {
      json.object(kLightmap, [&] {
        json.field("index", textures.indexOf(*material.lightmap));
        json.field("texCoord", 1);
        json.field("intensity", material.lightmapIntensity);
      });
    }
  });
}

void writeMaterial(JsonWriter& json, const Material& material, TextureList& textures) {
  json.field("name", material.name);
  json.object("pbrMetallicRoughness", [&] {
    json.field("baseColorFactor", material.baseColour);
    writeUse(json, "baseColorTexture", material.baseTexture, textures);
    json.field("metallicFactor", 0.0F);
    json.field("roughnessFactor", material.roughness);
  });
  writeUse(json, "normalTexture", material.normalTexture, textures);
  writeUse(json, "emissiveTexture", material.emissiveTexture, textures);
  if (material.emissive != Vec3(0)) json.field("emissiveFactor", material.emissive);
  json.field("doubleSided", material.doubleSided);
  if (material.alphaMode == scene::AlphaMode::Blend) json.field("alphaMode", "BLEND");
  if (material.alphaMode == scene::AlphaMode::Mask) {
    json.field("alphaMode", "MASK");
    json.field("alphaCutoff", material.alphaCutoff);
  }
  writeExtensions(json, material, textures);
}

void writeSampler(JsonWriter& json, const Texture& texture) {
  constexpr int kNearest = 9728;
  constexpr int kLinear = 9729;
  constexpr int kLinearMipmapLinear = 9987;
  constexpr int kRepeat = 10497;
  constexpr int kClampToEdge = 33071;
  json.field("magFilter", texture.pointSampled ? kNearest : kLinear);
  json.field("minFilter", texture.mipmapped ? kLinearMipmapLinear : kLinear);
  json.field("wrapS", texture.clampU ? kClampToEdge : kRepeat);
  json.field("wrapT", texture.clampV ? kClampToEdge : kRepeat);
}

void writeTextures(JsonWriter& json, const TextureList& textures) {
  if (textures.inOrder().empty()) return;
  TextureList samplers;
  json.objects("textures", textures.inOrder(), [&](Texture texture) {
    json.field("source", std::exchange(texture.image, 0));
    json.field("sampler", samplers.indexOf(texture));
  });
  json.objects("samplers", samplers.inOrder(),
               [&](const Texture& sampler) { writeSampler(json, sampler); });
}

}  // namespace

void writeMaterials(JsonWriter& json, const scene::Scene& scene, const GltfExtras& extras,
                    const GltfBuffer& buffer) {
  if (scene.materials.empty()) return;
  TextureList textures;
  json.objects("materials", scene.materials, [&](const Material& material) {
    writeMaterial(json, material, textures);
    json.object("extras", [&] { extras.material(json, material); });
  });
  writeTextures(json, textures);
  if (scene.images.empty()) return;
  json.objects("images", scene.images, [&](const scene::EncodedImage& image, std::size_t index) {
    json.field("name", image.name);
    json.field("mimeType", image.mimeType);
    image.uri.empty() ? json.field("bufferView", buffer.imageView(index))
                      : json.field("uri", image.uri);
  });
}

std::vector<std::string_view> materialExtensions(const scene::Scene& scene) {
  std::vector<std::string_view> names;
  const auto addIfUsed = [&](std::string_view name, auto uses) {
    if (std::any_of(scene.materials.begin(), scene.materials.end(), uses)) names.push_back(name);
  };
  addIfUsed(kUnlit, [](const Material& material) { return material.unlit; });
  addIfUsed(kSpecular,
            [](const Material& material) { return material.specularTexture.has_value(); });
  addIfUsed(kLightmap, [](const Material& material) { return material.lightmap.has_value(); });
  return names;
}

}  // namespace bsp_to_glb::output
