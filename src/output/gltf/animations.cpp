#include "bsp_to_glb/output/gltf/animations.hpp"

namespace bsp_to_glb::output {
namespace {

struct PropertyFacts {
  std::string_view path;
  std::size_t components = 1;
  Packing packing = Packing::Exact;
};

PropertyFacts factsOfProperty(scene::Track::Property property) {
  switch (property) {
    case scene::Track::Property::Translation:
      return {.path = "translation", .components = 3, .packing = Packing::Grid};
    case scene::Track::Property::Rotation:
      return {.path = "rotation", .components = 4, .packing = Packing::Rotation};
    case scene::Track::Property::Weights:
      return {.path = "weights", .components = 1};
  }
  return {};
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

void GltfAnimations::writeAnimation(JsonWriter& json, const scene::Animation& animation) const {
  json.field("name", animation.name);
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
            json.field("node", node);
            json.field("path", factsOfProperty(track.property).path);
          });
        });
      }
    }
  });
}

void GltfAnimations::write(JsonWriter& json) const {
  if (!scene_.skins.empty()) {
    json.objects("skins", scene_.skins, [&](const scene::Skin& skin, std::size_t index) {
      json.field("joints", skin.joints);
      json.field("inverseBindMatrices", inverseBinds_[index]);
    });
  }
  if (scene_.animations.empty()) return;
  json.objects("animations", scene_.animations,
               [&](const scene::Animation& animation) { writeAnimation(json, animation); });
}

}  // namespace bsp_to_glb::output
