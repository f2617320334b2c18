#pragma once

#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"
#include "bsp_to_glb/output/obj/dialect.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// Stages the scene, with an object for each entity. What belongs to no entity goes
/// to the first, which is the world.
void writeObj(const scene::Scene& scene, const EntityList& entities, ObjDialect dialect,
              const Path& path, OutputSink& sink);

}  // namespace bsp_to_glb::output
