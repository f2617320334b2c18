#pragma once

#include "bsp_to_glb/app/pipeline.hpp"

namespace bsp_to_glb::app {

/// Assembles a level of any input format, and puts its figures and missing assets in the result.
scene::AssembledScene assembleLevel(scene::Level level, const Job& job);

void stageObj(const scene::Scene& scene, const EntityList& entities, const Job& job);

/// As a GLB or an OBJ. `source` says what kind of file the map was, for the GLB's extras.
void stageScene(const scene::AssembledScene& assembled, const EntityList& entities,
                std::string_view source, const Job& job);

}  // namespace bsp_to_glb::app
