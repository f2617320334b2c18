#pragma once

#include "bsp_to_glb/formats/mdl/mdl.hpp"

namespace bsp_to_glb::mdl {

/// A batch of one mesh's triangles, with a list of vertices of its own.
struct StripGroup {
  std::size_t bodyPart = 0;
  std::size_t variant = 0;
  std::size_t mesh = 0;
  std::vector<std::uint16_t> vertices;  // within the mesh's range
  std::vector<std::uint16_t> indices;   // into `vertices`; counter-clockwise triangles
};

/// One level of detail of a .vtx file.
struct Lod {
  std::uint32_t number = 0;
  std::vector<StripGroup> groups;  // of every variant, in file order
};

/// A number past the last LOD means the last, leaving aside one that only casts shadows. Throws
/// unless the file was compiled with `model`.
Lod readLod(ByteSpan vtxFile, const Model& model, std::uint32_t number);

/// Every LOD, in order. Throws as `readLod` does, or if there are more than the format allows.
std::vector<Lod> readAllLods(ByteSpan vtxFile, const Model& model);

}  // namespace bsp_to_glb::mdl
