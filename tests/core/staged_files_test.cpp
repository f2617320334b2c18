#include "bsp_to_glb/core/staged_files.hpp"

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using Names = std::vector<std::string>;

void stage(StagedFiles& files, const Path& path, std::string_view text = "new") {
  files.write(path, asBytes(text));
}

}  // namespace

TEST_CASE("staged files replace the old ones only when committed") {
  const TempFolder folder;
  const Path old = folder.write("map.glb", "earlier");
  StagedFiles files;
  stage(files, old);
  files.writeJson(folder / "a/b.json", [](JsonWriter& json) { json.value(1); });
  CHECK(disk().read(old).text() == "earlier");

  const std::vector<OutputSink::Written> written = files.commit();

  CHECK(folder.list() == Names{"a", "a/b.json", "map.glb"});
  CHECK(disk().read(old).text() == "new");
  CHECK(disk().read(folder / "a/b.json").text() == "1\n");
  REQUIRE(written.size() == 2);
  CHECK(written[1].size == 3);
}

TEST_CASE("a run that fails leaves the folder as it was") {
  const TempFolder folder;
  const Path old = folder.write("map.glb", "earlier");
  const auto run = [&] {
    StagedFiles files;
    stage(files, old);
    files.writeJson(folder / "a/b/c.json", [](JsonWriter&) { fail("bad lump"); });
  };

  CHECK_THROWS_WITH(run(), "bad lump");

  CHECK(folder.list() == Names{"map.glb"});
  CHECK(disk().read(old).text() == "earlier");
}

TEST_CASE("two runs may stage files in one folder at once") {
  const TempFolder folder;
  StagedFiles first;
  StagedFiles second;

  stage(first, folder / "first.glb", "1");
  stage(second, folder / "second.glb", "2");
  first.commit();
  second.commit();

  CHECK(disk().read(folder / "first.glb").text() == "1");
  CHECK(disk().read(folder / "second.glb").text() == "2");
}

TEST_CASE("outputs that get in each other's way are refused before any is in place") {
  const TempFolder folder;
  StagedFiles files;
  stage(files, folder / "a.glb");
  stage(files, folder / "b");

  CHECK_THROWS_WITH(stage(files, folder / "./a.glb"), mentions("two outputs"));
  stage(files, folder / "b/c.png");
  CHECK_THROWS_WITH(files.commit(), mentions("cannot write"));
  CHECK_FALSE(exists(folder / "a.glb"));
}

TEST_CASE("an output that is a link is written through it") {
  const TempFolder folder;
  const Path target = folder.write("target.glb", "earlier");
  create_symlink(target, folder / "link.glb");
  StagedFiles files;

  stage(files, folder / "link.glb");
  files.commit();

  CHECK(is_symlink(folder / "link.glb"));
  CHECK(disk().read(target).text() == "new");
}

TEST_CASE("a cancelled run writes nothing more") {
  const TempFolder folder;
  StagedFiles files;
  stage(files, folder / "a.glb");

  files.discard();

  CHECK_THROWS_AS(stage(files, folder / "b.glb"), Error);
  CHECK_THROWS_AS(files.commit(), Error);
  CHECK(folder.list().empty());
}

}  // namespace bsp_to_glb::test
