#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/level/environment.hpp"

namespace bsp_to_glb::output {

/// Each writes the fields by which a thing points at its pixels, which differ between a GLB and a
/// sidecar. They take the index of the thing; `material` takes that of the level's material.
struct EnvironmentLinks {
  std::function<void(std::size_t)> cubemap = [](std::size_t) {};
  std::function<void(std::size_t)> colourCorrection = [](std::size_t) {};
  std::function<void(std::size_t)> material = [](std::size_t) {};
};

/// The fields that the sidecar and the glTF extension share, in the map's own axes and units.
void writeEnvironmentFields(JsonWriter& json, const level::Environment& environment,
                            const EnvironmentLinks& links);

}  // namespace bsp_to_glb::output
