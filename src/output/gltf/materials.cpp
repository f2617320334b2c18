#include "bsp_to_glb/output/gltf/materials.hpp"

#include "bsp_to_glb/output/gltf/shading.hpp"

namespace bsp_to_glb::output {
namespace {

using level::Texture;
using scene::Material;

constexpr GltfExtension kUnlit{.name = "KHR_materials_unlit"};
constexpr GltfExtension kSpecular{.name = "KHR_materials_specular"};
constexpr GltfExtension kTextureTransform{.name = "KHR_texture_transform"};
constexpr GltfExtension kLightmap{.name = "MOZ_lightmap"};

/// Required, because no image comes with a second copy for viewers that lack it.
constexpr GltfExtension kWebp{.name = "EXT_texture_webp", .required = true};

void writeUse(JsonWriter& json, std::string_view key, const std::optional<Texture>& texture,
              TextureList& textures) {
  if (texture) json.object(key, [&] { json.field("index", textures.indexOf(*texture)); });
}

/// An animation can point only at a transform that is there.
void writeScrollingUse(JsonWriter& json, std::string_view key,
                       const std::optional<Texture>& texture, const Material& material,
                       TextureList& textures, GltfExtensions& extensions) {
  if (!texture) return;
  json.object(key, [&] {
    json.field("index", textures.indexOf(*texture));
    if (!material.pbr.scroll) return;
    json.object("extensions", [&] {
      extensions.write(json, kTextureTransform, [&] { json.field("offset", Vec2(0)); });
    });
  });
}

void writeExtensions(JsonWriter& json, const Material& material, TextureList& textures,
                     GltfExtensions& extensions) {
  if (!material.unlit && !material.pbr.specularTexture && !material.lightmap && !material.shading)
    return;
  json.object("extensions", [&] {
    if (material.shading) writeShading(json, *material.shading, textures, extensions);
    if (material.unlit) extensions.write(json, kUnlit, [] {});
    if (material.pbr.specularTexture) {
      extensions.write(json, kSpecular, [&] {
        writeUse(json, "specularTexture", material.pbr.specularTexture, textures);
      });
    }
    if (material.lightmap) {
      extensions.write(json, kLightmap, [&] {
        json.field("index", textures.indexOf(*material.lightmap));
        json.field("texCoord", 1);
        json.field("intensity", 1.0F);
      });
    }
  });
}

void writeMaterial(JsonWriter& json, const Material& material, TextureList& textures,
                   GltfExtensions& extensions) {
  json.field("name", material.name);
  json.object("pbrMetallicRoughness", [&] {
    json.field("baseColorFactor", material.pbr.baseColour);
    writeScrollingUse(json, "baseColorTexture", material.pbr.baseTexture, material, textures,
                      extensions);
    json.field("metallicFactor", 0.0F);
    json.field("roughnessFactor", material.pbr.roughness);
  });
  writeUse(json, "normalTexture", material.pbr.normalTexture, textures);
  writeScrollingUse(json, "emissiveTexture", material.pbr.emissiveTexture, material, textures,
                    extensions);
  if (material.pbr.emissive != Vec3(0)) json.field("emissiveFactor", material.pbr.emissive);
  json.field("doubleSided", material.pbr.doubleSided);
  if (material.pbr.alphaMode == level::AlphaMode::Blend) json.field("alphaMode", "BLEND");
  if (material.pbr.alphaMode == level::AlphaMode::Mask) {
    json.field("alphaMode", "MASK");
    json.field("alphaCutoff", material.pbr.alphaCutoff);
  }
  writeExtensions(json, material, textures, extensions);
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

void writeTextures(JsonWriter& json, const TextureList& textures,
                   const std::vector<scene::ImageFile>& images, GltfExtensions& extensions) {
  if (textures.inOrder().empty()) return;
  TextureList samplers;
  json.objects("textures", textures.inOrder(), [&](const Texture& texture) {
    Texture sampler = texture;
    sampler.image = 0;
    const auto writeSource = [&] { json.field("source", texture.image); };
    if (images[texture.image].content.mimeType == "image/webp") {
      json.object("extensions", [&] { extensions.write(json, kWebp, writeSource); });
    } else {
      writeSource();
    }
    json.field("sampler", samplers.indexOf(sampler));
  });
  json.objects("samplers", samplers.inOrder(),
               [&](const Texture& sampler) { writeSampler(json, sampler); });
}

}  // namespace

void writeMaterials(JsonWriter& json, const scene::Scene& scene, const GltfExtras& extras,
                    TextureList& textures, GltfExtensions& extensions) {
  if (!scene.materials.empty()) {
    json.objects("materials", scene.materials, [&](const Material& material) {
      writeMaterial(json, material, textures, extensions);
      json.object("extras", [&] { extras.material(json, material); });
    });
  }
  writeTextures(json, textures, scene.images, extensions);
}

}  // namespace bsp_to_glb::output
