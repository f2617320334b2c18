#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

using keyvalues::Document;

std::string outline(const keyvalues::Node& block) {
  std::string text;
  for (const keyvalues::Node& node : block.children()) {
    text += node.key;
    if (!node.condition.empty()) text += "?" + std::string(node.condition);
    text += node.isBlock ? "{" + outline(node) + "}" : "=" + std::string(node.value) + ";";
  }
  return text;
}

std::string outline(std::string_view text) {
  return outline(Document(text).root());
}

}  // namespace

TEST_CASE("KeyValues keep their order, repeats and lines") {
  const Document document("\xEF\xBB\xBF// note\r\nroot\r\n{ \"a\" \"1\n2\" sub{b 2}A 3 }\x1A");

  CHECK(outline(document.root()) == "root{a=1\n2;sub{b=2;}A=3;}");
  CHECK(document.flaw().empty());
  const keyvalues::Node& root = *document.firstBlock();
  CHECK(root.line == 2);
  CHECK(root.block("SUB")->line == 4);
  CHECK(root.text("A") == "1\n2");
  CHECK_FALSE(root.text("b"));
}

TEST_CASE("KeyValues have no escapes, and no comments inside a token") {
  CHECK(outline(R"(a "dir\" b "//x" c d//e f "{")") == R"(a=dir\;b=//x;c=d//e;f={;)");
}

TEST_CASE("a KeyValues condition comes before or after its value, and a vector is none") {
  CHECK(outline("a 1 [$X] b [!$X && $Y] 2 c [$Z] { } d [1 2 3]") ==
        "a?$X=1;b?!$X && $Y=2;c?$Z{}d=[1 2 3];");
}

TEST_CASE("KeyValues conditions are evaluated for Windows") {
  for (const char* condition : {"", "$WIN32", "!$X360", "$OSX||$windows", "!$PS3 && $WIN32"}) {
    CHECK(keyvalues::holdsOnWindows(condition));
  }
  for (const char* condition : {"$X360", "!$WIN32", "$NEW", "$WIN32&&$POSIX", "$OSX || $LINUX"}) {
    CHECK_FALSE(keyvalues::holdsOnWindows(condition));
  }
}

TEST_CASE("KeyValues are read past a flaw, which is named with its line") {
  const auto [text, kept, flaw] = GENERATE(table<std::string, std::string, std::string>({
      {"\nm { a 1", "m{a=1;}", "line 2: this block is never closed"},
      {"m { a 1 }\n} b 2", "m{a=1;}b=2;", "line 2: this } closes nothing"},
      {"m { a 1\nb }", "m{a=1;}", "line 2: a key has no value"},
      {"\na \"1", "a=1;", "line 2: this quote is never closed"},
  }));

  CHECK(outline(text) == kept);
  CHECK(Document(text).flaw() == flaw);
}

TEST_CASE("KeyValues over a limit, or in UTF-16, are refused") {
  CHECK_NOTHROW(Document("a { b { c 1 } }", {.nodes = 3, .depth = 2}));
  CHECK_THROWS_WITH(Document("a { b { c 1 } }", {.nodes = 2}), mentions("more than 2 keys"));
  CHECK_THROWS_WITH(Document("a { b { c 1 } }", {.depth = 1}), mentions("more than 1 deep"));
  CHECK_THROWS_WITH(Document("\xFF\xFEm"), mentions("UTF-16"));
}

}  // namespace bsp_to_glb::test
