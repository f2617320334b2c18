#include "bsp_to_glb/assets/material_table.hpp"

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "builders/vpk_builder.hpp"
#include "builders/vtf_builder.hpp"
#include "builders/zip_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using assets::MaterialTable;
using assets::OnBadMountedFile;
using Depth = MaterialTable::Depth;
using Names = std::vector<std::string>;

/// Changes the first byte of `content`, so that its entry's CRC is wrong.
Bytes spoilt(Bytes archive, std::string_view content) {
  archive.at(asText(archive).find(content)) ^= 1U;
  return archive;
}

class MapWithGame {
 public:
  explicit MapWithGame(Bytes pakfile, const Bytes& vpk = VpkBuilder().bytes(),
                       OnBadMountedFile policy = OnBadMountedFile::Fail)
      : files(Blob(std::move(pakfile)), mounts_, policy, warnings_), resolver(files, warnings_) {
    mounts_.add({"game", "game.vpk", assets::openVpk(disk(), folder_.write("game.vpk", vpk))});
  }

  MaterialTable table(const Names& names, Depth depth = Depth::Manifest) {
    return buildMaterialTable(names, depth, resolver, pool_, warnings_);
  }
  Names warningCodes() const {
    Names codes;
    for (const WarningGroup& group : warnings_.groups()) codes.emplace_back(group.kind.code);
    return codes;
  }

 private:
  TempFolder folder_;
  assets::Mounts mounts_{disk()};
  Warnings warnings_;
  ThreadPool pool_{3};

 public:
  assets::MapFiles files;
  assets::MaterialResolver resolver;
};

Names unresolvedOf(const MaterialTable& table) {
  Names lines;
  for (const auto& asset : table.unresolved) {
    lines.push_back(fmt::format("{} {} {}", asset.referencedBy, asset.role, asset.lookupPath));
  }
  return lines;
}

}  // namespace

TEST_CASE("the pakfile comes before the mounts, and other lookups are recorded") {
  const MapWithGame map(ZipBuilder().add("Models\\A.mdl", "packed", ZipMethod::Lzma).bytes(),
                        VpkBuilder().add("models/a.mdl", "no").add("b.vhv", "mounted").bytes());

  CHECK(map.files.open("models//a.MDL")->content().text() == "packed");
  CHECK(map.files.open("models/x/../a.mdl") == map.files.open("models/a.mdl"));
  CHECK(map.files.open("B.vhv")->mountId() == "game");
  CHECK_FALSE(map.files.exists("Absent"));
  CHECK(map.files.externalLookups() == Names{"absent", "b.vhv"});
}

TEST_CASE("a bad pakfile entry costs that entry alone") {
  ZipBuilder pakfile;
  pakfile.add("materials/A.vmt", "first").add("materials/a.vmt", "second");
  pakfile.add("materials/../b.vmt", "unsafe").add("materials/c.vtf", "damaged");
  MapWithGame map(spoilt(pakfile.bytes(), "damaged"),
                  VpkBuilder().add("materials/c.vtf", "mounted").bytes());

  const MaterialTable table = map.table({});

  REQUIRE(table.embeddedResources.size() == 1);
  CHECK(table.embeddedResources[0].path == "materials/A.vmt");
  CHECK(table.embeddedResources[0].digest.sha256 == sha256Hex(asBytes(std::string_view("first"))));
  CHECK(table.embeddedResourceCount == 1);
  CHECK(map.files.open("materials/c.vtf")->content().text() == "mounted");
  CHECK(map.warningCodes() == Names{"skippedPakEntry"});
}

TEST_CASE("odd pakfile entries that are not materials pass in silence") {
  const MapWithGame map(ZipBuilder().add("a.nav", "").add("A.nav", "").add("../b", "").bytes());

  CHECK(map.warningCodes().empty());
}

TEST_CASE("a pakfile that is cut short serves its whole entries") {
  Bytes pakfile = ZipBuilder().add("a", "first").add("b", "second").bytes();
  pakfile.resize(asText(pakfile).find("second"));
  const MapWithGame map(pakfile);

  CHECK(map.files.exists("a"));
  CHECK_FALSE(map.files.exists("b"));
  CHECK(map.warningCodes() == Names{"damagedPakfile"});
}

TEST_CASE("a damaged mounted file fails the run or counts as missing, by policy") {
  const std::string name = GENERATE("base", "patch", "textured");
  ZipBuilder pakfile;
  pakfile.add("materials/patch.vmt", "patch { include materials/base.vmt }");
  pakfile.add("materials/textured.vmt", "m { $basetexture t }");
  const Bytes sound =
      VpkBuilder().add("materials/base.vmt", "ONE").add("materials/t.vtf", "TWO").bytes();
  const Bytes vpk = spoilt(spoilt(sound, "ONE"), "TWO");
  MapWithGame lenient(pakfile.bytes(), vpk, OnBadMountedFile::Warn);

  CHECK_THROWS_WITH(MapWithGame(pakfile.bytes(), vpk).table({name}, Depth::Names), mentions("CRC"));
  CHECK(lenient.table({name}).unresolved.size() == 1);
  CHECK(lenient.warningCodes().back() == "unreadableAsset");
}

TEST_CASE("a plain run does not unpack the pakfile's textures") {
  ZipBuilder pakfile;
  pakfile.add("materials/a.vmt", "m { $basetexture t }").add("materials/t.vtf", "damaged");
  MapWithGame map(spoilt(pakfile.bytes(), "damaged"));

  CHECK(map.table({"a"}, Depth::Names).unresolved.empty());
  CHECK(map.warningCodes().empty());
  CHECK(map.table({"a"}, Depth::Textures).unresolved.size() == 1);
}

TEST_CASE("the table lists sources by first use, and what is missing without a warning") {
  ZipBuilder pakfile;
  pakfile.add("materials/x/a.vmt", "m { $basetexture T $bumpmap gone $envmap env_cubemap }");
  pakfile.add("materials/b.vmt", "m { $basetexture u $detail t.vtf }");
  MapWithGame map(pakfile.add("materials/t.vtf", "").add("materials/u.vtf", "").bytes());

  const MaterialTable table = map.table({"X\\A", "absent", "/b"});

  CHECK(unresolvedOf(table) ==
        Names{"X/A bumpMap materials/gone.vtf", "absent materialDefinition materials/absent.vmt"});
  REQUIRE(table.textureSources.size() == 2);
  CHECK(table.textureSources[0].lookupPath == "materials/T.vtf");
  CHECK(table.materials[2].textures[0].source == 1U);
  CHECK(table.materials[2].textures[1].source == 0U);
  CHECK(map.warningCodes().empty());
}

TEST_CASE("a bad material or reference costs that material alone") {
  ZipBuilder pakfile;
  pakfile.add("materials/empty.vmt", "").add("materials/patch.vmt", "patch { include Gone.vmt }");
  MapWithGame map(pakfile.add("materials/open.vmt", "m { $basetexture c:/t").bytes());

  const MaterialTable table = map.table({"empty", "patch", "open", "x/../open"});

  CHECK(table.materials[0].file != nullptr);
  CHECK(table.materials[0].metadata == nullptr);
  CHECK(table.materials[1].metadata == nullptr);
  CHECK(unresolvedOf(table) == Names{"patch materialDefinition materials/Gone.vmt",
                                     "open baseTexture materials/c:/t.vtf",
                                     "x/../open materialDefinition materials/x/../open.vmt"});
  CHECK(map.warningCodes() ==
        Names{"flawedMaterial", "invalidMaterial", "missingInclude", "unsafeReference"});
}

TEST_CASE("the resolver gives a material's base texture from its header") {
  ZipBuilder pakfile;
  pakfile.add("materials/a.vmt", "m { $basetexture bad m_dx9 { $basetexture t } }");
  pakfile.add("materials/t.vtf", buildVtf(Image(8, 4))).add("materials/bad.vtf", "text");
  const MapWithGame map(pakfile.bytes());

  CHECK(map.resolver.baseTexture("A")->header.width == 8);
  CHECK(map.resolver.baseTexture("a") == map.resolver.texture("T.vtf"));
  CHECK(map.resolver.texture("env_cubemap") == nullptr);
  CHECK(map.files.externalLookups().empty());
  CHECK(map.resolver.texture("bad") == nullptr);
  CHECK(map.warningCodes() == Names{"invalidTexture"});
}

}  // namespace bsp_to_glb::test
