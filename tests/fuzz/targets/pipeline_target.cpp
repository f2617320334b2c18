#include <array>

#include "fuzz/conversion.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// The first of each pair is for compiled Source maps, which have more outputs.
constexpr std::array<std::array<std::string_view, 2>, 9> kFlags{{
    {"--preset data --sidecars --decal-overlays-out /out/decals.json --texture-output "
     "/out/textures",
     "--preset data --sidecars"},
    {"--sidecars", "--sidecars"},
    {"--lighting lightmap --chunks 3", "--lighting lightmap --chunks 3"},
    {"--lighting dynamic --collision-meshes", "--lighting dynamic --no-csg"},
    {"--preset data --pak-output /out/pak --pak-manifest /out/pak.json", "--lighting baked"},
    {"--out /out/map.obj", "--out /out/map.obj --obj-dialect unity"},
    {"--texture-format jpeg --max-texture-size 2", "--texture-format jpeg --max-texture-size 2"},
    {"--lighting none --units source", "--collision-meshes"},
    {"--preset web --cubemap-output /out/cubemaps", "--preset web"},
}};

/// The input's size chooses the flags.
Blob fuzzPipeline(const Blob& input) {
  return convertMapInGame(
      input, kFlags[input.size() % kFlags.size()][input.text().starts_with("VBSP") ? 0 : 1]);
}

const Registration pipelineTarget("pipeline", fuzzPipeline);

}  // namespace
}  // namespace bsp_to_glb::fuzz
