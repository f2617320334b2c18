#include "bsp_to_glb/formats/gma/gma.hpp"
#include "bsp_to_glb/formats/vpk/vpk.hpp"
#include "bsp_to_glb/formats/zip/zip.hpp"
#include "builders/gma_builder.hpp"
#include "builders/vpk_builder.hpp"
#include "builders/zip_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

/// `file` with the byte `offset` past the last `marker` set to `value`.
Blob changed(Bytes file, std::string_view marker, std::size_t offset, std::uint8_t value) {
  file.at(asText(file).rfind(marker) + offset) = value;
  return Blob(std::move(file));
}

template <class Archive>
std::string firstContent(const Blob& file) {
  const Archive archive(file);
  return std::string(archive.read(archive.entries().at(0)).text());
}

Blob noParts(std::uint16_t) {
  FAIL("no part should be needed");
  return {};
}

}  // namespace

TEST_CASE("ZIP entries unpack from every method") {
  const ZipMethod method = GENERATE(ZipMethod::Stored, ZipMethod::Deflate, ZipMethod::Lzma);
  const std::string content = GENERATE(std::string(), std::string(5000, 'x'));
  const Blob file(ZipBuilder().add("A\\b.txt", content, method).add("dir/", "").bytes("XZP1 0"));

  const zip::Archive archive(file);

  CHECK(archive.damage().empty());
  REQUIRE(archive.entries().size() == 2);
  CHECK(archive.entries()[0].name == "A\\b.txt");
  CHECK(archive.entries()[1].isFolder());
  CHECK(firstContent<zip::Archive>(file) == content);
}

TEST_CASE("a ZIP entry that cannot be read says why") {
  const Bytes file = ZipBuilder().add("a", "content").bytes();
  const auto read = firstContent<zip::Archive>;

  CHECK_THROWS_WITH(read(changed(file, "content", 0, 'C')), mentions("CRC"));
  CHECK_THROWS_WITH(read(changed(file, "PK\1\2", 8, 1)), mentions("encrypted"));
  CHECK_THROWS_WITH(read(changed(file, "PK\1\2", 10, 12)), mentions("method 12"));
  CHECK_THROWS_WITH(read(changed(file, "PK\1\2", 27, 0x10)), mentions("over the limit"));
}

TEST_CASE("a ZIP that is cut short keeps its whole entries") {
  const Bytes file = ZipBuilder().add("a", "first").add("b", "second").bytes();
  const std::size_t firstEnd = asText(file).find("first") + 5;
  const std::size_t secondEnd = asText(file).find("second") + 6;

  refusedPrefixes(file, [&](const Blob& prefix) {
    const zip::Archive archive(prefix);
    CHECK(archive.damage().empty() == prefix.empty());
    CHECK(archive.entries().size() ==
          (prefix.size() >= firstEnd ? 1U : 0U) + (prefix.size() >= secondEnd ? 1U : 0U));
  });
  CHECK(firstContent<zip::Archive>(changed(file, "PK\5\6", 0, 0)) == "first");
}

TEST_CASE("VPK content is its preload bytes and then its range") {
  VpkBuilder builder;
  builder.add("Materials/Brick/Wall.vmt", "own data").add("readme", "preload", {.preloadSize = 7});
  builder.add("a/b.c.txt", "in two places", {.part = 3, .preloadSize = 4});
  const vpk::Directory directory(Blob(builder.bytes(GENERATE(0U, 1U, 2U))));
  const auto loadPart = [&](std::uint16_t number) { return Blob(builder.part(number), nullptr); };
  const auto entry = [&](std::string_view path) { return directory.find(path).value(); };

  CHECK(directory.size() == 3);
  CHECK(directory.read(entry("materials/brick/wall.vmt"), noParts).text() == "own data");
  CHECK(directory.read(entry("readme"), noParts).text() == "preload");
  CHECK(directory.read(entry("a/b.c.txt"), loadPart).text() == "in two places");
  CHECK_FALSE(directory.find("materials/brick/wall.vtf"));
}

TEST_CASE("of two VPK entries with one name, the first is found") {
  const vpk::Directory directory(Blob(VpkBuilder().add("A.x", "1").add("a.x", "2").bytes()));

  CHECK(directory.read(directory.find("a.x").value(), noParts).text() == "1");
}

TEST_CASE("a damaged or foreign VPK is refused") {
  const Bytes file = VpkBuilder().add("a/b.txt", "content").bytes(GENERATE(0U, 2U));
  const auto read = [](const Blob& bytes) { vpk::Directory(bytes).read(0, noParts); };

  CHECK(refusedPrefixes(file, read) == file.size());
  CHECK_THROWS_WITH(read(changed(file, "content", 0, 'C')), mentions("CRC"));
  CHECK_THROWS_WITH(read(Blob(VpkBuilder().bytes(0x30002))), mentions("version 0x30002"));
}

TEST_CASE("a GMA is read plain or compressed, and refused when damaged") {
  const GmaBuilder builder = GmaBuilder().add("a.txt", "first").add("maps/b.bsp", "second");
  const Bytes file = builder.bytes();
  const auto readLast = [](const Blob& bytes) {
    const gma::Archive archive(bytes);
    return std::string(archive.read(archive.entries().back()).text());
  };

  CHECK(readLast(Blob(file)) == "second");
  CHECK(firstContent<gma::Archive>(Blob(builder.compressedBytes())) == "first");
  CHECK(refusedPrefixes(file, readLast) == file.size());
  CHECK_THROWS_WITH(readLast(changed(file, "second", 0, 'S')), mentions("CRC"));
}

}  // namespace bsp_to_glb::test
