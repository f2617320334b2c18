#include "bsp_to_glb/game/motions.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/strokes.hpp"
#include "bsp_to_glb/game/trains.hpp"

namespace bsp_to_glb::game {
namespace {

/// Builds a motion from offsets, which count in the space of the entity's parent.
class OffsetPath {
 public:
  OffsetPath(const Rules& rules, const Entity& entity, const Offset& start)
      : start_(start), at_(start) {
    if (const Entity* parent = rules.entities().parentOf(entity).entity)
      parent_ = rules.placement(*parent);
    rest_ = relativeTo(parent_, rules.placement(entity));
    // Angles that are worked out from a matrix may be another triple for the same rotation, and
    // adding to those would turn the thing about another axis.
    if (parent_.angles == Vec3(0)) rest_.angles = rules.builtPlacement(entity).angles + start.turn;
    waypoints_.push_back({.placement = rules.placement(entity)});
  }

  void goTo(const Offset& end, float seconds) {
    constexpr float kLargestTurn = 90;
    const Offset way{.shift = end.shift - at_.shift, .turn = end.turn - at_.turn};
    const float steps = std::clamp(std::ceil(glm::length(way.turn) / kLargestTurn), 1.0F, 64.0F);
    const float began = waypoints_.back().time;
    for (int step = 1; step <= static_cast<int>(steps); ++step) {
      const float share = static_cast<float>(step) / steps;
      const Offset moved{.shift = at_.shift - start_.shift + way.shift * share,
                         .turn = at_.turn - start_.turn + way.turn * share};
      waypoints_.push_back(
          {.time = began + seconds * share, .placement = carriedBy(parent_, moved.from(rest_))});
    }
    at_ = end;
  }

  void goAtSpeed(const Offset& end, float speed) {
    const float shift = glm::distance(end.shift, at_.shift);
    goTo(end, (shift > 0 ? shift : glm::distance(end.turn, at_.turn)) / speed);
  }

  std::vector<level::Waypoint> take() && { return std::move(waypoints_); }

 private:
  Placement parent_;
  Placement rest_;
  Offset start_;
  Offset at_;
  std::vector<level::Waypoint> waypoints_;
};

/// `velocity` is in degrees a second, of one angle.
level::Motion spin(const Rules& rules, const Entity& entity, const Vec3& velocity, bool isOn) {
  OffsetPath path(rules, entity, {});
  path.goTo({.turn = glm::sign(velocity) * 360.0F}, 360 / glm::length(velocity));
  return {
      .action = "spin", .waypoints = std::move(path).take(), .loops = true, .startsItself = isOn};
}

level::Motion rotation(const Rules& rules, const StartInputs& inputs, const Entity& entity) {
  constexpr std::int32_t kStartsOn = 1;
  constexpr std::int32_t kTurnsBack = 2;
  float speed = rules.engine() == Engine::Source
                    ? std::abs(numberOr(entity, "maxspeed", 100))
                    : numberOr(entity, "speed", rules.engine() == Engine::Quake2 ? 100 : 0);
  bool isOn = entity.hasSpawnFlag(kStartsOn) ||
              inputs.find(entity, "Start StartForward StartBackward Toggle");
  if (entity.hasSpawnFlag(kTurnsBack) != inputs.find(entity, "StartBackward").has_value())
    speed = -speed;
  if (const float share = leadingFloat(inputs.find(entity, "SetSpeed").value_or("")); share != 0) {
    speed *= std::clamp(share, -1.0F, 1.0F);
    isOn = true;
  }
  return spin(rules, entity, rotatorAxisOf(entity) * speed, isOn);
}

/// GoldSrc's pendulum swings from where it was built to `distance`, always pulled to the middle.
level::Motion swing(const Rules& rules, const Entity& entity) {
  constexpr std::int32_t kStartsOn = 1;
  constexpr int kStepsInQuarter = 4;
  const float distance = std::clamp(entity.number("distance"), -720.0F, 720.0F);
  const float quarter = quarterPeriodOf(entity, distance);
  OffsetPath path(rules, entity, {});
  for (int step = 1; step <= 4 * kStepsInQuarter; ++step) {
    // In quarters of the period since it was at the near end, or until it is there again.
    const float phase = 2 - std::abs(static_cast<float>(step) / kStepsInQuarter - 2);
    const float share = phase < 1 ? phase * phase / 2 : 1 - (2 - phase) * (2 - phase) / 2;
    path.goTo({.turn = turningAxis(entity) * distance * share}, quarter / kStepsInQuarter);
  }
  return {.action = "swing",
          .waypoints = std::move(path).take(),
          .loops = true,
          .startsItself = entity.hasSpawnFlag(kStartsOn)};
}

level::Motion follow(const Rules& rules, const StartInputs& inputs, const Entity& entity,
                     const Stroke& stroke) {
  // Mappers make an endless spinner from a door that opens by more than this.
  constexpr float kTenTurns = 3600;
  const Vec3 turn = stroke.end.turn - stroke.start.turn;
  if (glm::length(DVec3(turn)) > kTenTurns)
    return spin(rules, entity, glm::sign(turn) * stroke.speed,
                inputs.find(entity, "Open Toggle").has_value());
  OffsetPath path(rules, entity, stroke.start);
  if (stroke.midway) {
    path.goAtSpeed(*stroke.midway, stroke.speed);
    path.goTo(*stroke.midway, 1);
  }
  path.goAtSpeed(stroke.end, stroke.speed);
  return {.action = stroke.action,
          .waypoints = std::move(path).take(),
          .returnsAfter = stroke.returnsAfter};
}

/// Drops the steps that take no time. False if none is left, or if a key of the map is absurd.
bool tidy(level::Motion& motion) {
  constexpr float kLongest = 1e6F;  // seconds
  constexpr float kFarthest = 1e9F;
  const auto isUsable = [](const level::Waypoint& each) {
    return each.time < kLongest && glm::length(each.placement.origin) < kFarthest &&
           isFinite(each.placement.angles);
  };
  std::vector<level::Waypoint>& all = motion.waypoints;
  if (!std::all_of(all.begin(), all.end(), isUsable)) return false;
  const auto isNoLater = [](const level::Waypoint& kept, const level::Waypoint& next) {
    return next.time <= kept.time;
  };
  all.erase(std::unique(all.begin(), all.end(), isNoLater), all.end());
  return all.size() >= 2;
}

}  // namespace

Vec3 rotatorAxisOf(const Entity& rotator) {
  constexpr std::int32_t kRolls = 4;
  constexpr std::int32_t kPitches = 8;
  return turningAxis(rotator, kRolls, kPitches);
}

float quarterPeriodOf(const Entity& pendulum, float arc) {
  return std::numbers::sqrt2_v<float> * std::abs(arc / numberOr(pendulum, "speed", 100));
}

std::vector<level::Motion> motionsOf(const Rules& rules, const StartInputs& inputs,
                                     const Entity& entity, const Box& modelBounds,
                                     const Budget& pathPoints) {
  std::vector<level::Motion> motions;
  if (const std::optional<Stroke> stroke = strokeOf(rules, entity, modelBounds)) {
    motions.push_back(follow(rules, inputs, entity, *stroke));
  } else if (entity.isA("func_rotating")) {
    motions.push_back(rotation(rules, inputs, entity));
  } else if (entity.isA("func_pendulum")) {
    motions.push_back(swing(rules, entity));
  } else {
    motions = journeysOf(rules, inputs, entity, pathPoints);
  }
  std::vector<level::Motion> usable;
  for (level::Motion& motion : motions) {
    if (tidy(motion)) usable.push_back(std::move(motion));
  }
  return usable;
}

}  // namespace bsp_to_glb::game
