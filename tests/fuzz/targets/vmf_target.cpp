#include "bsp_to_glb/formats/vmf/vmf.hpp"
#include "fuzz/editor_target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

Blob fuzzVmf(const Blob& input) {
  return fuzzEditorFile(input, vmf::looksLikeVmf, vmf::read);
}

const Registration vmfTarget("vmf", fuzzVmf);

}  // namespace
}  // namespace bsp_to_glb::fuzz
