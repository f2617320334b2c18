#include "bsp_to_glb/formats/texture_lights.hpp"
#include "bsp_to_glb/importers/vmf/lights.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

Blob fuzzTextureLights(const Blob& input) {
  TextureLights lights;
  readTextureLights(input.text(), lights);
  for (const auto& [name, text] : lights) importers::source::readBrightness(text);
  return {};
}

const Registration textureLightsTarget("texture_lights", fuzzTextureLights);

}  // namespace
}  // namespace bsp_to_glb::fuzz
