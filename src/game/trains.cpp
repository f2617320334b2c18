// The rules are those of trains.cpp and pathtrack.cpp in the Source SDK, plats.cpp in Half-Life's,
// plats.qc in Quake and g_func.c in Quake II.
#include "bsp_to_glb/game/trains.hpp"

#include <algorithm>
#include <unordered_map>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/strokes.hpp"

namespace bsp_to_glb::game {
namespace {

const Entity* nextOnPath(const Rules& rules, const Entity& entity) {
  return rules.entities().firstNamed(entity.text("target"));
}

bool followsTrack(const Entity& entity) {
  return entity.isAnyOf("func_tracktrain func_tanktrain func_vehicle");
}

/// Null unless the entity is a train with a path.
const Entity* firstOnPath(const Rules& rules, const Entity& entity) {
  if (!followsTrack(entity) && !entity.isAnyOf("func_train func_guntarget")) return nullptr;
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

float wheelbaseOf(const Entity& train) {
  // What a train without wheels takes once it moves.
  constexpr float kDefaultWheels = 100;
  return train.number("wheels") > 0 ? train.number("wheels") : kDefaultWheels;
}

/// At `place`, on the way to `next`. `placement` gives the angles where the track does not.
Placement placeTrackTrain(const Rules& rules, const Entity& train, Placement placement,
                          const Vec3& place, const Entity* next) {
  constexpr std::int32_t kNoPitch = 1;
  constexpr std::int32_t kKeepsAngles = 16;
  placement.origin = place + Vec3(0, 0, train.number("height"));
  const bool isSource = rules.engine() == Engine::Source;
  const Vec3 ahead = lookAhead(rules, place, next, wheelbaseOf(train));
  if (ahead == Vec3(0) || (isSource && train.hasSpawnFlag(kKeepsAngles))) return placement;
  // GoldSrc's trains are built facing -X.
  placement.angles = anglesOf(isSource ? ahead : -ahead);
  if (train.hasSpawnFlag(kNoPitch)) placement.angles.x = 0;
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

  std::vector<level::Motion> from(const Entity& first, bool startsItself) && {
    // The first waypoint at each point that has been passed.
    std::unordered_map<const Entity*, std::size_t> arrivals;
    const Entity* point = &first;
    while (arrivals.size() < limits::kPathPoints &&
           arrivals.try_emplace(point, waypoints_.size() - 1).second) {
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
    const bool teleports = engine != Engine::Quake && next.hasSpawnFlag(isValve ? 2 : 1);
    add(teleports ? kInstant
                  : glm::distance(point.vector("origin"), next.vector("origin")) / speed_,
        placement);
    const float wait = numberOr(next, "wait", engine == Engine::Quake ? 0.1F : 0);
    if (engine != Engine::Quake && (wait < 0 || (isValve && next.hasSpawnFlag(1)))) return false;
    if (wait > 0) add(wait, placement);
    return true;
  }

  void goOnTrack(const Entity& point, const Entity& next) {
    constexpr std::int32_t kNoUserControl = 2;
    constexpr std::int32_t kTeleportsHere = 16;
    const bool isSource = rules_.engine() == Engine::Source;

    if (train_.hasSpawnFlag(kNoUserControl) || (isSource && train_.integer("velocitytype") != 0))
      speed_ = std::abs(numberOr(point, "speed", speed_));

    const Vec3 start = point.vector("origin");
    const Vec3 end = next.vector("origin");
    if (isSource && next.hasSpawnFlag(kTeleportsHere)) {
      add(kInstant, placed(end, nextOnPath(rules_, next)));
      return;
    }
    // It starts to turn once the point that it looks at has passed the next one.
    constexpr int kStepsInBend = 3;
    const float length = glm::distance(start, end);
    const float bend = std::min(length, wheelbaseOf(train_));
    if (bend < length)
      add((length - bend) / speed_, placed(glm::mix(end, start, bend / length), &next));
    for (int left = kStepsInBend - 1; left >= 0 && length > 0; --left) {
      const float share = bend * static_cast<float>(left) / kStepsInBend / length;
      add(bend / kStepsInBend / speed_, placed(glm::mix(end, start, share), &next));
    }
  }

  Placement placed(const Vec3& place, const Entity* next) const {
    const bool turns =
        rules_.engine() != Engine::Source || train_.integer("orientationtype", 1) != 0;
    return placeTrackTrain(rules_, train_, waypoints_.back().placement, place,
                           turns ? next : nullptr);
  }

  const Rules& rules_;
  const Entity& train_;
  float speed_;
  std::vector<level::Waypoint> waypoints_;
  Vec3 leadingPoint_ = leadingPoint(rules_, train_);
};

}  // namespace

std::optional<Placement> placeOnTrack(const Rules& rules, const Entity& entity) {
  const Entity* first = firstOnPath(rules, entity);
  if (first == nullptr) return std::nullopt;
  Placement placement = rules.builtPlacement(entity);
  if (followsTrack(entity))
    return placeTrackTrain(rules, entity, placement, first->vector("origin"),
                           nextOnPath(rules, *first));
  placement.origin = first->vector("origin") - leadingPoint(rules, entity);
  return placement;
}

std::vector<level::Motion> journeysOf(const Rules& rules, const StartInputs& inputs,
                                      const Entity& entity) {
  const Entity* first = firstOnPath(rules, entity);
  if (first == nullptr) return {};
  bool runs = inputs.find(entity, "Start StartForward Resume Toggle").has_value();
  float speed = numberOr(entity, "speed", 100);
  if (followsTrack(entity)) {
    // The two engines give the two keys opposite meanings.
    const bool isSource = rules.engine() == Engine::Source;
    const float initial = entity.number(isSource ? "speed" : "startspeed");
    const float top = numberOr(entity, isSource ? "startspeed" : "speed", speed);
    const float share = leadingFloat(inputs.find(entity, "SetSpeed SetSpeedDir").value_or(""));
    speed = share > 0 ? top * std::min(share, 1.0F) : initial > 0 && !runs ? initial : top;
    runs = runs || share > 0 || initial > 0;
  } else {
    const bool heedsFlag = rules.engine() == Engine::Quake2 || entity.isA("func_guntarget");
    runs = runs || (heedsFlag && entity.hasSpawnFlag(1)) ||
           (entity.isA("func_train") && entity.text("targetname").empty());
  }
  return Journey(rules, entity, std::abs(speed)).from(*first, runs);
}

}  // namespace bsp_to_glb::game
