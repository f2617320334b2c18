#pragma once

#include "bsp_to_glb/scene/quake/texture_library.hpp"

namespace bsp_to_glb::scene {

/// The level of a compiled Quake, Quake II or GoldSrc map, which must outlive it.
Level buildQuakeLevel(const quake::Bsp& bsp, const QuakeSetting& setting,
                      const SceneOptions& options, ThreadPool& pool);

}  // namespace bsp_to_glb::scene
