#include <algorithm>

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/formats/qsmat/qsmat.hpp"
#include "bsp_to_glb/formats/quake/archives.hpp"
#include "bsp_to_glb/formats/quake/lightmaps.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {

TEST_CASE("the lightmaps of a real Quake map lie end to end") {
  SKIP_WITHOUT_CORPUS();
  std::size_t compared = 0;
  for (const Path& path : corpusFiles("quake", ".bsp")) {
    INFO(path);
    const quake::Bsp bsp = quake::readBsp(disk().read(path));
    const quake::Lightmaps lightmaps(bsp, std::nullopt);
    std::vector<std::pair<std::size_t, std::size_t>> spans;
    std::vector<Vec3> corners;
    for (std::size_t face = 0; face < bsp.faces.size(); ++face) {
      bsp.readCorners(bsp.faces[face], corners);
      if (const auto found = lightmaps.find(face, corners)) {
        spans.emplace_back(found->firstSample,
                           found->firstSample + found->styleCount * found->size.x * found->size.y);
      }
    }
    std::sort(spans.begin(), spans.end());
    // Compilers pad each face to four samples. Where sizes are stored, they leave wider gaps.
    const bool sizesAreStored = !bsp.extension("DECOUPLED_LM").empty();
    std::size_t misfits = 0;
    for (std::size_t i = 1; i < spans.size(); ++i, ++compared) {
      const std::size_t end = spans[i - 1].second;
      if (spans[i].first < end || (!sizesAreStored && spans[i].first >= end + 4)) ++misfits;
    }
    CHECK(misfits == 0);
  }
  CHECK(compared > 0);
}

TEST_CASE("every prefix of a Quake archive or texture is refused") {
  SKIP_WITHOUT_CORPUS();
  const Blob wad = disk().read(corpus() / "quake/ericw-tools/deprecated/fence.wad");
  CHECK(quake::Wad(wad).find("{TRIGGER").value().size == glm::uvec2(64));
  CHECK(refusedPrefixes(wad.bytes(), [](const Blob& cut) { quake::Wad{cut}; }) == wad.size());

  const Blob pak = disk().read(corpus() / "quake/vgio/quake/tests/test_data/test.pak");
  CHECK_FALSE(quake::Pak(pak).entries().empty());
  CHECK_THROWS_WITH(quake::Pak(pak.share(pak.bytes().first(pak.size() - 1))), mentions("PAK"));

  const Blob wal =
      disk().read(corpus() / "quake/ericw-tools/q2_wal_metadata/textures/e1u1/test.wal");
  const auto readWal = [](const Blob& cut) { quake::readWal(cut.bytes()); };
  CHECK(refusedPrefixes(wal.bytes(), readWal) == 100 + 64 * 64);  // only the first mip is read
}

TEST_CASE("QSMAT entries may leave everything out") {
  const auto materials = qsmat::parse(
      R"({"version": 1, "materials": {"b": {"width": 32, "flags": ["MF_SKY", "X"]}, "a": {}}})");
  REQUIRE(materials.size() == 2);
  CHECK((materials[0].diffuse.empty() && !materials[0].width && !materials[0].sky));
  CHECK((materials[1].width == 32 && !materials[1].height && materials[1].sky));
  CHECK(materials[1].unknownFlags == std::vector<std::string>{"X"});
}

TEST_CASE("a QSMAT file of the wrong shape is refused with the cause") {
  CHECK_THROWS_WITH(qsmat::parse("[]"), mentions("materials"));
  CHECK_THROWS_WITH(qsmat::parse(R"({"version": 2, "materials": {}})"), mentions("version"));
  CHECK_THROWS_WITH(qsmat::parse(R"({"materials": {"a": 1}})"), mentions("a: it must be"));
  CHECK_THROWS_WITH(qsmat::parse(R"({"materials": {"a": {"normal": 1}}})"), mentions("normal"));
  CHECK_THROWS_WITH(qsmat::parse(R"({"materials": {"a": {"width": -1}}})"), mentions("width"));
}

}  // namespace bsp_to_glb::test
