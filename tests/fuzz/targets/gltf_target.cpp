#include "bsp_to_glb/formats/gltf/outline.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// A GLB or a .gltf file, as `info` reads it.
Blob fuzzGltf(const Blob& input) {
  gltf::readOutline(input.bytes());
  return {};
}

const Registration gltfTarget("gltf", fuzzGltf);

}  // namespace
}  // namespace bsp_to_glb::fuzz
