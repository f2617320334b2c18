#pragma once

#include <functional>
#include <string>

#include "bsp_to_glb/core/math.hpp"
#include "builders/zip_builder.hpp"

namespace bsp_to_glb::test {

struct MdlVertex {
  Vec3 position{0};
  Vec3 normal{0, 0, 1};
  Vec2 uv{0};
};

struct MdlMesh {
  std::int32_t skinSlot = 0;
  std::vector<MdlVertex> vertices;
  std::vector<std::uint16_t> indices;  // triangles, clockwise from the front
};

/// Builds a static prop with one bone, one body part and one level of detail. The VTX lists each
/// mesh's vertices in the opposite order to the VVD, so a reader that confuses them is found out.
struct MdlBuilder {
  std::string path = "models/test/box.mdl";
  std::string materialFolder = "models/test/";
  std::vector<std::string> textures{"box"};
  /// For each skin, the texture of each slot. With none, slot n is texture n.
  std::vector<std::vector<std::int16_t>> skins;
  std::vector<MdlMesh> meshes;
  /// The bone's turn about X in each frame of a sequence named "swing", in radians, at 15 frames a
  /// second. With it, the model is no static prop.
  std::vector<float> swing;
  std::int32_t version = 48;
  std::int32_t checksum = 0x1234;

  /// A mesh of 24 vertices and 12 triangles.
  MdlBuilder& addBox(const Box& box, std::int32_t skinSlot = 0);

  Bytes mdl() const;
  Bytes vvd() const;
  Bytes vtx() const;
  /// The baked light of one placement. `lightAt` gives a linear colour.
  Bytes vhv(const std::function<Vec3(const MdlVertex&)>& lightAt) const;
  /// Adds the .mdl, .vvd and .dx90.vtx files.
  void addTo(ZipBuilder& pak, ZipMethod method = ZipMethod::Stored) const;
};

}  // namespace bsp_to_glb::test
