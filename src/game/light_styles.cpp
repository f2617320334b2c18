#include "bsp_to_glb/game/light_styles.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::game {
namespace {

constexpr std::int32_t kStartsDark = 1;

}  // namespace

bool startsDark(const Entity& light) {
  return !light.text("targetname").empty() && light.hasSpawnFlag(kStartsDark);
}

LightStyles::LightStyles(const EntityList& entities) {
  constexpr std::size_t kFirstSwitch = 32;
  for (const Entity& entity : entities) {
    if (!startsWithNoCase(entity.classname(), "light")) continue;
    const std::size_t style = entity.integer("style");
    if (style >= kFirstSwitch && style < off_.size())
      off_[style] = entity.hasSpawnFlag(kStartsDark);
  }
}

}  // namespace bsp_to_glb::game
