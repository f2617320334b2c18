#include "bsp_to_glb/output/gltf/primitive_accessors.hpp"

namespace bsp_to_glb::output {

PrimitiveAccessors::PrimitiveAccessors(const scene::Scene& scene, bool compact,
                                       const Precision& precision, GltfBuffer& buffer)
    : compact_(compact) {
  for (std::size_t mesh = 0; mesh < scene.meshes.size(); ++mesh) {
    for (const scene::Primitive& primitive : scene.meshes[mesh].primitives)
      add(primitive, precision.ofMesh[mesh], buffer);
  }
  for (const scene::Node& node : scene.nodes) {
    for (const scene::Primitive& primitive : node.undrawn)
      add(primitive, precision.surfaces, buffer);
  }
}

void PrimitiveAccessors::add(const scene::Primitive& primitive, int positionGrid,
                             GltfBuffer& buffer) {
  const auto [stored, isNew] = geometries_.try_emplace(primitive.geometry.get());
  if (isNew) stored->second = add(*primitive.geometry, positionGrid, buffer);
  if (primitive.colours.empty()) return;
  colours_[&primitive] = buffer.addAccessor(primitive.colours, {.target = BufferTarget::Vertices,
                                                                .normalized = true,
                                                                .packing = Packing::Colour,
                                                                .gridExponent = Precision::kLight});
}

PrimitiveAccessors::StoredGeometry PrimitiveAccessors::add(const scene::Geometry& geometry,
                                                           int positionGrid, GltfBuffer& buffer) {
  StoredGeometry stored{.firstAttribute = attributes_.size()};
  const auto addAttribute = [&](std::string_view name, const auto& values,
                                Packing packing = Packing::Exact, int gridExponent = 0) {
    if (values.empty()) return;
    const AccessorOptions options{.target = BufferTarget::Vertices,
                                  .withRange = !compact_ || name == "POSITION",
                                  .packing = packing,
                                  .gridExponent = gridExponent};
    attributes_.push_back({.name = name, .accessor = buffer.addAccessor(values, options)});
  };
  addAttribute("POSITION", geometry.positions, Packing::Grid, positionGrid);
  addAttribute("NORMAL", geometry.normals, Packing::Direction);
  addAttribute("TEXCOORD_0", geometry.uvs, Packing::Grid, Precision::kUv);
  addAttribute("TEXCOORD_1", geometry.lightmapUvs, Packing::Grid, Precision::kLightmapUv);
  addAttribute("_DISPLACEMENT_ALPHA", geometry.displacementAlphas);
  addAttribute("_SHADER_INPUT", geometry.shaderInputs);
  addAttribute("JOINTS_0", geometry.joints);
  addAttribute("WEIGHTS_0", geometry.weights);
  stored.endAttribute = attributes_.size();
  for (const scene::MorphTarget& target : geometry.targets) {
    const std::size_t positions = buffer.addSparse(geometry.positions.size(), target.vertices,
                                                   target.positions, positionGrid);
    stored.targets.emplace_back(
        positions, buffer.addSparse(geometry.positions.size(), target.vertices, target.normals,
                                    Precision::kNormalOffset));
  }

  if (geometry.indices.empty()) return stored;
  const bool fitsShort = compact_ && geometry.positions.size() <= UINT16_MAX;
  stored.indices = fitsShort
                       ? buffer.addShortIndices(geometry.indices)
                       : buffer.addAccessor(geometry.indices, {.target = BufferTarget::Indices,
                                                               .packing = Packing::Triangles});
  return stored;
}

void PrimitiveAccessors::write(JsonWriter& json, const scene::Primitive& primitive) const {
  const StoredGeometry& stored = geometries_.at(primitive.geometry.get());
  json.object("attributes", [&] {
    for (std::size_t i = stored.firstAttribute; i < stored.endAttribute; ++i)
      json.field(attributes_[i].name, attributes_[i].accessor);
    if (!primitive.colours.empty()) json.field("COLOR_0", colours_.at(&primitive));
  });
  json.fieldIfSet("indices", stored.indices);
  if (stored.targets.empty()) return;
  json.objects("targets", stored.targets, [&](const std::pair<std::size_t, std::size_t>& target) {
    json.field("POSITION", target.first);
    json.field("NORMAL", target.second);
  });
}

}  // namespace bsp_to_glb::output
