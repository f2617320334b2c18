#include "bsp_to_glb/game/entity_index.hpp"

#include "support/catch.hpp"
#include "support/opened_map.hpp"

namespace bsp_to_glb::test {
namespace {

MapBuilder withTargets(const std::vector<MapEntity>& entities) {
  MapBuilder map;
  for (const MapEntity& keys : entities) map.addEntity("info_target", keys);
  return map;
}

}  // namespace

TEST_CASE("only Source finds entities in any letter case, and by a prefix") {
  const OpenedMap map(withTargets(
      {{{"targetname", "Door1"}}, {{"targetname", "door2"}}, {{"targetname", "door1"}}, {}}));
  const game::EntityIndex source(map.input->entities(), game::Engine::Source);
  const game::EntityIndex quake(map.input->entities(), game::Engine::Quake);

  CHECK(source.named("DOOR1").size() == 2);
  CHECK(source.indexOf(*source.firstNamed("door1")) == 1);
  CHECK(source.matching("door*").size() == 3);
  CHECK(source.named("").empty());
  CHECK(quake.named("door1").size() == 1);
  CHECK(quake.matching("door*").empty());
}

TEST_CASE("a parent may name an attachment, and a loop of parents is cut") {
  const OpenedMap map(withTargets({{{"targetname", "a"}, {"parentname", "b"}},
                                   {{"targetname", "b"}, {"parentname", "a"}},
                                   {{"targetname", "c"}, {"parentname", "A,hand"}}}));
  const game::EntityIndex index(map.input->entities(), game::Engine::Source);
  const auto parentOf = [&](std::string_view name) {
    return index.parentOf(*index.firstNamed(name));
  };

  CHECK(parentOf("c").entity == index.firstNamed("a"));
  CHECK(parentOf("c").attachment == "hand");
  CHECK(parentOf("a").entity == nullptr);
  CHECK(parentOf("b").entity == index.firstNamed("a"));
}

TEST_CASE("an entity's outputs are its sound connections") {
  const OpenedMap map(withTargets(
      {{{"targetname", "a"}, {"OnUser1", "b,Open,,2,-1"}, {"OnUser2", "b,Open,,soon,-1"}}}));
  const auto outputs = game::EntityIndex::outputsOf(*map.input->entities().find("info_target"));

  REQUIRE(outputs.size() == 1);
  CHECK(outputs[0].name == "OnUser1");
  CHECK(outputs[0].connection.delay == 2);
}

}  // namespace bsp_to_glb::test
