#pragma once

#include "bsp_to_glb/assets/mounts.hpp"

namespace bsp_to_glb::assets {

/// Appends what a `--material-mount-plan` file lists. Any fault in it, or in a mount, is an error.
void mountPlan(const Path& planFile, Mounts& mounts);

}  // namespace bsp_to_glb::assets
