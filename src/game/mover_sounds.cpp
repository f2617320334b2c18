// Source names a mover's sounds in its keys. The older engines have a number there, and the names
// in their code.
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/actors.hpp"

namespace bsp_to_glb::game {
namespace {

/// The file that a number in a key stands for, from 1 on.
std::string_view numberedSound(std::int64_t number, std::string_view names) {
  const std::vector<std::string_view> all = words(names);
  return number >= 1 && static_cast<std::size_t>(number) <= all.size() ? all[number - 1] : "";
}

void addGoldSrcMoveSounds(const ActorDraft& draft) {
  const std::int32_t move = draft.entity.integer("movesnd");
  const std::int32_t stop = draft.entity.integer("stopsnd");
  if (draft.entity.isAnyOf("func_plat* func_train")) {
    draft.addSound("move",
                   numberedSound(move,
                                 "plats/bigmove1.wav plats/bigmove2.wav plats/elevmove1.wav "
                                 "plats/elevmove2.wav plats/elevmove3.wav"));
    draft.addSound(
        "stop",
        numberedSound(stop, "plats/bigstop1.wav plats/bigstop2.wav plats/freightstop1.wav"));
    return;
  }
  if (move > 0) draft.addSound("move", fmt::format("doors/doormove{}.wav", move));
  if (stop > 0) draft.addSound("stop", fmt::format("doors/doorstop{}.wav", stop));
}

}  // namespace

void addMoveSounds(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const std::int32_t set = entity.integer("sounds");
  const bool isLift = entity.isAnyOf("func_plat*");
  if (draft.engine() == Engine::GoldSrc) return addGoldSrcMoveSounds(draft);
  if (draft.engine() == Engine::Quake2) {
    if (set == 1) return;
    draft.addSound("move", isLift ? "plats/pt1_mid.wav" : "doors/dr1_mid.wav");
    draft.addSound("stop", isLift ? "plats/pt1_end.wav" : "doors/dr1_end.wav");
  } else if (draft.engine() == Engine::Quake && isLift) {
    draft.addSound("move", set == 1 ? "plats/plat1.wav" : "plats/medplat1.wav");
    draft.addSound("stop", set == 1 ? "plats/plat2.wav" : "plats/medplat2.wav");
  } else if (draft.engine() == Engine::Quake) {
    draft.addSound(
        "move",
        numberedSound(set, "doors/doormv1.wav doors/hydro1.wav doors/stndr1.wav doors/ddoor1.wav"));
    draft.addSound(
        "stop",
        numberedSound(set, "doors/drclos4.wav doors/hydro2.wav doors/stndr2.wav doors/ddoor2.wav"));
  } else {
    for (const char* key : {"noise1", "startsound", "soundmoveoverride", "MoveSound"})
      draft.addSound("move", entity.text(key));
    for (const char* key : {"noise2", "stopsound", "soundopenoverride"})
      draft.addSound("stop", entity.text(key));
    for (const char* key : {"closesound", "soundcloseoverride"})
      draft.addSound("shut", entity.text(key));
    for (const char* key : {"locked_sound", "soundlockedoverride"})
      draft.addSound("locked", entity.text(key));
    draft.addSound("moveBack", entity.text("startclosesound"));
  }
}

void addButtonSound(const ActorDraft& draft) {
  const std::int32_t number = draft.entity.integer("sounds");
  if (draft.engine() == Engine::Quake) {
    constexpr std::string_view kFromZero =
        "buttons/airbut1.wav buttons/switch21.wav buttons/switch02.wav buttons/switch04.wav";
    draft.addSound("press", numberedSound(std::int64_t{number} + 1, kFromZero));
  } else if (draft.engine() == Engine::Quake2) {
    if (number != 1) draft.addSound("press", "switches/butn2.wav");
  } else if (number > 0) {
    draft.addSound("press", draft.isSource() ? fmt::format("buttons.snd{}", number)
                                             : fmt::format("buttons/button{}.wav", number));
  }
  if (const std::int32_t locked = draft.entity.integer("locked_sound");
      locked > 0 && draft.isSource())
    draft.addSound("locked", fmt::format("buttons.snd{}", locked));
}

}  // namespace bsp_to_glb::game
