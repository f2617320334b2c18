// The sources of the rules are named in trains.cpp.
#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/trains.hpp"

namespace bsp_to_glb::game {
namespace {

void describeTrackTrain(const ActorDraft& draft) {
  const Entity& entity = draft.entity;
  const bool isSource = draft.isSource();
  const TrackTrain train = trackTrainOf(entity, draft.engine());
  const float initial = train.initialSpeed;
  draft.become("trackTrain",
               {{"path", draft.text("target")},
                {"speed", initial},
                {"topSpeed", std::abs(train.topSpeed.value_or(initial != 0 ? initial : 100))},
                {"height", train.height},
                {"wheels", train.wheelbase},
                {"turns", !train.keepsAngles && train.turnsOnTheWay},
                {"pitches", train.pitches},
                {"facesBack", !isSource},
                {"heedsPoints", train.heedsPoints}});
  if (isSource) addMoveSounds(draft);
}

void describeCornerTrain(const ActorDraft& draft) {
  draft.become("train", {{"path", draft.text("target")},
                         {"speed", std::abs(numberOr(draft.entity, "speed", 100))},
                         {"startsItself", cornerTrainStartsItself(draft.entity, draft.engine())}});
  if (!draft.isQuakeOrQuake2()) addMoveSounds(draft);
}

void describePathPoint(const ActorDraft& draft) {
  constexpr std::int32_t kDisabled = 1;
  const Entity& entity = draft.entity;
  const bool isTrack = entity.isA("path_track");
  const PathStop stop = pathStopOf(entity, draft.engine(), isTrack);
  draft.actor.enabled = !isTrack || !draft.flag(kDisabled);
  draft.become("pathPoint",
               {{"next", draft.text("target")},
                {"alternate", draft.text("altpath")},
                {"speed", draft.isQuakeOrQuake2() ? 0.0F : std::abs(entity.number("speed"))},
                {"wait", stop.wait.value_or(kStays)},
                {"teleports", stop.teleports}});
}

}  // namespace

void describeTrain(const ActorDraft& draft) {
  if (followsTrack(draft.entity)) return describeTrackTrain(draft);
  if (visitsCorners(draft.entity)) return describeCornerTrain(draft);
  if (draft.entity.isAnyOf("path_track path_corner")) describePathPoint(draft);
}

}  // namespace bsp_to_glb::game
