#include "bsp_to_glb/formats/vtf/sheet.hpp"
#include "bsp_to_glb/importers/source/particle_steps.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// A .pcf file, or a texture with a sheet.
Blob fuzzParticles(const Blob& input) {
  if (vtf::isVtf(input.bytes())) {
    vtf::readSheet(input.bytes(), vtf::readHeader(input.bytes()));
    return {};
  }
  const std::vector<dmx::Element> elements = dmx::readElements(input.bytes());
  for (const dmx::Element& element : elements)
    importers::source::translateParticleSystem(element, elements);
  return {};
}

const Registration particlesTarget("particles", fuzzParticles);

}  // namespace
}  // namespace bsp_to_glb::fuzz
