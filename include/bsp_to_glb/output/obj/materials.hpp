#pragma once

#include <map>

#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// `text` as one word of an OBJ or MTL line.
std::string objWord(std::string_view text);

/// The MTL file beside an OBJ file.
Path mtlPath(const Path& obj);

/// Stages the MTL file with these materials, by name, and their images in a folder beside it.
void writeMtl(const scene::Scene& scene, const std::map<std::string, std::size_t>& materials,
              const Path& path, OutputSink& sink);

}  // namespace bsp_to_glb::output
