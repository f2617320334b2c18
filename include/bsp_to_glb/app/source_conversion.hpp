#pragma once

#include "bsp_to_glb/app/pipeline.hpp"

namespace bsp_to_glb::app {

/// The files `<map>_l_<n>.lmp` beside a map, in the order in which they replace its lumps.
std::vector<Path> findLumpPatches(const Path& map);

/// Stages every output that `job` asks of a compiled Source map.
void convertSourceMap(const Blob& file, const Job& job);

}  // namespace bsp_to_glb::app
