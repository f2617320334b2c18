#include "bsp_to_glb/output/gltf/instances.hpp"

#include <algorithm>

#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kInstancing{.name = "EXT_mesh_gpu_instancing", .required = true};
constexpr GltfExtension kInstanceLight{.name = "BSPTOGLB_instance_light"};

constexpr std::size_t kCubeSides = 6;

void writeCone(JsonWriter& json, float innerCosine, float outerCosine, float exponent) {
  json.object("cone", [&] {
    json.field("innerCosine", innerCosine);
    json.field("outerCosine", outerCosine);
    json.field("exponent", exponent > 0 ? exponent : 1);
  });
}

void writeInstanceLight(JsonWriter& json, const scene::InstanceLight& source) {
  using Kind = lighting::Emitter::Kind;
  const lighting::Emitter& light = source.emitter;
  requireFinite(asBytes(std::array{light.origin, light.intensity, light.attenuation}));
  json.field("color", light.intensity);
  if (light.kind != Kind::Point && light.kind != Kind::Linear)
    json.field("direction", light.direction + 0.0F);
  if (light.kind == Kind::Sun) return;

  json.field("position", light.origin + 0.0F);
  json.field("nearest", source.nearest);
  if (light.radius > 0) json.field("range", light.radius);
  if (light.kind == Kind::Linear) {
    json.field("fadeDistance", light.attenuation.y);
  } else if (light.kind == Kind::Surface) {
    // A glowing patch is a spot that fills a half-space and obeys the inverse square.
    json.field("attenuation", Vec3(0, 0, 1));
    writeCone(json, 0, 0, 1);
  } else {
    json.field("attenuation", light.attenuation);
    if (light.kind == Kind::Spot)
      writeCone(json, light.innerCosine, light.outerCosine, light.exponent);
  }
}

}  // namespace

GltfInstances::Accessors GltfInstances::add(const scene::Instances& instances,
                                            const Precision& precision, GltfBuffer& buffer) {
  Accessors added{
      .translations = buffer.addAccessor(
          instances.translations, {.packing = Packing::Grid, .gridExponent = precision.surfaces}),
      .rotations = buffer.addAccessor(instances.rotations, {.packing = Packing::Rotation})};
  const auto isScaled = [](const Vec3& scale) { return scale != Vec3(1); };
  if (std::any_of(instances.scales.begin(), instances.scales.end(), isScaled))
    added.scales = buffer.addAccessor(instances.scales, {});
  if (instances.meanLight.empty()) return added;

  AccessorOptions light{.packing = Packing::Grid, .gridExponent = Precision::kLight};
  added.meanLight = buffer.addAccessor(instances.meanLight, light);
  light.elementsPerRecord = kCubeSides;
  added.ambient = buffer.addAccessor(instances.ambient, light);
  added.lights =
      buffer.addAccessor(instances.lights, {.elementsPerRecord = scene::Instances::kLightsEach});
  return added;
}

GltfInstances::GltfInstances(const scene::Scene& scene, const Precision& precision,
                             GltfBuffer& buffer)
    : scene_(scene) {
  hasLight_ = !scene.instanceLights.empty();
  for (const scene::Node& node : scene.nodes) {
    if (!node.instances) continue;
    const auto [stored, isNew] = accessors_.try_emplace(node.instances.get());
    if (isNew) stored->second = add(*node.instances, precision, buffer);
    hasLight_ = hasLight_ || stored->second.meanLight;
    for (const scene::Primitive& primitive : scene.meshes[*node.mesh].primitives) {
      // The buffer points at the values, so they must not grow if two nodes share the mesh.
      if (primitive.instanceColours.empty() || colours_.contains(&primitive)) continue;
      StoredColours& colours = colours_[&primitive];
      for (const std::vector<Rgba8>& ofOne : primitive.instanceColours)
        colours.values.insert(colours.values.end(), ofOne.begin(), ofOne.end());
      colours.accessor = buffer.addAccessor(colours.values, {.normalized = true});
    }
  }
}

void GltfInstances::writeForNode(JsonWriter& json, const scene::Instances& instances,
                                 GltfExtensions& extensions) const {
  const Accessors& stored = accessors_.at(&instances);
  extensions.write(json, kInstancing, [&] {
    json.object("attributes", [&] {
      json.field("TRANSLATION", stored.translations);
      json.field("ROTATION", stored.rotations);
      json.fieldIfSet("SCALE", stored.scales);
      json.fieldIfSet("_COLOR_0", stored.meanLight);
    });
  });
  if (!stored.meanLight) return;
  extensions.write(json, kInstanceLight, [&] {
    json.field("ambient", stored.ambient);
    json.field("lightIndices", stored.lights);
  });
}

void GltfInstances::writeForPrimitive(JsonWriter& json, const scene::Primitive& primitive,
                                      GltfExtensions& extensions) const {
  extensions.write(json, kInstanceLight, [&] {
    if (!primitive.instanceColours.empty()) json.field("colors", colours_.at(&primitive).accessor);
  });
}

void GltfInstances::writeForDocument(JsonWriter& json, GltfExtensions& extensions) const {
  extensions.write(json, kInstanceLight, [&] {
    json.field("highlightKnee", lighting::kHighlightKnee);
    json.objects("lights", scene_.instanceLights,
                 [&](const scene::InstanceLight& light) { writeInstanceLight(json, light); });
  });
}

}  // namespace bsp_to_glb::output
