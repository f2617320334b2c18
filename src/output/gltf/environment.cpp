#include "bsp_to_glb/output/gltf/environment.hpp"

#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/output/sidecars/environment.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kEnvironment{.name = "BSPTOGLB_environment"};

/// A node's index, -1 for solid space, or -2 minus a cluster.
std::int32_t referenceOf(std::int32_t child, const level::Visibility& visibility) {
  return child >= 0 ? child : -2 - visibility.clusterOfLeaf[-1 - child];
}

}  // namespace

GltfEnvironment::GltfEnvironment(const scene::Environment& environment, int positionGrid,
                                 GltfBuffer& buffer)
    : environment_(environment) {
  if (environment.light.image) {
    lightPlaces_ = buffer.addAccessor(environment.light.places, {});
    lightShapes_ = buffer.addAccessor(environment.light.shapes, {});
  }
  if (!environment.skyCorners.empty()) {
    skyCorners_ = buffer.addAccessor(environment.skyCorners,
                                     {.packing = Packing::Grid, .gridExponent = positionGrid});
  }
  if (environment.stored->visibility) addVisibility(*environment.stored->visibility, buffer);
}

void GltfEnvironment::addVisibility(const level::Visibility& visibility, GltfBuffer& buffer) {
  for (const geometry::BspTree::Node& node : visibility.nodes) {
    planes_.emplace_back(node.plane.normal, node.plane.distance);
    // glTF has no signed 32-bit integers, and floats hold these exactly.
    children_.emplace_back(referenceOf(node.children[0], visibility),
                           referenceOf(node.children[1], visibility));
  }
  treePlanes_ = buffer.addAccessor(planes_, {});
  treeChildren_ = buffer.addAccessor(children_, {});
  packedRows_ = encodeZlib(asBytes(visibility.rows), 1);
  rowsView_ = buffer.addView(packedRows_.bytes());
}

void GltfEnvironment::write(JsonWriter& json, TextureList& textures,
                            GltfExtensions& extensions) const {
  const auto writeTexture = [&](std::string_view key,
                                const std::optional<level::Texture>& texture) {
    if (texture) json.field(key, textures.indexOf(*texture));
  };
  const EnvironmentLinks links{
      .cubemap =
          [&](std::size_t index) {
            if (environment_.cubemaps) json.field("place", environment_.cubemapPlaces[index]);
          },
      .colourCorrection =
          [&](std::size_t index) { writeTexture("texture", environment_.colourTables[index]); },
      .material =
          [&](std::size_t index) {
            const auto found = environment_.effectMaterials.find(index);
            if (found != environment_.effectMaterials.end()) json.field("material", found->second);
          }};
  extensions.write(json, kEnvironment, [&] {
    writeEnvironmentFields(json, *environment_.stored, links);
    json.fieldIfSet("fixedExposure", environment_.fixedExposure);
    writeTexture("cubemapTexture", environment_.cubemaps);
    json.fieldIfSet("skyCorners", skyCorners_);
    if (environment_.light.image) {
      json.object("lightSamples", [&] {
        writeTexture("texture", environment_.light.image);
        json.field("atlasSize", environment_.light.atlasSize);
        json.field("places", lightPlaces_);
        json.field("shapes", lightShapes_);
      });
    }
    if (const std::optional<level::Visibility>& visibility = environment_.stored->visibility) {
      json.object("visibility", [&] {
        json.field("root", referenceOf(visibility->root, *visibility));
        json.field("planes", treePlanes_);
        json.field("children", treeChildren_);
        json.field("clusterCount", visibility->clusterCount);
        json.field("rows", rowsView_);
      });
    }
  });
}

}  // namespace bsp_to_glb::output
