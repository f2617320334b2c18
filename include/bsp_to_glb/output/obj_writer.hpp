#pragma once

#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/output/obj_dialect.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

bool isObjPath(const Path& path);

/// Stages the scene, with an object for each entity. What belongs to no entity goes
/// to the first, which is the world.
void writeObj(const scene::Scene& scene, const EntityList& entities, ObjDialect dialect,
              const Path& path, StagedFiles& files);

}  // namespace bsp_to_glb::output
