#pragma once

#include "bsp_to_glb/formats/dmx/dmx.hpp"
#include "bsp_to_glb/level/particles.hpp"

namespace bsp_to_glb::importers::source {

/// The settings and steps of one `DmeParticleSystemDefinition` among `elements`, with the defaults
/// that a file may leave out. It has no children yet, and of its look only the material's name.
level::ParticleSystem translateParticleSystem(const dmx::Element& definition,
                                              std::span<const dmx::Element> elements);

}  // namespace bsp_to_glb::importers::source
