#include "bsp_to_glb/app/scene_output.hpp"

#include "bsp_to_glb/app/build_info.hpp"
#include "bsp_to_glb/app/campaign/batch.hpp"
#include "bsp_to_glb/app/output_plan.hpp"
#include "bsp_to_glb/output/obj_writer.hpp"

namespace bsp_to_glb::app {

scene::AssembledScene assembleLevel(scene::Level level, const Job& job) {
  job.result.missingAssets = std::move(level.missing);
  if (job.batch != nullptr) level.images.useCache(job.batch->images);
  scene::AssembledScene assembled = job.timings.measure("assemble scene", [&] {
    return scene::assemble(std::move(level), job.settings.scene, job.pool, job.warnings);
  });
  if (job.batch != nullptr && job.batch->textureFolder) shareTextures(assembled.scene, job);
  job.result.figures = output::measure(assembled.scene);
  job.result.presentation = assembled.presentation;
  job.result.statistics.render =
      output::sceneStatistics(job.result.figures, assembled.presentation);
  return assembled;
}

void stageObj(const scene::Scene& scene, const EntityList& entities, const Job& job) {
  output::writeObj(scene, entities, job.settings.objDialect.value_or(output::ObjDialect::Standard),
                   *job.outputs.glb, job.files);
}

void stageScene(const scene::AssembledScene& assembled, const EntityList& entities,
                std::string_view source, const Job& job) {
  if (writesObj(job.outputs)) return stageObj(assembled.scene, entities, job);
  const output::SceneExtras extras(source, assembled.presentation,
                                   job.outputs.visibility.has_value());
  job.files.write(*job.outputs.glb, [&](const StagedFiles::Append& append) {
    output::writeGlb(assembled.scene, extras, {nameAndVersion(), true}, job.pool, append);
  });
}

}  // namespace bsp_to_glb::app
