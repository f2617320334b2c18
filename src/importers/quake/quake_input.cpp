#include "bsp_to_glb/importers/quake/quake_input.hpp"

#include "bsp_to_glb/assets/map_location.hpp"

namespace bsp_to_glb::importers {

const assets::QuakeFiles& QuakeInput::files() const {
  return *files_.get([&] {
    // A map in pak0.pak sees what a loose one beside that file would.
    const auto member = assets::asArchiveMember(context().mounts.files(), context().path);
    const Path place =
        member ? member->archive.parent_path() / Path(member->name).filename() : context().path;
    return std::make_unique<assets::QuakeFiles>(place, context().mounts, context().warnings);
  });
}

game::Engine QuakeInput::engine() const {
  if (family() == quake::Family::GoldSrc) return game::Engine::GoldSrc;
  return family() == quake::Family::Quake2 ? game::Engine::Quake2 : game::Engine::Quake;
}

}  // namespace bsp_to_glb::importers
