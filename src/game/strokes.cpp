// The rules are those of doors.cpp, trains.cpp and props.cpp in the Source SDK; doors.cpp and
// plats.cpp in Half-Life's; doors.qc and plats.qc in Quake; and g_func.c in Quake II.
#include "bsp_to_glb/game/strokes.hpp"

#include <cmath>

#include "bsp_to_glb/game/quake_rules.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kStartsOpen = 1;
constexpr std::int32_t kReversed = 2;

/// The games cannot tell a key that is 0 from one that is absent.
float numberOr(const Entity& entity, std::string_view key, float fallback) {
  const float value = entity.number(key);
  return value != 0 ? value : fallback;
}

class StrokeReader {
 public:
  StrokeReader(const Rules& rules, const Entity& entity) : rules_(rules), entity_(entity) {}

  std::optional<Stroke> read() const {
    if (entity_.isAnyOf("func_door func_water")) return slidingDoor();
    if (entity_.isA("momentary_door") && engine_ == Engine::GoldSrc) return slidingDoor();
    if (entity_.isA("func_door_rotating")) return turningDoor();
    if (entity_.isA("func_plat")) return lift();
    if (isQuakeOrQuake2()) return std::nullopt;
    if (entity_.isA("prop_door_rotating")) return propDoor();
    if (entity_.isA("func_platrot")) return turningLift();
    if (entity_.isAnyOf("func_trackchange func_trackautochange")) return trackChange();
    return std::nullopt;
  }

 private:
  bool isQuakeOrQuake2() const { return engine_ == Engine::Quake || engine_ == Engine::Quake2; }
  bool isNamed() const { return !entity_.text("targetname").empty(); }
  bool startsOpen() const {
    return entity_.hasSpawnFlag(kStartsOpen) ||
           (engine_ == Engine::Source && entity_.integer("spawnpos") == 1);
  }

  /// Every engine grows a model's box by 1 on each side. Only Quake's compilers shrink it first.
  Vec3 paddedSize() const {
    return rules_.brushBounds(entity_).size() + (engine_ == Engine::Quake ? 0.0F : 2.0F);
  }

  /// Its own size along its direction, less the part that stays in view.
  Vec3 travel(float defaultLip) const {
    const Vec3 direction = engine_ == Engine::Source ? forwardOf(entity_.vector("movedir"))
                                                     : quakeDirectionOf(entity_, engine_);
    const Vec3 size = isQuakeOrQuake2() ? paddedSize() : rules_.brushBounds(entity_).size();
    const float along = engine_ == Engine::Quake ? std::abs(glm::dot(direction, size))
                                                 : glm::dot(glm::abs(direction), size);
    return direction * (along - numberOr(entity_, "lip", defaultLip));
  }

  /// The angle that spawnflags pick: roll, pitch or else yaw.
  Vec3 turningAxis() const {
    constexpr std::int32_t kRolls = 64;
    constexpr std::int32_t kPitches = 128;
    if (entity_.hasSpawnFlag(kRolls)) return {0, 0, 1};
    return entity_.hasSpawnFlag(kPitches) ? Vec3(1, 0, 0) : Vec3(0, 1, 0);
  }

  Stroke slidingDoor() const {
    const float defaultLip = isQuakeOrQuake2() && entity_.isA("func_door") ? 8 : 0;
    return {.shift = travel(defaultLip), .start = startsOpen() ? 1.0F : 0.0F};
  }

  Stroke turningDoor() const {
    const float distance = numberOr(entity_, "distance", engine_ == Engine::Quake2 ? 90 : 0);
    return {.turn = turningAxis() * (entity_.hasSpawnFlag(kReversed) ? -distance : distance),
            .start = startsOpen() ? 1.0F : 0.0F};
  }

  /// Its far end is the one that the game calls forward, and -1 is back.
  Stroke propDoor() const {
    constexpr std::int32_t kOpenBack = 2;
    constexpr std::int32_t kAjar = 3;
    const Vec3 forward(0, -std::abs(numberOr(entity_, "distance", 90)), 0);
    if (startsOpen()) return {.turn = forward, .start = 1};
    const std::int32_t position = entity_.integer("spawnpos");
    if (position == kAjar)
      return {.turn = entity_.vector("ajarangles") - rules_.builtPlacement(entity_).angles,
              .start = 1};
    return {.turn = forward, .start = position == kOpenBack ? -1.0F : 0.0F};
  }

  /// A lift is built at the top.
  Vec3 drop() const {
    constexpr float kLip = 8;
    const float lip = engine_ == Engine::Quake2 ? numberOr(entity_, "lip", kLip) : kLip;
    return {0, 0, -numberOr(entity_, "height", paddedSize().z - lip)};
  }

  Stroke lift() const { return {.shift = drop(), .start = isNamed() ? 0.0F : 1.0F}; }

  /// It starts either at the top and turned, or at the bottom and not turned.
  Stroke turnedOrDropped(bool startsLow, const Vec3& shift) const {
    if (startsLow) return {.shift = shift, .start = 1};
    return {.turn = turningAxis() * entity_.number("rotation"), .start = 1};
  }

  Stroke turningLift() const { return turnedOrDropped(!isNamed(), drop()); }

  Stroke trackChange() const {
    constexpr std::int32_t kStartsAtBottom = 8;
    constexpr std::int32_t kOnlyTurns = 16;
    return turnedOrDropped(entity_.hasSpawnFlag(kStartsAtBottom),
                           entity_.hasSpawnFlag(kOnlyTurns) ? Vec3(0) : drop());
  }

  const Rules& rules_;
  const Entity& entity_;
  Engine engine_ = rules_.engine();
};

}  // namespace

std::optional<Stroke> strokeOf(const Rules& rules, const Entity& entity) {
  return StrokeReader(rules, entity).read();
}

}  // namespace bsp_to_glb::game
