// The parameters are those of spritecard.cpp in the Source SDK.
#include "bsp_to_glb/importers/source/particle_looks.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/vtf/sheet.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadSheet{"damagedSheet", "the frames of particles could not be read"};

void readBlend(level::ParticleLook& look, const vmt::Parameters& vmt) {
  look.blend = vmt.flag("$additive") ? "add" : "alpha";
  if (vmt.flag("$addoverblend")) look.blend = "addOverBlend";
  if (vmt.shader == "refract") look.blend = "none";
  if (vmt.shader != "spritecard") return;
  look.brightness = vmt.number("$overbrightfactor", 1);
  look.addsSelf = vmt.number("$addself");
  look.blendsFrames = vmt.number("$blendframes", 1) != 0;
  look.hasSecondSequence = vmt.flag("$dualsequence");
  look.screenSize = {vmt.number("$minsize"), vmt.number("$maxsize", 20)};
}

void readSheetOf(level::ParticleLook& look, const assets::Texture& texture, Warnings& warnings) {
  try {
    for (vtf::SheetSequence& each : vtf::readSheet(texture.bytes(), texture.header)) {
      look.sheet.push_back({.number = each.number,
                            .loops = each.loops,
                            .frames = std::move(each.frames),
                            .durations = std::move(each.durations)});
    }
  } catch (const Error& error) {
    warnings.add(kBadSheet, fmt::format("{} ({})", texture.file->path(), error.what()));
  }
}

}  // namespace

void addParticleLooks(level::Level& level, const assets::MaterialResolver& resolver,
                      const MaterialOptions& options, Warnings& warnings) {
  MaterialImporter materials(level, resolver, options);
  const Budget frames("frames in the sheets of particles", limits::kMapSheetFrames);
  for (level::ParticleSystem& system : level.particles) {
    level::ParticleLook& look = system.look;
    look.materialName = toLower(withForwardSlashes(trim(look.materialName)));
    if (look.materialName.ends_with(".vmt")) look.materialName.resize(look.materialName.size() - 4);
    if (look.materialName.empty() || system.renderers.empty()) continue;
    if (const vmt::Material* material = resolver.material(look.materialName))
      readBlend(look, material->parameters);
    if (look.blend == "none") continue;
    look.material = materials.find({.material = look.materialName, .usage = Usage::Effect});
    if (const assets::Texture* texture = resolver.baseTexture(look.materialName))
      readSheetOf(look, *texture, warnings);
    for (const auto& sequence : look.sheet) frames.spend(sequence.frames.size());
  }
}

}  // namespace bsp_to_glb::importers::source
