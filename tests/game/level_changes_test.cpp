#include "bsp_to_glb/game/level_changes.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::test {

TEST_CASE("Quake II's name of the next map is freed of its film, its unit's star and its start") {
  const std::string written =
      GENERATE(as<std::string>(), "base2", "*base2", "base2$base1", "eou1_.cin+*base2$start");
  CHECK(std::string(game::quake2MapNameOf(written)) == "base2");
}

}  // namespace bsp_to_glb::test
