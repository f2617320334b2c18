#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "builders/map_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using Layout = MapPropLayout;

/// The fields that a layout may have, as bits.
enum Field { Fade = 1, Dx = 2, Levels = 4, Tint = 8, X360 = 16, Lightmap = 32, Ex = 64 };

MapStaticProp propWithEveryField() {
  return {.model = "models/b.mdl",
          .origin{1, 2, 3},
          .angles{4, 5, 6},
          .solidity = 2,
          .flags = 0x142,
          .skin = 7,
          .fadeDistances{8, 9},
          .lightingOrigin{10, 11, 12},
          .fadeScale = 0.5F,
          .dxLevels{80, 90},
          .cpuAndGpuLevels{1, 2, 3, 4},
          .tint{200, 100, 50, 255},
          .disableX360 = true,
          .flagsEx = 4,
          .lightmapResolution{32, 16},
          .scale{2, 3, 4},
          .leaves{5, 6}};
}

bsp::GameLump lumpOf(const std::vector<MapStaticProp>& props, Layout layout = Layout::V6) {
  MapBuilder map;
  map.staticProps = props;
  map.propLayout = layout;
  const MapGameLump lump = map.file().gameLumps.front();
  return {lump.version, Blob(lump.data)};
}

bsp::StaticProps decodeWithoutWarning(const bsp::GameLump& lump, std::int32_t bspVersion = 20) {
  Warnings warnings;
  bsp::StaticProps props = decodeStaticProps(lump, bspVersion, warnings);
  CHECK(warnings.groups().empty());
  return props;
}

void checkSharedFields(const bsp::StaticProps& all) {
  const bsp::StaticProp& prop = all.props.at(1);
  CHECK(all.dictionary.at(prop.model) == "models/b.mdl");
  CHECK(prop.origin == Vec3(1, 2, 3));
  CHECK(prop.angles == Vec3(4, 5, 6));
  CHECK(prop.solidity == 2);
  CHECK(prop.skin == 7);
  CHECK(Vec2(prop.fadeMinDistance, prop.fadeMaxDistance) == Vec2(8, 9));
  CHECK(prop.lightingOrigin == Vec3(10, 11, 12));
  CHECK(prop.leafCount == 2);
  CHECK(all.leaves.at(prop.firstLeaf + 1) == 6);
}

}  // namespace

TEST_CASE("each static prop layout gives the fields that it has, and no others") {
  struct Case {
    Layout layout;
    std::int32_t bspVersion;
    std::string_view name;
    int fields;
    Vec3 scale{1};
  };
  constexpr int kLater = Fade | Levels | Tint | X360 | Ex;
  const Case expected = GENERATE_COPY(values<Case>({
      {Layout::V4, 19, "source-v4", 0},
      {Layout::V5, 19, "source-v5", Fade},
      {Layout::V6, 20, "source-v6", Fade | Dx},
      {Layout::V7, 20, "source-v7", Fade | Dx | Tint},
      {Layout::V8, 21, "source-v8", Fade | Levels | Tint},
      {Layout::V9, 21, "source-v9", Fade | Levels | Tint | X360},
      {Layout::Tf2V7, 20, "tf2-v10", Fade | Dx | Lightmap},
      {Layout::Tf2V10, 20, "tf2-v10", Fade | Dx | Lightmap},
      {Layout::V10Size76, 21, "sdk2013-v10", kLater},
      {Layout::V11Size76, 21, "sdk2013-v11", Fade | Levels | Tint | Ex, Vec3(2)},
      {Layout::V11Size80, 21, "sdk2013-v11-extended", kLater, Vec3(2)},
      {Layout::BlackMesaSize76, 20, "black-mesa-v11", Fade | Dx | Lightmap | Tint},
      {Layout::BlackMesaSize80, 20, "black-mesa-v11", Fade | Dx | Lightmap | Tint},
      {Layout::StrataV12, 25, "strata-v12", kLater, Vec3(2)},
      {Layout::StrataV13, 25, "strata-v13", kLater, {2, 3, 4}},
  }));
  CAPTURE(expected.layout);
  const MapStaticProp source = propWithEveryField();
  const auto given = [&](Field field, const auto& value) {
    return (expected.fields & field) != 0 ? std::optional(value) : std::nullopt;
  };

  const bsp::StaticProps all =
      decodeWithoutWarning(lumpOf({{}, source}, expected.layout), expected.bspVersion);

  CHECK(all.layout == expected.name);
  checkSharedFields(all);
  const bsp::StaticProp& prop = all.props[1];
  CHECK(prop.flags == ((expected.fields & Lightmap) != 0 ? 0x142U : 0x42U));
  CHECK(prop.forcedFadeScale == given(Fade, source.fadeScale));
  CHECK(prop.dxLevels == given(Dx, source.dxLevels));
  CHECK(prop.cpuGpuLevels == given(Levels, source.cpuAndGpuLevels));
  CHECK(prop.tint == given(Tint, source.tint));
  CHECK(prop.disableX360 == given(X360, true));
  CHECK(prop.lightmapResolution == given(Lightmap, source.lightmapResolution));
  CHECK(prop.flagsEx == given(Ex, source.flagsEx));
  CHECK(prop.scale() == expected.scale);
}

TEST_CASE("static prop lumps that another tool wrote are read") {
  SKIP_WITHOUT_CORPUS();
  const auto [file, version, bspVersion, layout, scale] =
      GENERATE(table<std::string, int, int, std::string, float>({
          {"v4", 4, 19, "source-v4", 1.0F},
          {"v5", 5, 19, "source-v5", 1.0F},
          {"v6", 6, 20, "source-v6", 1.0F},
          {"v7", 7, 20, "source-v7", 1.0F},
          {"v8", 8, 21, "source-v8", 1.0F},
          {"v9", 9, 21, "source-v9", 1.0F},
          {"v10", 10, 21, "sdk2013-v10", 1.0F},
          {"v11", 11, 21, "sdk2013-v11-extended", 1.25F},
          {"lightmap_v7", 7, 20, "tf2-v10", 1.0F},
          {"lightmap_v10", 10, 20, "tf2-v10", 1.0F},
          {"lightmap_mesa", 11, 20, "black-mesa-v11", 1.0F},
          {"strata_v12", 12, 25, "strata-v12", 1.25F},
          {"strata_v13", 13, 25, "strata-v13", 1.25F},
      }));
  CAPTURE(file);
  const Blob stored = disk().read(corpus() / "source/misc/sprp" / (file + ".bin"));

  const bsp::StaticProps all =
      decodeWithoutWarning({static_cast<std::uint16_t>(version), stored}, bspVersion);

  CHECK(all.layout == layout);
  REQUIRE(all.props.size() == 1);
  CHECK(all.props[0].angles == Vec3(12.5F, 270, 0));
  CHECK(all.props[0].skin == 1);
  CHECK(all.props[0].scale() == Vec3(scale));
}

TEST_CASE("an unknown static prop layout gives the shared fields and a warning") {
  bsp::GameLump lump = lumpOf({{}, propWithEveryField()}, Layout::V10Size76);
  lump.version = 9;
  Warnings warnings;

  const bsp::StaticProps all = decodeStaticProps(lump, 21, warnings);

  checkSharedFields(all);
  CHECK_FALSE(all.props[1].tint);
  CHECK(warnings.has("unknownStaticPropLayout"));
}

TEST_CASE("Strata's static props may have leaf indices of either width") {
  constexpr std::ptrdiff_t kLeaves = 4 + 128 + 4;
  const bsp::GameLump wide = lumpOf({{.skin = 3, .leaves = {7, 9}}}, Layout::StrataV12);
  Bytes narrow(wide.data.bytes().begin(), wide.data.bytes().end());
  for (const std::ptrdiff_t topHalf : {kLeaves + 6, kLeaves + 2}) {
    narrow.erase(narrow.begin() + topHalf, narrow.begin() + topHalf + 2);
  }

  for (const Blob& data : {wide.data, Blob(narrow)}) {
    const bsp::StaticProps all = decodeWithoutWarning({12, data}, 25);
    CHECK(all.leaves == std::vector<std::uint32_t>{7, 9});
    CHECK(all.props.at(0).skin == 3);
  }
}

TEST_CASE("a static prop's path that is not UTF-8 is kept, with a warning") {
  Warnings warnings;

  const bsp::StaticProps all =
      decodeStaticProps(lumpOf({{.model = "models/t\xFCr.mdl"}}, Layout::V6), 20, warnings);

  CHECK(all.dictionary.at(0) == "models/t\xFCr.mdl");
  CHECK(warnings.has("staticPropPathNotUtf8"));
}

TEST_CASE("a static prop lump may have no props") {
  const bsp::StaticProps all = decodeWithoutWarning(lumpOf({}, Layout::Tf2V10));

  CHECK(all.props.empty());
  CHECK(all.layout == "tf2-v10");
}

TEST_CASE("a static prop's scale of zero is drawn as one") {
  const bsp::GameLump lump = lumpOf({{.scale = Vec3(0)}}, Layout::V11Size80);

  CHECK(decodeWithoutWarning(lump, 21).props.at(0).scale() == Vec3(1));
}

TEST_CASE("a Strata prop that names a colour variable has no tint of its own") {
  const bsp::GameLump lump = lumpOf({{.tint{0, 0, 1, 255}, .flagsEx = 0x8}}, Layout::StrataV13);

  CHECK_FALSE(decodeWithoutWarning(lump, 25).props.at(0).tint);
}

TEST_CASE("a damaged static prop is refused with the cause") {
  constexpr std::size_t kRecord = 4 + 128 + 4 + 2 + 4;
  const auto [at, value, cause] = GENERATE_COPY(table<std::size_t, int, std::string>({
      {0, 0xFFFF, "need"},
      {4, 0, "has no name"},
      {kRecord - 4, 3, "do not divide"},
      {kRecord + 2, 0x7FC0, "not a number"},
      {kRecord + 24, 1, "model 1 of 1"},
      {kRecord + 28, 2, "2 leaves"},
  }));
  ByteWriter bytes;
  bytes.append(lumpOf({{}}).data.bytes()).set(at, static_cast<std::uint16_t>(value));

  CHECK_THROWS_WITH(decodeWithoutWarning({6, Blob(bytes.take())}), mentions(cause));
}

TEST_CASE("every prefix of a static prop lump is refused") {
  const bsp::GameLump lump = lumpOf({{}, {}}, Layout::V4);
  const auto decode = [](const Blob& prefix) { decodeWithoutWarning({4, prefix}); };

  CHECK(refusedPrefixes(lump.data.bytes(), decode) == lump.data.size());
}

}  // namespace bsp_to_glb::test
