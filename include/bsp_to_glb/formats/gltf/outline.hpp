#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::gltf {

/// What the JSON of a glTF file says that it holds. No buffer or image is read.
struct Outline {
  std::string version;
  std::optional<std::string> generator;
  std::size_t scenes = 0;
  std::size_t nodes = 0;
  std::size_t meshes = 0;
  std::size_t primitives = 0;
  /// Of each mesh once, however many nodes show it.
  std::size_t triangles = 0;
  std::size_t materials = 0;
  std::size_t images = 0;
  std::size_t skins = 0;
  std::size_t cameras = 0;
  /// Of the images that lie in buffers.
  std::size_t imageBytes = 0;
  /// Their names, which may be empty.
  std::vector<std::string> animations;
  std::vector<std::string> extensionsUsed;
  std::vector<std::string> extensionsRequired;
  /// The buffers and images that are files of their own.
  std::vector<std::string> externalUris;
};

bool isGlb(ByteSpan file);

/// Of a GLB, or of the text of a .gltf file.
Outline readOutline(ByteSpan file);

}  // namespace bsp_to_glb::gltf
