#include "bsp_to_glb/game/strokes.hpp"

#include <algorithm>
#include <cmath>

#include "bsp_to_glb/game/entity_keys.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"

// The rules are those of doors.cpp, buttons.cpp, func_movelinear.cpp, trains.cpp and props.cpp in
// the Source SDK; doors.cpp, buttons.cpp and plats.cpp in Half-Life's; doors.qc, buttons.qc and
// plats.qc in Quake; and g_func.c in Quake II.

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kStartsOpen = 1;
constexpr std::int32_t kReversed = 2;
constexpr std::int32_t kStaysUntilUsedAgain = 32;

class StrokeReader {
 public:
  StrokeReader(const Rules& rules, const Entity& entity) : rules_(rules), entity_(entity) {}

  std::optional<Stroke> read(const Box& modelBounds) const {
    if (entity_.isAnyOf("func_door func_water")) return slidingDoor();
    if (entity_.isA("momentary_door") && engine_ == Engine::GoldSrc) return slidingDoor();
    if (entity_.isA("func_door_rotating")) return turningDoor();
    if (entity_.isA("func_button")) return slidingButton();
    if (entity_.isA("func_plat")) return lift();
    if (isQuakeOrQuake2())
      return entity_.isA("func_door_secret") ? std::optional(secretDoor()) : std::nullopt;
    if (entity_.isA("prop_door_rotating")) return propDoor(modelBounds);
    if (entity_.isA("func_rot_button")) return button(turn(0));
    if (entity_.isA("momentary_rot_button")) return positioned("turn", turn(0));
    if (entity_.isAnyOf("func_movelinear func_water_analog momentary_door")) return linearMover();
    if (entity_.isA("func_platrot")) return turningLift(!isNamed(), drop());
    if (entity_.isAnyOf("func_trackchange func_trackautochange")) return trackChange();
    return std::nullopt;
  }

 private:
  bool isQuakeOrQuake2() const { return engine_ == Engine::Quake || engine_ == Engine::Quake2; }
  bool isNamed() const { return !entity_.text("targetname").empty(); }
  float speedOr(float fallback) const { return std::abs(numberOr(entity_, "speed", fallback)); }

  bool startsOpen() const {
    return entity_.hasSpawnFlag(kStartsOpen) ||
           (engine_ == Engine::Source && entity_.integer("spawnpos") == 1);
  }

  std::optional<float> waitOr(float fallback) const {
    const float wait = numberOr(entity_, "wait", fallback);
    if (wait < 0 || entity_.hasSpawnFlag(kStaysUntilUsedAgain)) return std::nullopt;
    return wait;
  }

  /// Every engine grows a model's box by 1 on each side. Only Quake's compilers shrink it first.
  Vec3 paddedSize() const {
    return rules_.brushBounds(entity_).size() + (engine_ == Engine::Quake ? 0.0F : 2.0F);
  }

  Vec3 direction() const {
    return engine_ == Engine::Source ? forwardOf(entity_.vector("movedir"))
                                     : quakeDirectionOf(entity_, engine_);
  }

  /// Its own size along its direction, less the part that stays in view.
  Offset travel(float defaultLip) const {
    const Vec3 size = isQuakeOrQuake2() ? paddedSize() : rules_.brushBounds(entity_).size();
    const float along = engine_ == Engine::Quake ? std::abs(glm::dot(direction(), size))
                                                 : glm::dot(glm::abs(direction()), size);
    return {.shift = direction() * (along - numberOr(entity_, "lip", defaultLip))};
  }

  Offset turn(float defaultDistance) const {
    const float distance = numberOr(entity_, "distance", defaultDistance);
    return {.turn =
                turningAxis(entity_) * (entity_.hasSpawnFlag(kReversed) ? -distance : distance)};
  }

  Stroke door(const Offset& open, float defaultSpeed) const {
    const float speed = speedOr(defaultSpeed);
    const std::optional<float> wait = waitOr(isQuakeOrQuake2() ? 3 : 0);
    if (!startsOpen()) return {.action = "open", .end = open, .speed = speed, .returnsAfter = wait};
    // The older engines swap the two ends, and so return to the open one.
    return {.action = "close",
            .start = open,
            .speed = speed,
            .returnsAfter = engine_ == Engine::Source ? std::nullopt : wait};
  }

  Stroke slidingDoor() const {
    const bool isQuake2Water = engine_ == Engine::Quake2 && entity_.isA("func_water");
    return door(travel(isQuakeOrQuake2() && !isQuake2Water ? 8 : 0), isQuake2Water ? 25 : 100);
  }

  Stroke turningDoor() const { return door(turn(engine_ == Engine::Quake2 ? 90 : 0), 100); }

  Stroke secretDoor() const {
    constexpr std::int32_t kFirstLeft = 2;
    constexpr std::int32_t kFirstDown = 4;
    const auto [forward, left, up] =
        Transform::fromAngles({}, quakeAnglesOf(entity_, engine_)).axes;
    const auto across = [&](const Vec3& way, std::string_view key) {
      return way * numberOr(entity_, key, std::abs(glm::dot(way, paddedSize())));
    };
    const Vec3 side = entity_.hasSpawnFlag(kFirstLeft) ? left : -left;
    const Vec3 aside = across(entity_.hasSpawnFlag(kFirstDown) ? -up : side, "t_width");
    return {.action = "open",
            .end = {.shift = aside + across(forward, "t_length")},
            .speed = 50,
            .midway = Offset{.shift = aside}};
  }

  /// Whether the corner that is furthest from the hinge lies to the door's right.
  bool hasHingeOnLeft(const Box& modelBounds) const {
    if (modelBounds.empty()) return false;
    const Transform turned = Transform::fromAngles({}, rules_.placement(entity_).angles);
    const Box box = turned.bounds(modelBounds);
    const Vec2 corner = glm::length(Vec2(box.min)) > glm::length(Vec2(box.max)) ? box.min : box.max;
    return glm::dot(corner, Vec2(turned.axes[1])) < 0;
  }

  Stroke propDoor(const Box& modelBounds) const {
    constexpr std::int32_t kBack = 2;
    constexpr std::int32_t kAjar = 3;
    const Offset forward{.turn = {0, -std::abs(numberOr(entity_, "distance", 90)), 0}};
    const std::int32_t position = entity_.integer("spawnpos");
    Stroke stroke{.action = "close", .speed = speedOr(100)};
    if (startsOpen() || position == kBack) {
      stroke.start = startsOpen() ? forward : forward * -1;
      return stroke;
    }
    if (position == kAjar)
      stroke.start.turn = entity_.vector("ajarangles") - rules_.builtPlacement(entity_).angles;
    stroke.action = "open";
    stroke.end = (entity_.integer("opendir") == kBack) != hasHingeOnLeft(modelBounds) ? forward * -1
                                                                                      : forward;
    if (entity_.number("returndelay") >= 0)
      stroke.returnsAfter = entity_.number("returndelay") + 0.1F;
    return stroke;
  }

  Stroke button(const Offset& pressed) const {
    return {.action = "press",
            .end = pressed,
            .speed = speedOr(40),
            .returnsAfter = waitOr(engine_ == Engine::Quake2 ? 3 : 1)};
  }

  Stroke slidingButton() const {
    constexpr std::int32_t kStaysPut = 1;
    const Offset pressed = travel(4);
    const bool stays = entity_.hasSpawnFlag(kStaysPut) || glm::length(pressed.shift) < 1;
    return button(stays && !isQuakeOrQuake2() ? Offset() : pressed);
  }

  /// For a mover that is built part of the way along, and goes where it is told.
  Stroke positioned(std::string_view action, const Offset& whole) const {
    const float built = engine_ == Engine::Source ? entity_.number("startposition") : 0;
    if (built >= 1) return {.action = "close", .end = whole * -built, .speed = speedOr(100)};
    return {.action = action, .end = whole * (1 - built), .speed = speedOr(100)};
  }

  Stroke linearMover() const {
    const float distance = entity_.number("movedistance");
    return positioned("open", distance > 0 ? Offset{.shift = direction() * distance} : travel(0));
  }

  /// A lift is built at the top.
  Vec3 drop() const {
    constexpr float kLip = 8;
    const float lip = engine_ == Engine::Quake2 ? numberOr(entity_, "lip", kLip) : kLip;
    return {0, 0, -numberOr(entity_, "height", paddedSize().z - lip)};
  }

  Stroke liftBetween(const Offset& bottom, const Offset& top, bool startsLow) const {
    const float speed = speedOr(engine_ == Engine::Quake2 ? 200 : 150);
    if (!startsLow) return {.action = "lower", .start = top, .end = bottom, .speed = speed};
    return {.action = "raise", .start = bottom, .end = top, .speed = speed};
  }

  Stroke lift() const {
    constexpr std::int32_t kToggles = 1;
    Stroke stroke = liftBetween({.shift = drop()}, {}, !isNamed());
    if (!isNamed() && (isQuakeOrQuake2() || !entity_.hasSpawnFlag(kToggles)))
      stroke.returnsAfter = 3;
    return stroke;
  }

  /// It is turned at the top, and not at the bottom.
  Stroke turningLift(bool startsLow, const Vec3& shift) const {
    return liftBetween({.shift = shift},
                       {.turn = turningAxis(entity_) * entity_.number("rotation")}, startsLow);
  }

  Stroke trackChange() const {
    constexpr std::int32_t kStartsAtBottom = 8;
    constexpr std::int32_t kOnlyTurns = 16;
    return turningLift(entity_.hasSpawnFlag(kStartsAtBottom),
                       entity_.hasSpawnFlag(kOnlyTurns) ? Vec3(0) : drop());
  }

  const Rules& rules_;
  const Entity& entity_;
  Engine engine_ = rules_.engine();
};

}  // namespace

Vec3 turningAxis(const Entity& entity, std::int32_t rollFlag, std::int32_t pitchFlag) {
  if (entity.hasSpawnFlag(rollFlag)) return {0, 0, 1};
  return entity.hasSpawnFlag(pitchFlag) ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
}

std::optional<Stroke> strokeOf(const Rules& rules, const Entity& entity, const Box& modelBounds) {
  if (!entity.isAnyOf("func_* momentary_* prop_door_rotating")) return std::nullopt;
  return StrokeReader(rules, entity).read(modelBounds);
}

}  // namespace bsp_to_glb::game
