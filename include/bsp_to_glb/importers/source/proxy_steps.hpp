#pragma once

#include "bsp_to_glb/formats/vmt/parameters.hpp"
#include "bsp_to_glb/level/material.hpp"

namespace bsp_to_glb::importers::source {

/// The material's proxies that depend on nothing but time and its own variables, in its order. It
/// adds the variables that they name to `shading`.
void addProxySteps(level::Shading& shading, const vmt::Parameters& vmt, const level::Tint& tint);

/// How fast a conveyor's belt moves towards -U, in repeats of its texture a second.
float conveyorRate(const level::Tint& tint);

/// The two rows of its matrix.
std::vector<float> rowsOf(const UvTransform& transform);

}  // namespace bsp_to_glb::importers::source
