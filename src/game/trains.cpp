// The rules are those of trains.cpp and pathtrack.cpp in the Source SDK, plats.cpp in Half-Life's,
// plats.qc in Quake and g_func.c in Quake II.
#include "bsp_to_glb/game/trains.hpp"

#include <algorithm>
#include <unordered_map>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"

namespace bsp_to_glb::game {
namespace {

const Entity* nextOnPath(const Rules& rules, const Entity& entity) {
  return rules.entities().firstNamed(entity.text("target"));
}

/// Null unless the entity is a train with a path.
const Entity* firstOnPath(const Rules& rules, const Entity& entity) {
  if (!followsTrack(entity) && !visitsCorners(entity)) return nullptr;
  const Entity* first = nextOnPath(rules, entity);
  return first == nullptr || (followsTrack(entity) && !first->isA("path_track")) ? nullptr : first;
}

/// From `start` to the point that lies `distance` further along a path, whose next point is
/// `point`. Past a dead end, the last stretch goes on.
Vec3 lookAhead(const Rules& rules, const Vec3& start, const Entity* point, float distance) {
  // Points that coincide may form a loop of no length.
  constexpr int kMostPoints = 64;
  Vec3 here = start;
  Vec3 heading(0);
  for (int passed = 0; point != nullptr && passed < kMostPoints; ++passed) {
    const Vec3 stretch = point->vector("origin") - here;
    heading = unitOr(stretch, heading);
    if (glm::length(stretch) >= distance) break;
    distance -= glm::length(stretch);
    here += stretch;
    point = nextOnPath(rules, *point);
  }
  return here + heading * distance - start;
}

/// At `place`, on the way to `next`. `placement` gives the angles where the track does not.
Placement placeTrackTrain(const Rules& rules, const TrackTrain& train, Placement placement,
                          const Vec3& place, const Entity* next) {
  placement.origin = place + Vec3(0, 0, train.height);
  const Vec3 ahead = lookAhead(rules, place, next, train.wheelbase);
  if (ahead == Vec3(0) || train.keepsAngles) return placement;
  // GoldSrc's trains are built facing -X.
  placement.angles = anglesOf(rules.engine() == Engine::Source ? ahead : -ahead);
  if (!train.pitches) placement.angles.x = 0;
  return placement;
}

/// The point of a `func_train` that visits the corners of its path, from its origin.
Vec3 leadingPoint(const Rules& rules, const Entity& train) {
  if (rules.engine() == Engine::Source && train.isA("func_guntarget")) return Vec3(0);
  const Box bounds = rules.brushBounds(train);
  if (rules.engine() == Engine::Quake) return bounds.min;
  // Quake II grows the box by 1, and its compiler has not shrunk it.
  return rules.engine() == Engine::Quake2 ? bounds.min - 1.0F : bounds.centre();
}

/// Drives a train along its path, and keeps its waypoints.
class Journey {
 public:
  Journey(const Rules& rules, const Entity& train, float speed)
      : rules_(rules),
        train_(train),
        speed_(speed),
        waypoints_{{.placement = rules.placement(train)}} {}

  std::vector<level::Motion> from(const Entity& first, bool startsItself,
                                  const Budget& pathPoints) && {
    // The first waypoint at each point that has been passed.
    std::unordered_map<const Entity*, std::size_t> arrivals;
    const Entity* point = &first;
    while (arrivals.size() < limits::kPathPoints &&
           arrivals.try_emplace(point, waypoints_.size() - 1).second) {
      pathPoints.spend(1);
      const Entity* next = nextOnPath(rules_, *point);
      if (next == nullptr || !go(*point, *next))
        return {{.action = "run", .waypoints = std::move(waypoints_)}};
      point = next;
    }
    if (!arrivals.contains(point)) return {{.action = "run", .waypoints = std::move(waypoints_)}};

    level::Motion lap{.action = "run", .loops = true, .startsItself = startsItself};
    const std::size_t entry = arrivals[point];
    for (std::size_t i = entry; i < waypoints_.size(); ++i)
      lap.waypoints.push_back({.time = waypoints_[i].time - waypoints_[entry].time,
                               .placement = waypoints_[i].placement});
    lap.waypoints.back().placement = lap.waypoints.front().placement;
    if (entry == 0) return {std::move(lap)};
    lap.action = "loop";
    return {{.action = "run", .waypoints = std::move(waypoints_)}, std::move(lap)};
  }

 private:
  /// glTF has no way to change a value in no time.
  static constexpr float kInstant = 0.001F;

  void add(float seconds, const Placement& placement) {
    waypoints_.push_back({.time = waypoints_.back().time + seconds, .placement = placement});
  }

  /// False if the train then stays at `next` until it is triggered again.
  bool go(const Entity& point, const Entity& next) {
    if (!followsTrack(train_)) return goToCorner(point, next);
    goOnTrack(point, next);
    return true;
  }

  bool goToCorner(const Entity& point, const Entity& next) {
    const Engine engine = rules_.engine();
    const bool isValve = engine == Engine::Source || engine == Engine::GoldSrc;
    if (isValve) speed_ = std::abs(numberOr(point, "speed", speed_));

    Placement placement = waypoints_.back().placement;
    placement.origin = next.vector("origin") - leadingPoint_;
    const PathStop stop = pathStopOf(next, engine, /*isOnTrack=*/false);
    add(stop.teleports ? kInstant
                       : glm::distance(point.vector("origin"), next.vector("origin")) / speed_,
        placement);
    if (!stop.wait) return false;
    if (*stop.wait > 0) add(*stop.wait, placement);
    return true;
  }

  void goOnTrack(const Entity& point, const Entity& next) {
    if (onTrack_.heedsPoints) speed_ = std::abs(numberOr(point, "speed", speed_));

    const Vec3 start = point.vector("origin");
    const Vec3 end = next.vector("origin");
    if (pathStopOf(next, rules_.engine(), /*isOnTrack=*/true).teleports) {
      add(kInstant, placed(end, nextOnPath(rules_, next)));
      return;
    }
    // It starts to turn once the point that it looks at has passed the next one.
    constexpr int kStepsInBend = 3;
    const float length = glm::distance(start, end);
    const float bend = std::min(length, onTrack_.wheelbase);
    if (bend < length)
      add((length - bend) / speed_, placed(glm::mix(end, start, bend / length), &next));
    for (int left = kStepsInBend - 1; left >= 0 && length > 0; --left) {
      const float share = bend * static_cast<float>(left) / kStepsInBend / length;
      add(bend / kStepsInBend / speed_, placed(glm::mix(end, start, share), &next));
    }
  }

  Placement placed(const Vec3& place, const Entity* next) const {
    return placeTrackTrain(rules_, onTrack_, waypoints_.back().placement, place,
                           onTrack_.turnsOnTheWay ? next : nullptr);
  }

  const Rules& rules_;
  const Entity& train_;
  float speed_;
  std::vector<level::Waypoint> waypoints_;
  TrackTrain onTrack_ = trackTrainOf(train_, rules_.engine());
  Vec3 leadingPoint_ = leadingPoint(rules_, train_);
};

}  // namespace

bool followsTrack(const Entity& entity) {
  return entity.isAnyOf("func_tracktrain func_tanktrain func_vehicle");
}

bool visitsCorners(const Entity& entity) {
  return entity.isAnyOf("func_train func_guntarget");
}

TrackTrain trackTrainOf(const Entity& train, Engine engine) {
  constexpr std::int32_t kNoPitch = 1;
  constexpr std::int32_t kNoUserControl = 2;
  constexpr std::int32_t kKeepsAngles = 16;
  // What a train without wheels takes once it moves.
  constexpr float kDefaultWheels = 100;
  const bool isSource = engine == Engine::Source;
  // The two engines give the two keys opposite meanings.
  const float initial = train.number(isSource ? "speed" : "startspeed");
  const float top = train.number(isSource ? "startspeed" : "speed");
  return {.initialSpeed = initial,
          .topSpeed = top != 0 ? std::optional(top) : std::nullopt,
          .height = train.number("height"),
          .wheelbase = train.number("wheels") > 0 ? train.number("wheels") : kDefaultWheels,
          .keepsAngles = isSource && train.hasSpawnFlag(kKeepsAngles),
          .turnsOnTheWay = !isSource || train.integer("orientationtype", 1) != 0,
          .pitches = !train.hasSpawnFlag(kNoPitch),
          .heedsPoints = train.hasSpawnFlag(kNoUserControl) ||
                         (isSource && train.integer("velocitytype") != 0)};
}

bool cornerTrainStartsItself(const Entity& train, Engine engine) {
  constexpr std::int32_t kStartsOn = 1;
  const bool heedsFlag = engine == Engine::Quake2 || train.isA("func_guntarget");
  return (heedsFlag && train.hasSpawnFlag(kStartsOn)) ||
         (train.isA("func_train") && train.text("targetname").empty());
}

PathStop pathStopOf(const Entity& point, Engine engine, bool isOnTrack) {
  constexpr std::int32_t kTrackTeleports = 16;
  constexpr std::int32_t kQuake2Teleports = 1;
  constexpr std::int32_t kWaitsForTrigger = 1;
  constexpr std::int32_t kCornerTeleports = 2;
  const float wait = numberOr(point, "wait", engine == Engine::Quake ? 0.1F : 0);
  if (isOnTrack || engine == Engine::Quake) {
    return {.wait = std::max(wait, 0.0F),
            .teleports = engine == Engine::Source && point.hasSpawnFlag(kTrackTeleports)};
  }
  const bool isQuake2 = engine == Engine::Quake2;
  const bool stays = wait < 0 || (!isQuake2 && point.hasSpawnFlag(kWaitsForTrigger));
  return {.wait = stays ? std::nullopt : std::optional(wait),
          .teleports = point.hasSpawnFlag(isQuake2 ? kQuake2Teleports : kCornerTeleports)};
}

std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity) {
  const Entity* first = firstOnPath(rules, entity);
  if (first == nullptr) return std::nullopt;
  Placement placement = rules.builtPlacement(entity);
  if (followsTrack(entity))
    return placeTrackTrain(rules, trackTrainOf(entity, rules.engine()), placement,
                           first->vector("origin"), nextOnPath(rules, *first));
  placement.origin = first->vector("origin") - leadingPoint(rules, entity);
  return placement;
}

std::vector<level::Motion> journeysOf(const Rules& rules, const StartInputs& inputs,
                                      const Entity& entity, const Budget& pathPoints) {
  const Entity* first = firstOnPath(rules, entity);
  if (first == nullptr) return {};
  bool runs = inputs.find(entity, "Start StartForward Resume Toggle").has_value();
  float speed = numberOr(entity, "speed", 100);
  if (followsTrack(entity)) {
    const TrackTrain train = trackTrainOf(entity, rules.engine());
    const float initial = train.initialSpeed;
    const float top = train.topSpeed.value_or(speed);
    const float share = leadingFloat(inputs.find(entity, "SetSpeed SetSpeedDir").value_or(""));
    speed = share > 0 ? top * std::min(share, 1.0F) : initial > 0 && !runs ? initial : top;
    runs = runs || share > 0 || initial > 0;
  } else {
    runs = runs || cornerTrainStartsItself(entity, rules.engine());
  }
  return Journey(rules, entity, std::abs(speed)).from(*first, runs, pathPoints);
}

}  // namespace bsp_to_glb::game
