#include "bsp_to_glb/output/gltf/animations.hpp"

#include <fmt/core.h>

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kPointer{.name = "KHR_animation_pointer"};

struct PropertyFacts {
  std::string_view path;
  std::size_t components = 1;
  Packing packing = Packing::Exact;
  /// Then the path starts at a material, and not at a node.
  bool isPointer = false;
};

PropertyFacts factsOfProperty(scene::Track::Property property) {
  switch (property) {
    case scene::Track::Property::Translation:
      return {.path = "translation", .components = 3, .packing = Packing::Grid};
    case scene::Track::Property::Rotation:
      return {.path = "rotation", .components = 4, .packing = Packing::Rotation};
    case scene::Track::Property::Weights:
      return {.path = "weights", .components = 1};
    case scene::Track::Property::BaseColour:
      return {.path = "pbrMetallicRoughness/baseColorFactor", .components = 4, .isPointer = true};
    case scene::Track::Property::BaseTextureOffset:
      return {
          .path = "pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/offset",
          .components = 2,
          .isPointer = true};
    case scene::Track::Property::EmissiveTextureOffset:
      return {.path = "emissiveTexture/extensions/KHR_texture_transform/offset",
              .components = 2,
              .isPointer = true};
  }
  return {};
}

void writeTarget(JsonWriter& json, const PropertyFacts& property, std::size_t index,
                 GltfExtensions& extensions) {
  if (!property.isPointer) {
    json.field("node", index);
    json.field("path", property.path);
    return;
  }
  json.field("path", "pointer");
  json.object("extensions", [&] {
    extensions.write(json, kPointer, [&] {
      json.field("pointer", fmt::format("/materials/{}/{}", index, property.path));
    });
  });
}

}  // namespace

GltfAnimations::GltfAnimations(const scene::Scene& scene, const Precision& precision,
                               GltfBuffer& buffer)
    : scene_(scene) {
  for (const scene::Skin& skin : scene.skins)
    inverseBinds_.push_back(buffer.addAccessor(skin.inverseBindMatrices, {}));
  for (const scene::Animation& animation : scene.animations) {
    for (const scene::Track& track : animation.tracks) {
      const auto [times, isNew] = times_.try_emplace(track.times.get());
      if (isNew) times->second = buffer.addAccessor(*track.times, {.withRange = true});
      const PropertyFacts facts = factsOfProperty(track.property);
      values_[&track] =
          buffer.addKeys(track.values, facts.components,
                         {.packing = facts.packing, .gridExponent = precision.surfaces});
    }
  }
}

void GltfAnimations::writeAnimation(JsonWriter& json, const scene::Animation& animation,
                                    GltfExtensions& extensions) const {
  json.field("name", animation.name);
  if (!animation.action.empty()) {
    json.object("extras", [&] {
      json.fieldIfSet("entityIndex", animation.entityIndex);
      json.field("action", animation.action);
      json.field("loops", animation.loops);
      json.fieldIfSet("returnsAfter", animation.returnsAfter);
      json.fieldIfSet("sequence", animation.sequence);
    });
  }
  json.objects("samplers", animation.tracks, [&](const scene::Track& track) {
    json.field("input", times_.at(track.times.get()));
    json.field("output", values_.at(&track));
  });
  json.array("channels", [&] {
    for (std::size_t sampler = 0; sampler < animation.tracks.size(); ++sampler) {
      const scene::Track& track = animation.tracks[sampler];
      for (const std::size_t node : track.nodes) {
        json.object([&] {
          json.field("sampler", sampler);
          json.object("target", [&] {
            writeTarget(json, factsOfProperty(track.property), node, extensions);
          });
        });
      }
    }
  });
}

void GltfAnimations::write(JsonWriter& json, GltfExtensions& extensions) const {
  if (!scene_.skins.empty()) {
    json.objects("skins", scene_.skins, [&](const scene::Skin& skin, std::size_t index) {
      json.field("joints", skin.joints);
      json.field("inverseBindMatrices", inverseBinds_[index]);
    });
  }
  if (scene_.animations.empty()) return;
  json.objects("animations", scene_.animations, [&](const scene::Animation& animation) {
    writeAnimation(json, animation, extensions);
  });
}

}  // namespace bsp_to_glb::output
