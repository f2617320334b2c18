#include <nlohmann/json.hpp>

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/output/sidecars/material_manifest.hpp"
#include "bsp_to_glb/output/sidecars/pak.hpp"
#include "bsp_to_glb/output/sidecars/texture_package.hpp"
#include "builders/vtf_builder.hpp"
#include "builders/zip_builder.hpp"
#include "support/files.hpp"

namespace bsp_to_glb::test {
namespace {

using Json = nlohmann::json;
using Names = std::vector<std::string>;

Json written(const std::function<void(JsonWriter&)>& write) {
  JsonWriter json;
  write(json);
  return Json::parse(json.text());
}

/// The manifests and texture package of a map whose one material is "m".
struct MaterialOutputs {
  explicit MaterialOutputs(const ZipBuilder& pakfile, const vtf::Selection& selection = {}) {
    ThreadPool pool(3);
    Warnings warnings;
    const assets::Mounts mounts{disk()};
    const assets::MapFiles files(Blob(pakfile.bytes()), mounts, assets::OnBadMountedFile::Fail,
                                 warnings);
    const assets::MaterialResolver resolver(files, warnings);
    const auto table =
        buildMaterialTable({"m"}, assets::MaterialTable::Depth::Manifest, resolver, pool, warnings);
    StagedFiles staged;
    const auto package =
        output::stageTexturePackage(table, {folder / "png", selection}, staged, pool);
    staged.commit();
    materials =
        written([&](JsonWriter& json) { output::writeMaterialManifest(json, table, true); });
    textures = written([&](JsonWriter& json) { writeTextureManifest(json, package); });
  }

  TempFolder folder;
  Json materials;
  Json textures;
};

Json unpack(const Bytes& pakfile, const Path& folder, Warnings* leniently = nullptr) {
  ThreadPool pool(3);
  StagedFiles staged;
  const auto pak = output::stagePak(Blob(pakfile), folder, staged, pool, leniently);
  staged.commit();
  return written([&](JsonWriter& json) { writePakManifest(json, pak); });
}

}  // namespace

TEST_CASE("the material manifest gives each reference its provenance") {
  ZipBuilder pakfile;
  pakfile.add("materials/m.vmt",
              "m { $basetexture T $detail gone $envmap env_cubemap %x \"\xE9\" }");
  const MaterialOutputs outputs(pakfile.add("materials/T.vtf", "abc"));
  const Json& material = outputs.materials["materials"][0];

  CHECK(material["textures"] == Json::parse(R"([
      {"role": "baseTexture", "reference": "T", "lookupPath": "materials/T.vtf",
       "packageSourceIndex": 0, "provenance": {
         "kind": "pak", "mountId": "bspPak", "path": "materials/t.vtf", "crc32": "352441c2",
         "contentHash": "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}},
      {"role": "detail", "reference": "gone", "lookupPath": "materials/gone.vtf",
       "provenance": {"kind": "unresolved"}},
      {"role": "envMap", "reference": "env_cubemap", "provenance": {"kind": "builtIn"}}])"));
  CHECK(material["metadata"]["shader"]["inputs"]["%x"] == "\xEF\xBF\xBD");
  CHECK(outputs.materials["embeddedResources"][1]["path"] == "materials/T.vtf");
}

TEST_CASE("the texture package has one PNG for equal pixels, and records for bad files") {
  const Image red = solidImage(4, 2, {255, 0, 0, 255});
  Bytes future = buildVtf(red);
  future[8] = 9;  // version 7.9
  ZipBuilder pakfile;
  pakfile.add("materials/m.vmt", "m { $basetexture a $bumpmap b $detail c $envmap d }");
  pakfile.add("materials/a.vtf", buildVtf(red)).add("materials/c.vtf", "text");
  pakfile.add("materials/b.vtf", buildVtf(red, {VtfPixels::Bgr888})).add("materials/d.vtf", future);

  const MaterialOutputs outputs(pakfile, {.mip = 1});

  const Json& sources = outputs.textures["sources"];
  const Json& png = sources[0]["output"];
  CHECK(outputs.textures["outputs"] == Json::array({png}));
  CHECK(sources[1]["output"] == png);
  CHECK(png["width"] == 2);
  CHECK(sources[2]["status"] == "invalid");
  CHECK(sources[3]["status"] == "unsupported");
  const std::string name = "png/" + png["fileName"].get<std::string>();
  CHECK(outputs.folder.list() == Names{"png", name});
  CHECK(name == "png/sha256-" + sha256Hex(disk().read(outputs.folder / name).bytes()) + ".png");
}

TEST_CASE("a selection out of range keeps the metadata, and creates no folder") {
  ZipBuilder pakfile;
  pakfile.add("materials/m.vmt", "m { $basetexture a }")
      .add("materials/a.vtf", buildVtf(Image(4, 4)));

  const MaterialOutputs outputs(pakfile, {.frame = 1});

  CHECK(outputs.textures["sources"][0]["status"] == "invalid");
  CHECK(outputs.textures["sources"][0]["metadata"]["width"] == 4);
  CHECK(outputs.folder.list().empty());
}

TEST_CASE("unpacking a pakfile writes nothing outside its folder") {
  const TempFolder root;
  ZipBuilder pakfile;
  pakfile.add("B\\.\\\\c.txt", "text", ZipMethod::Deflate).add("dir/", "");
  for (const char* name : {"../up", "a\\..\\..\\up", "C:\\drive", "\\rooted", ".", ""}) {
    pakfile.add(name, "x");
  }
  pakfile.add((root / "absolute").string(), "x");

  const Json manifest = unpack(pakfile.bytes(), root / "pak");

  CHECK(root.list() == Names{"pak", "pak/B", "pak/B/c.txt"});
  CHECK(disk().read(root / "pak/B/c.txt").text() == "text");
  CHECK(manifest["entryCount"] == 8);
  CHECK(manifest["coverage"]["inert"] == 7);
  CHECK(manifest["methods"][1]["name"] == "deflate");
  CHECK(manifest["entries"][7]["path"] == "C:/drive");
  CHECK(manifest["entries"][7]["reason"] == "unsafeArchivePath");
}

TEST_CASE("an empty pakfile gives an empty folder") {
  const TempFolder root;

  CHECK(unpack({}, root / "pak")["entryCount"] == 0);
  CHECK(root.list() == Names{"pak"});
}

TEST_CASE("a pakfile that cannot be unpacked leaves nothing behind") {
  const TempFolder root;
  const auto unpackBeside = [&](const std::string& name) {
    return unpack(ZipBuilder().add("a/b", "").add(name, "").bytes(), root / "pak");
  };

  CHECK_THROWS_WITH(unpackBeside("A\\B"), mentions("two files"));
  CHECK_THROWS_WITH(unpackBeside({"x\0y", 3}), mentions("NUL"));
  CHECK_THROWS_WITH(unpackBeside(std::string(256, 'x')), mentions("longer than 255"));
  CHECK_THROWS_WITH(unpackBeside("a"), mentions("cannot write"));
  CHECK_THROWS_WITH(unpack(Bytes(40), root / "pak"), mentions("directory is missing"));
  CHECK(root.list().empty());
}

TEST_CASE("a damaged pakfile entry fails, or leniently is listed and left out") {
  const TempFolder root;
  Bytes pakfile = ZipBuilder().add("a", "damaged").add("b", "sound").bytes();
  pakfile[asText(pakfile).find("damaged")] = 'D';
  Warnings warnings;

  CHECK_THROWS_WITH(unpack(pakfile, root / "pak"), mentions("a: its CRC"));
  CHECK(unpack(pakfile, root / "pak", &warnings)["entries"][0]["status"] == "malformed");
  CHECK(root.list() == Names{"pak", "pak/b"});
  CHECK(warnings.has("damagedPakEntry"));
}

}  // namespace bsp_to_glb::test
