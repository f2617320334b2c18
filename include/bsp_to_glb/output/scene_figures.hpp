#pragma once

#include <string>
#include <string_view>

#include "bsp_to_glb/scene/scene.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::output {

/// What a scene shows at first.
struct SceneFigures {
  std::size_t triangles = 0;
  std::size_t drawCalls = 0;
  std::size_t props = 0;
  std::size_t materials = 0;
  std::size_t images = 0;
  std::size_t lights = 0;
};

SceneFigures measure(const scene::Scene& scene);

std::string_view nameOf(level::Lighting lighting);

/// The `render` group of a scene GLB's statistics.
std::string sceneStatistics(const SceneFigures& figures, const scene::Presentation& presentation);

}  // namespace bsp_to_glb::output
