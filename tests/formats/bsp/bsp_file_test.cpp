#include <bzlib.h>

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/formats/bsp/visibility.hpp"
#include "bsp_to_glb/formats/map_format.hpp"
#include "builders/map_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using bsp::BspFile;
using bsp::Lump;
using namespace std::string_literals;

MapBuilder furnishedRoom() {
  MapBuilder map;
  map.light(map.addRoom({Vec3(0), Vec3(64)}), Vec3(1));
  map.staticProps.push_back({.origin = Vec3(8)});
  return map;
}

Blob blobOf(std::string_view text) {
  return Blob(Bytes(text.begin(), text.end()));
}

Bytes toBytes(ByteSpan bytes) {
  return {bytes.begin(), bytes.end()};
}

Bytes withBzip2(Bytes bytes) {
  Bytes packed(bytes.size() + 1024);
  auto size = static_cast<unsigned>(packed.size());
  REQUIRE(BZ2_bzBuffToBuffCompress(reinterpret_cast<char*>(packed.data()), &size,
                                   reinterpret_cast<char*>(bytes.data()),
                                   static_cast<unsigned>(bytes.size()), 1, 0, 0) == BZ_OK);
  packed.resize(size);
  return packed;
}

/// The file with the 32-bit field at `at` overwritten.
Blob withField(const Bytes& file, std::size_t at, std::size_t value) {
  ByteWriter edited;
  edited.append(file).set(at, static_cast<std::uint32_t>(value));
  return Blob(edited.take());
}

std::size_t offsetOf(const Bytes& file, std::size_t lump) {
  return ByteView("file", file).u32(8 + 16 * lump);
}

void readEverything(const Blob& file) {
  Warnings warnings;
  const bsp::Map map(file, warnings);
  for (std::size_t lump = 0; lump < bsp::kLumpCount; ++lump) map.data(static_cast<Lump>(lump));
  map.placedModels();
  map.staticProps();
}

}  // namespace

TEST_CASE("every container gives back the lumps that went in") {
  const MapEncoding format{.version = GENERATE(19, 20, 21, 22, 25),
                           .left4Dead2Order = GENERATE(false, true),
                           .lzmaLumps = GENERATE(false, true),
                           .lzmaGameLumps = GENERATE(false, true)};
  CAPTURE(format.version, format.left4Dead2Order, format.lzmaLumps, format.lzmaGameLumps);
  const MapFile written = furnishedRoom().file(format);

  const BspFile file{Blob(written.bytes())};

  CHECK(file.version() == format.version);
  CHECK(file.cutLumps().empty());
  for (std::size_t index = 0; index < bsp::kLumpCount; ++index) {
    if (index == lumps::kGame) continue;
    const auto lump = static_cast<Lump>(index);
    CHECK(file.size(lump) == written.lumps[index].data.size());
    CHECK(file.lumpVersion(lump) == written.lumps[index].version);
    CHECK(toBytes(file.data(lump).bytes()) == toBytes(written.lumps[index].data.bytes()));
  }
  for (const MapGameLump& child : written.gameLumps) {
    const bsp::GameLump read = file.gameLump(child.id).value();
    CHECK(read.version == child.version);
    CHECK(toBytes(read.data.bytes()) == child.data);
  }
  CHECK_FALSE(file.gameLump("dplt"));
}

TEST_CASE("a game lump's offsets may count from the lump") {
  MapFile map = furnishedRoom().file();
  map.lumps[lumps::kGame]
      .data.put(1)
      .text("prps")
      .put(std::int16_t{0}, std::int16_t{6}, 20, 4)
      .text("data");

  CHECK(BspFile(Blob(map.bytes())).gameLump("sprp").value().data.text() == "data");
}

TEST_CASE("two game lumps with one id are refused") {
  MapFile map = furnishedRoom().file();
  map.gameLumps.push_back(map.gameLumps.front());

  CHECK_THROWS_WITH(BspFile(Blob(map.bytes())).gameLump("sprp"), mentions("two sprp"));
}

TEST_CASE("a damaged LZMA lump fails by name, and only when it is read") {
  const Bytes sound = furnishedRoom().bytes({.lzmaLumps = true});
  const std::size_t planes = offsetOf(sound, lumps::kPlanes);
  const auto [field, value, cause] = GENERATE(table<std::size_t, std::size_t, std::string>({
      {4, 0xFFFFFFFF, "over the limit"},  // the unpacked size
      {4, 1'000'000, ""},                 // more than the stream holds
      {8, 0xFFFFFF, "need"},              // the packed size
      {12, 0xFF, ""},                     // the properties
      {17, 0xFFFFFFFF, ""},               // the stream
  }));
  const BspFile file(withField(sound, planes + field, value));
  ThreadPool pool(2);

  file.unpack({Lump::Planes, Lump::Vertices}, pool);

  CHECK(bsp::vertices(file).size() == 8);
  CHECK_THROWS_WITH(bsp::planes(file), mentions("planes (lump 1)") && mentions(cause));
}

TEST_CASE("an .lmp patch replaces one lump") {
  MapBuilder edited = furnishedRoom();
  edited.addEntity("info_target");
  Warnings warnings;
  bsp::Map map(Blob(furnishedRoom().bytes({.lzmaLumps = GENERATE(false, true)})), warnings);

  map.applyPatch(Blob(edited.file().patch(lumps::kEntities)));

  REQUIRE(map.entities().size() == 2);
  CHECK(map.entities()[1].classname() == "info_target");
  CHECK(bsp::faces(map, Lump::Faces).size() == 6);
}

TEST_CASE("an .lmp patch brings its own lump version") {
  BspFile file(Blob(furnishedRoom().bytes({.version = 20})));
  const std::size_t count = bsp::leaves(BspFile(Blob(furnishedRoom().bytes()))).size();

  file.applyPatch(Blob(furnishedRoom().file({.version = 19}).patch(lumps::kLeaves)));

  CHECK(file.size(Lump::Leaves) == count * 56);
  CHECK(bsp::leaves(file).size() == count);
}

TEST_CASE("a damaged .lmp patch is refused") {
  BspFile file(Blob(furnishedRoom().bytes()));
  const Bytes patch = furnishedRoom().file().patch(lumps::kEntities);

  CHECK_THROWS_WITH(file.applyPatch(withField(patch, 4, 64)), mentions("lump 64"));
  CHECK(refusedPrefixes(patch, [&](const Blob& part) { file.applyPatch(part); }) == patch.size());
}

TEST_CASE("a real .lmp patch supplies its entities") {
  SKIP_WITHOUT_CORPUS();
  Warnings warnings;
  bsp::Map map(Blob(furnishedRoom().bytes()), warnings);

  map.applyPatch(disk().read(corpus() / "source/misc/lmp/c1a1_l_0.lmp"));

  CHECK(map.entities().size() == 370);
  CHECK(map.entities()[0].text("world_maxs").starts_with("1864 2688"));
}

TEST_CASE("bzip2 is unwrapped, and a cut stream is refused") {
  const Bytes plain = furnishedRoom().bytes();
  Bytes packed = withBzip2(plain);

  CHECK(toBytes(withoutBzip2(Blob(packed)).bytes()) == plain);
  CHECK(toBytes(withoutBzip2(Blob(plain)).bytes()) == plain);
  packed.resize(packed.size() / 2);
  CHECK_THROWS_AS(withoutBzip2(Blob(packed)), Error);
}

TEST_CASE("other files are refused by name") {
  const auto [start, name] = GENERATE(table<std::string, std::string>({
      {"", "empty"},
      {"PSBV\0\0\0\x14"s, "console"},
      {"rBSP\x1d\0\0\0"s, "Titanfall"},
      {"IBSP\x2e\0\0\0"s, "Quake 3"},
      {"\xEF\xBB\xBF\r\n<!DOCTYPE html>", "web page"},
      {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
      {"Rar!\x1a\x07", "RAR"},
      {"\x01\x02\x03\x04", "VBSP"},
  }));

  CHECK_THROWS_WITH(identifyMap(blobOf(start).bytes()), mentions(name));
  CHECK(identifyMap(furnishedRoom().bytes()) == MapFormat::SourceBsp);
}

TEST_CASE("Source branches with other layouts are refused by name") {
  const auto [version, faceSize, name] = GENERATE(table<std::int32_t, std::size_t, std::string>({
      {17, 104, "Bloodlines"},
      {20, 72, "Vindictus"},
      {20, 76, "Vindictus"},
      {0x40014, 56, "Dark Messiah"},
  }));
  MapFile map = furnishedRoom().file();
  map.format.version = version;
  map.replace(lumps::kFaces, Bytes(6 * faceSize));

  CHECK_THROWS_WITH(BspFile(Blob(map.bytes())), mentions(name));
}

TEST_CASE("Contagion's longer header is refused by name") {
  Bytes file = furnishedRoom().bytes({.version = 27});
  file.insert(file.begin() + 8, 4, 0);

  CHECK_THROWS_WITH(BspFile(Blob(file)), mentions("Contagion"));
}

TEST_CASE("every prefix of a map is refused") {
  const MapEncoding format =
      GENERATE(MapEncoding{}, MapEncoding{.version = 21, .left4Dead2Order = true},
               MapEncoding{.version = 25, .lzmaLumps = true, .lzmaGameLumps = true});
  MapFile map = furnishedRoom().file(format);
  // With the last lump in use, no padding ends the file.
  map.replace(63, Bytes(4));
  const Bytes file = map.bytes();

  CHECK_NOTHROW(readEverything(Blob(file)));
  CHECK(refusedPrefixes(file, readEverything) == file.size());
}

TEST_CASE("a file cut inside its pakfile keeps its geometry") {
  Bytes bytes = furnishedRoom().bytes();
  bytes.resize(offsetOf(bytes, lumps::kPakfile) + 1);

  const BspFile file{Blob(bytes)};

  CHECK(file.cutLumps() == std::vector{Lump::Pakfile, Lump::StringData, Lump::StringTable});
  CHECK(bsp::faces(file, Lump::Faces).size() == 6);
  CHECK_THROWS_WITH(file.data(Lump::Pakfile), mentions("cut short") && mentions("lump 40"));
}

TEST_CASE("real maps of each container are read") {
  SKIP_WITHOUT_CORPUS();
  const auto [name, version] = GENERATE(table<std::string, std::int32_t>({
      {"sdk_vehicles", 19},
      {"pd_sfoth", 20},  // LZMA
      {"ar_fy_funtimes", 21},
      {"l4d2_tooltextures", 21},
      {"mp_lobby", 25},
  }));
  CAPTURE(name);
  Warnings warnings;

  const bsp::Map map(withoutBzip2(disk().read(corpus() / "source/maps" / (name + ".bsp.bz2"))),
                     warnings);

  CHECK(map.version() == version);
  CHECK(map.entities()[0].isA("worldspawn"));
  CHECK(map.staticProps().value().layout != "unknown");
  // The corners of a face lie on its plane only if five lumps were all decoded rightly.
  float furthest = 0;
  for (const bsp::Face& face : bsp::faces(map, Lump::Faces)) {
    const std::int32_t edge = bsp::surfEdges(map)[face.firstEdge];
    const Vec3 corner = bsp::vertices(map)[bsp::edges(map)[std::abs(edge)][edge < 0 ? 1 : 0]];
    furthest = std::max(furthest, std::abs(bsp::planes(map)[face.plane].heightOf(corner)));
  }
  CHECK(furthest < 1);
  const bsp::Visibility visibility(map);
  for (std::size_t cluster = 0; cluster < visibility.clusterCount(); ++cluster) {
    REQUIRE((visibility.visibleFrom(cluster)[cluster / 32] >> cluster % 32 & 1) == 1);
  }
}

}  // namespace bsp_to_glb::test
