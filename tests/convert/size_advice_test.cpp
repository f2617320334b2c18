#include "bsp_to_glb/convert/size_advice.hpp"

#include "support/catch.hpp"

namespace bsp_to_glb::convert {
namespace {

std::vector<WarningGroup> notesOnSize(const Path& out, const OutputSink::Written& file) {
  const Request request{.outputs = {{output::flag::kOut, out}},
                        .settings = defaultsOf(Preset::Scene)};
  Warnings warnings;
  noteLargeGlb(request, importers::InputKind::SourceBsp, {file}, warnings);
  CHECK(warnings.groups().empty());
  return warnings.notes();
}

TEST_CASE("only a GLB over 100 MB earns a note on its size") {
  CHECK(notesOnSize("a.glb", {"a.glb", 100'000'000}).empty());
  CHECK(notesOnSize("a.glb", {"a.entities.json", 100'000'001}).empty());
  CHECK(notesOnSize("a.obj", {"a.obj", 100'000'001}).empty());
  const std::vector<WarningGroup> notes = notesOnSize("a.glb", {"a.glb", 100'000'001});
  REQUIRE(notes.size() == 1);
  CHECK(notes[0].kind.code == "largeGlb");
  CHECK(notes[0].items.at(0).starts_with("try --preset web, or any of --texture-format webp"));
}

TEST_CASE("advice on size leaves out the flags that are in effect") {
  CHECK(adviceOnSize(defaultsOf(Preset::Web), false) ==
        "try any of --max-texture-size 512, a lower --texture-budget, --no-props, --prop-lod 1");
}

}  // namespace
}  // namespace bsp_to_glb::convert
