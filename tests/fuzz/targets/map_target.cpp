#include "bsp_to_glb/formats/map/map.hpp"
#include "fuzz/editor_target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

Blob fuzzMap(const Blob& input) {
  return fuzzEditorFile(input, map::looksLikeMap, map::read);
}

const Registration mapTarget("map", fuzzMap);

}  // namespace
}  // namespace bsp_to_glb::fuzz
