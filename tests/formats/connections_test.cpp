#include "bsp_to_glb/formats/entities/connections.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::test {

TEST_CASE("a connection keeps its text and trims its numbers") {
  const Connection found = parseConnection({"OnTrigger", " door,Open,, +1.5 , -1"}).value();

  CHECK(found.error.empty());
  CHECK(found.target == " door");
  CHECK(found.input == "Open");
  CHECK(found.parameter.empty());
  CHECK(found.delay == 1.5F);
  CHECK(found.maxFires == -1);
}

TEST_CASE("a connection that is split at ESC may hold commas") {
  const auto found = parseConnection({"anyKey", "hud\033Say\033a, b\0330\0331"});

  CHECK(found.value().parameter == "a, b");
}

TEST_CASE("a pair with a plain key is a connection only if it has the shape of one") {
  CHECK(parseConnection({"PlayerOn", "a,b,c,0,-1"}).value().input == "b");
  CHECK_FALSE(parseConnection({"message", "one,two,three,four,five"}));
  CHECK_FALSE(parseConnection({"ontrigger", "a,b"}));
}

TEST_CASE("a malformed connection reports its first fault") {
  const auto [key, value, error] = GENERATE(table<std::string, std::string, std::string>({
      {"OuterMaxDist", "600", "fieldCount"},
      {"OnUse", "a,b,c,d,0,-1", "fieldCount"},
      {"OnUse", ",,,x,x", "emptyTarget"},
      {"OnUse", "a,,,x,x", "emptyInput"},
      {"OnUse", "a,b,,1s,x", "invalidDelay"},
      {"plain", "a,b,,inf,1", "invalidDelay"},
      {"OnUse", "a,b,,0,1.0", "invalidMaxFires"},
  }));
  CAPTURE(value);

  CHECK(parseConnection({key, value}).value().error == error);
}

}  // namespace bsp_to_glb::test
