#include "bsp_to_glb/formats/bsp/map.hpp"
#include "builders/map_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using namespace std::string_literals;

EntityList parse(std::string_view text) {
  return parseEntityLump(Blob(Bytes(text.begin(), text.end())));
}

}  // namespace

TEST_CASE("the layout of entity text does not matter") {
  const std::string text = GENERATE(
      "{\n\"classname\" \"light\"\n\"style\" \"1\"\n}\n\0"s,
      "{\r\n\t\"classname\"\t\"light\"\r\n\r\n\"style\" \"1\"\r\n}\r\n"s,
      R"({"classname""light""style""1"})"s,
      "\xEF\xBB\xBF// edited by hand\n{ \"ClassName\" \"light\" // \"a\" }\n\"STYLE\" \"1\" }\0\0\0"s);
  CAPTURE(text);

  const EntityList entities = parse(text);

  REQUIRE(entities.size() == 1);
  CHECK(entities[0].pairs.size() == 2);
  CHECK(entities[0].isA("LIGHT"));
  CHECK(entities[0].integer("style") == 1);
}

TEST_CASE("an entity's value is kept byte for byte") {
  const std::string value =
      GENERATE(as<std::string>(), "", "{ }", "http://a//b", "caf\xE9", "two\nlines", "a\\new\\");

  CHECK(parse("{\"message\" \"" + value + "\"}")[0].first("message") == value);
}

TEST_CASE("repeated keys stay in order") {
  const EntityList entities = parse(R"({ "skin" "1" "Skin" "2" } { })");

  CHECK(entities[0].first("skin") == "1");
  CHECK(entities[0].text("skin") == "2");
  CHECK(entities[1].pairs.empty());
}

TEST_CASE("only Strata's entity lump version 1 has escapes") {
  const auto [version, lumpVersion, expected] = GENERATE(table<int, int, std::string>({
      {25, 1, "a\nb\\c\\d"},
      {25, 0, R"(a\nb\\c\d)"},
      {21, 1, R"(a\nb\\c\d)"},
  }));
  MapBuilder map;
  map.addEntity("game_text", {{"message", R"(a\nb\\c\d)"}});
  MapFile file = map.file({.version = version});
  file.lumps[lumps::kEntities].version = lumpVersion;
  Warnings warnings;

  CHECK(bsp::Map(Blob(file.bytes()), warnings).entities()[1].text("message") == expected);
}

TEST_CASE("broken entity text is refused with its line") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"{\n}\n\"a\" \"b\"", "line 3: expected '{'"},
      {"{\n\"a\"\n}", "line 3: a key has no quoted value"},
      {"{\n\"a\" \"b", "line 2: a string has no closing quote"},
      {"{\n\"a\" \"b\"", "line 2: the last entity has no closing '}'"},
      {"{\n{", "line 2: expected a quoted key"},
  }));

  CHECK_THROWS_WITH(parse(text), mentions(cause));
}

TEST_CASE("every prefix of an entity but the empty one is refused") {
  const std::string_view text = R"({ "key" "a\"b" })";
  const auto decode = [](const Blob& part) { parseEntityLump(part, Backslashes::Escapes); };

  CHECK(refusedPrefixes(asBytes(text), decode) == text.size() - 1);
}

TEST_CASE("a brush model is placed by the entity that names it") {
  MapBuilder source;
  source.addEntity("info_target");
  source.beginModel("func_door", {{"origin", "1 2 3"}, {"angles", "0 90"}});
  source.beginModel("func_brush");
  source.entities.pop_back();
  Warnings warnings;

  const bsp::Map map(Blob(source.bytes()), warnings);

  const std::vector<bsp::PlacedModel>& models = map.placedModels();
  REQUIRE(models.size() == 3);
  CHECK(models[0].classname == "worldspawn");
  CHECK(models[1].entityIndex == 2U);
  CHECK(models[1].origin == Vec3(1, 2, 3));
  CHECK(models[1].angles == Vec3(0));  // not three numbers
  CHECK(models[2].classname == "brush_model");
}

TEST_CASE("some brush entities start hidden") {
  const auto [classname, key, value, shown] =
      GENERATE(table<std::string, std::string, std::string, bool>({
          {"Trigger_Once", "spawnflags", "1", false},
          {"func_occluder", "StartActive", "1", false},
          {"func_brush", "StartDisabled", "1", false},
          {"func_brush", "StartDisabled", "0", true},
          {"func_wall_toggle", "spawnflags", "1", false},
          {"func_door", "spawnflags", "1", true},
          {"func_door", "rendermode", "10", false},
      }));
  MapBuilder map;
  map.beginModel(classname, {{key, value}});
  Warnings warnings;

  const bsp::Map read(Blob(map.bytes()), warnings);

  CHECK(read.placedModels()[1].initiallyRendered == shown);
}

}  // namespace bsp_to_glb::test
