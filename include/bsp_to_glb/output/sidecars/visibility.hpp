#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// The map's tree and visible sets, and the clusters from which each primitive of `scene` (a
/// "chunk") can be seen.
void writeVisibilitySidecar(JsonWriter& json, const importers::source::BspFaces& faces,
                            const scene::Scene& scene);

}  // namespace bsp_to_glb::output
