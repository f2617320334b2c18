#include "bsp_to_glb/importers/quake/quake_input.hpp"

#include "bsp_to_glb/assets/map_location.hpp"

namespace bsp_to_glb::importers {

const assets::QuakeFiles& QuakeInput::files() const {
  return *files_.get([&] {
    return std::make_unique<assets::QuakeFiles>(context().path, context().mounts,
                                                context().warnings, context().nearbyFiles);
  });
}

game::Engine QuakeInput::engine() const {
  if (family() == quake::Family::GoldSrc) return game::Engine::GoldSrc;
  return family() == quake::Family::Quake2 ? game::Engine::Quake2 : game::Engine::Quake;
}

}  // namespace bsp_to_glb::importers
