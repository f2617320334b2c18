#pragma once

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"
#include "bsp_to_glb/output/gltf/extras.hpp"
#include "bsp_to_glb/output/sidecars/props.hpp"

namespace bsp_to_glb::output {

/// The data preset's extras, which tie each part of the GLB to the map's lumps.
class DataExtras : public GltfExtras {
 public:
  /// `numberChunks` is for runs that write the visibility sidecar.
  DataExtras(const importers::source::BspFaces& faces, const assets::MaterialTable& materials,
             const PropsSidecar& props, bool numberChunks)
      : faces_(faces), materials_(materials), props_(props), numberChunks_(numberChunks) {}

  void asset(JsonWriter& json) const override;
  void node(JsonWriter& json, const scene::Node& node,
            const PrimitiveAccessors& accessors) const override;
  void mesh(JsonWriter& json, const scene::Mesh& mesh) const override;
  void primitive(JsonWriter& json, const scene::Primitive& primitive,
                 std::size_t chunk) const override;
  void material(JsonWriter& json, const scene::Material& material) const override;

 private:
  void writeGroup(JsonWriter& json, const scene::Primitive& primitive) const;
  void writeDisplacements(JsonWriter& json, const std::vector<scene::FaceRun>& runs) const;

  const importers::source::BspFaces& faces_;
  const assets::MaterialTable& materials_;
  const PropsSidecar& props_;
  bool numberChunks_;
};

}  // namespace bsp_to_glb::output
