#include "bsp_to_glb/output/gltf/glb.hpp"

#include "bsp_to_glb/output/data/data_extras.hpp"
#include "bsp_to_glb/output/gltf/scene_extras.hpp"

namespace bsp_to_glb::output {

void streamGlb(const Job& job, std::span<const std::string> imageUris,
               const OutputSink::Append& append) {
  const auto& [scene, presentation] = job.scene();
  const bool numberChunks = job.options().numberChunks;
  if (job.preset() == Preset::Data) {
    const PropsSidecar props(job.source().lumps(), job.props());
    const DataExtras extras(job.source().faces(), job.materialDescriptions(), props, numberChunks);
    writeGlb(scene, extras, {.generator = job.generator()}, job.pool(), append);
    return;
  }
  const SceneExtras extras(
      {.source = describe(job.input().kind()),
       .preset = nameOf(job.preset()),
       .presentation = presentation,
       .numberChunks = numberChunks,
       .listedMaterials = job.input().asSourceMap() != nullptr ? job.materialNames().size() : 0});
  writeGlb(scene, extras,
           {.generator = job.generator(),
            .compact = true,
            .packed = job.options().scene.compress,
            .unitScale = presentation.scale,
            .imageUris = imageUris},
           job.pool(), append);
}

void writeGlbFile(const Job& job, const Path& path) {
  job.sink().stream(path, [&](const OutputSink::Append& append) { streamGlb(job, {}, append); });
}

}  // namespace bsp_to_glb::output
