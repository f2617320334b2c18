#pragma once

#include "bsp_to_glb/app/pipeline.hpp"

namespace bsp_to_glb::app {

// Each stages every output that `job` asks of a map that was never compiled.

void convertVmf(const Blob& file, const Job& job);
void convertQuakeMap(const Blob& file, const Job& job);

}  // namespace bsp_to_glb::app
