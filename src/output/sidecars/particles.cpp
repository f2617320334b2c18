#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/gameplay.hpp"

namespace bsp_to_glb::output {
namespace {

void writeLook(JsonWriter& json, const level::ParticleLook& look, const WriteLink& material) {
  json.field("materialName", look.materialName);
  if (look.material) material(*look.material);
  json.field("blend", look.blend);
  json.field("brightness", look.brightness);
  json.field("addsSelf", look.addsSelf);
  json.field("blendsFrames", look.blendsFrames);
  json.field("hasSecondSequence", look.hasSecondSequence);
  json.field("screenSize", look.screenSize);
  json.objects("sheet", look.sheet, [&](const level::SheetSequence& sequence) {
    json.field("number", sequence.number);
    json.field("loops", sequence.loops);
    json.field("frames", sequence.frames);
    json.field("durations", sequence.durations);
  });
}

void writeSteps(JsonWriter& json, std::string_view key,
                const std::vector<level::ParticleStep>& steps) {
  json.objects(key, steps, [&](const level::ParticleStep& step) {
    json.field("kind", step.kind);
    writeSettings(json, step.settings);
  });
}

}  // namespace

void writeParticleFields(JsonWriter& json, const std::vector<level::ParticleSystem>& systems,
                         const WriteLink& material) {
  json.objects("systems", systems, [&](const level::ParticleSystem& system) {
    json.field("name", system.name);
    writeSettings(json, system.settings);
    json.object("look", [&] { writeLook(json, system.look, material); });
    writeSteps(json, "emitters", system.emitters);
    writeSteps(json, "initializers", system.initializers);
    writeSteps(json, "operators", system.operators);
    writeSteps(json, "renderers", system.renderers);
    json.objects("children", system.children, [&](const level::ParticleSystem::Child& child) {
      json.field("system", child.system);
      json.field("delay", child.delay);
    });
    json.field("unknownSteps", system.unknownSteps);
  });
}

void writeParticles(const Job& job, const Path& path) {
  const std::vector<level::ParticleSystem>& systems = job.input().level().particles;
  job.sink().writeJson(path, [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/particles");
      json.field("schemaVersion", 1);
      writeParticleFields(json, systems, [](std::size_t) {});
    });
  });
}

}  // namespace bsp_to_glb::output
