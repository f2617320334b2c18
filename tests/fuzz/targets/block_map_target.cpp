#include "bsp_to_glb/formats/minecraft/block_map.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

Blob fuzzBlockMap(const Blob& input) {
  minecraft::readBlockMap(input.text());
  return {};
}

const Registration blockMapTarget("block_map", fuzzBlockMap);

}  // namespace
}  // namespace bsp_to_glb::fuzz
