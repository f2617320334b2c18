#include "bsp_to_glb/output/sidecars/environment.hpp"

#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

void writeFog(JsonWriter& json, std::string_view key, const std::optional<level::Fog>& fog) {
  if (!fog) return;
  json.object(key, [&] {
    json.field("color", fog->colour);
    if (fog->density) {
      json.field("density", *fog->density);
      return;
    }
    json.field("start", fog->start);
    json.field("end", fog->end);
    json.field("maxDensity", fog->maxDensity);
    json.field("radial", fog->radial);
    if (!fog->secondColour) return;
    json.field("secondColor", *fog->secondColour);
    json.field("direction", fog->direction);
  });
}

void writeEffect(JsonWriter& json, const level::Effect& effect, const EnvironmentLinks& links) {
  json.field("entityIndex", effect.entityIndex);
  json.field("materialName", effect.materialName);
  if (effect.material) links.material(*effect.material);
  if (!effect.blend.empty()) json.field("blend", effect.blend);
  json.field("color", effect.colour);
  json.field("hidden", effect.hidden);
  json.field("inSkybox", effect.inSkybox);
}

void writeSprite(JsonWriter& json, const level::Sprite& sprite) {
  json.field("origin", sprite.origin);
  json.field("size", sprite.size);
  json.field("orientation", sprite.orientation);
  if (sprite.orientation == "fixed") {
    const auto [forward, left, up] = Transform::fromAngles(Vec3(0), sprite.angles).axes;
    json.field("right", -left);
    json.field("up", up);
  }
  json.field("frameRate", sprite.frameRate);
  json.field("glow", sprite.isGlow);
  json.field("distant", sprite.isDistant);
  json.field("keepsScreenSize", sprite.keepsScreenSize);
  json.field("dazzles", sprite.dazzles);
  json.fieldIfSet("fadeIn", sprite.fadeIn);
  json.fieldIfSet("dimsBeyond", sprite.dimsBeyond);
  json.fieldIfSet("facing", sprite.facing);
}

void writeBeam(JsonWriter& json, const level::Beam& beam) {
  json.field("start", beam.start);
  json.field("end", beam.end);
  json.field("width", beam.width);
  json.field("fadesEndOn", beam.fadesEndOn);
  json.field("shades", beam.shades);
  json.field("repeats", beam.repeats);
  json.field("scrollRate", beam.scrollRate);
  json.field("noise", beam.noise);
}

}  // namespace

void writeEnvironmentFields(JsonWriter& json, const level::Environment& environment,
                            const EnvironmentLinks& links) {
  writeFog(json, "fog", environment.fog);
  writeFog(json, "skyboxFog", environment.skyboxFog);
  if (const std::optional<level::AutoExposure>& exposure = environment.autoExposure) {
    json.object("autoExposure", [&] {
      json.field("min", exposure->least);
      json.field("max", exposure->most);
      json.field("rate", exposure->rate);
      json.field("bloomScale", exposure->bloomScale);
    });
  }
  json.field("lightExponent", environment.lightExponent);
  json.objects("lightStyles", environment.lightStyles, [&](const auto& style) {
    json.field("style", style.first);
    json.field("values", style.second);
  });
  json.objects("colorCorrections", environment.colourCorrections,
               [&](const level::ColourCorrection& correction, std::size_t index) {
                 json.field("path", correction.path);
                 json.field("origin", correction.origin);
                 json.fieldIfSet("falloff", correction.falloff);
                 json.field("weight", correction.weight);
                 links.colourCorrection(index);
               });
  json.objects("cubemaps", environment.cubemaps,
               [&](const level::Cubemap& cubemap, std::size_t index) {
                 json.field("path", cubemap.path);
                 json.fieldIfSet("origin", cubemap.origin);
                 links.cubemap(index);
               });
  json.objects("sprites", environment.sprites, [&](const level::Sprite& sprite) {
    writeEffect(json, sprite, links);
    writeSprite(json, sprite);
  });
  json.objects("beams", environment.beams, [&](const level::Beam& beam) {
    writeEffect(json, beam, links);
    writeBeam(json, beam);
  });
}

void writeEnvironment(const Job& job, const Path& path) {
  job.sink().writeJson(path, [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "bsp-to-glb/environment");
      json.field("schemaVersion", 1);
      writeEnvironmentFields(json, job.input().level().environment, {});
    });
  });
}

}  // namespace bsp_to_glb::output
