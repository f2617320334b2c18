// Usage: make-seeds FOLDER    Writes FOLDER/<target>/<name> for Source's binary formats.
#include <fstream>

#include <fmt/core.h>

#include "bsp_to_glb/core/file_source.hpp"
#include "builders/animated_mdl.hpp"
#include "builders/fields.hpp"
#include "builders/gma_builder.hpp"
#include "builders/map_builder.hpp"
#include "builders/mdl_builder.hpp"
#include "builders/phy_builder.hpp"
#include "builders/rigged_mdl.hpp"
#include "builders/vpk_builder.hpp"
#include "builders/vtf_builder.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::test {
namespace {

Path seedFolder;

void seed(std::string_view target, const std::string& name, const std::vector<Bytes>& files) {
  std::filesystem::create_directories(seedFolder / target);
  std::ofstream out(seedFolder / target / name, std::ios::binary);
  for (const Bytes& file : files)
    out << (&file == files.data() ? "" : fuzz::kNextFile) << asText(file);
}

Bytes bytesOf(std::string_view text) {
  return {text.begin(), text.end()};
}

Bytes texture(const VtfOptions& options = {}) {
  Image image = solidImage(4, 4, {200, 100, 50, 255});
  image.pixels[5] = {0, 90, 255, 0};
  return buildVtf(image, options);
}

MdlBuilder triangleModel() {
  return {.meshes = {{0, {{{0, 0, 0}}, {{0, 16, 0}}, {{16, 0, 8}}}, {0, 1, 2}}}};
}

PhyModel solidOf(PhyLayout layout) {
  return {0, {phySolid({{Vec3(0), Vec3(8)}}, layout)}, "solid { index 0 mass 2 x { y \"z\" } }"};
}

/// A little of everything, in as few bytes as that takes.
MapFile smallMap(const MapEncoding& format) {
  MapBuilder map;
  map.cells = {{{Vec3(0), Vec3(128)}}, {{Vec3(256), Vec3(320)}, 2}};
  map.light(map.addFloor(48),
            [](const MapLuxel& luxel) { return Vec3(luxel.s % 2 == 0 ? 0.0F : 1.0F); });
  map.light(map.displace(map.addFloor(32, {}, {64, 0, 0}), {.alphas = {0, 255, 99}}), Vec3(0.5F));
  map.addFloor(16, {}, Vec3(260));
  map.addBrush({{{0, 0, -8}, {64, 64, 0}}});
  map.addOverlay({.material = "test/wall", .faces = {0, 1}, .origin = {48, 16, 0}});
  map.addEntity("info_player_start", {{"origin", "8 8 8"}, {"OnUse", "a,b,,0,-1"}});
  map.addEntity("sky_camera", {{"origin", "280 280 280"}, {"scale", "2"}});
  map.addEntity("infodecal", {{"origin", "8 8 0"}, {"texture", "test/wall"}});
  map.addEntity("move_rope", {{"NextKey", "a"}, {"RopeMaterial", "test/wall"}});
  map.addEntity("keyframe_rope", {{"targetname", "a"}, {"origin", "9 9 99"}});
  map.addEntity("prop_dynamic", {{"model", "models/test/box.mdl"}, {"modelscale", "2"}});
  map.entities[0].emplace_back("detailmaterial", "test/wall");
  map.staticProps = {{.origin = Vec3(8)}};
  map.detailSprites = {{}};
  map.detailProps = {{.origin = Vec3(4)}};
  map.worldLights = {{.origin = Vec3(64)}};
  map.ambientSamples = {{Vec3(64)}};
  map.pak.add("a.txt", "packed");
  map.beginModel("func_door", {{"origin", "0 0 32"}});
  map.addFloor(16);
  if (format.isStrata()) map.propLayout = MapPropLayout::StrataV13;
  return map.file(format).replace(lumps::kPhysics, physicsLump({solidOf(PhyLayout::Modern)}));
}

void seedMaps() {
  for (const std::int32_t version : {19, 20, 22, 25}) {
    seed("bsp", fmt::format("v{}", version), {smallMap({version}).bytes()});
  }
  const MapFile packed = smallMap({21, true, true, true});
  seed("bsp", "packed", {packed.bytes(), packed.patch(lumps::kEntities)});

  const MdlBuilder model = triangleModel();
  const Bytes vmt = bytesOf(
      "WorldVertexTransition { $basetexture test/wall $basetexture2 test/wall $selfillum 1 "
      "$bumpmap test/wall $basetexturetransform \"center .5 .5 scale 1 2 rotate 9 translate 0 1\" "
      "}");
  // In the order of the pipeline target's companions.
  seed("pipeline", "source",
       {smallMap({}).bytes(),
        {},
        {},
        {},
        {},
        {},
        {},
        vmt,
        texture(),
        model.mdl(),
        model.vvd(),
        model.vtx()});
  seed("pipeline", "strata", {smallMap({25}).bytes()});
}

void seedTextures() {
  for (std::uint32_t minor = 1; minor <= 5; minor += 2) {
    seed("vtf", fmt::format("v{}", minor), {texture({VtfPixels::Dxt5, true, 0, minor})});
  }
  // Any bytes are valid pixels, so one file with room to spare serves for other formats.
  constexpr std::size_t kFormatField = 52;
  for (const std::int32_t format : {13, 24, 34, 70, 71}) {
    const Bytes roomy = ByteWriter().append(texture()).zeros(128).take();
    seed("vtf", fmt::format("format{}", format), {patched(roomy, kFormatField, format)});
  }
}

void seedArchives() {
  const std::string text(40, 'a');
  seed("zip", "methods",
       {ZipBuilder()
            .add("a/b.vmt", text)
            .add("c", text, ZipMethod::Deflate)
            .add("d", text, ZipMethod::Lzma)
            .bytes("note")});
  VpkBuilder vpk;
  vpk.add("materials/a.vmt", text).add("b", text, {.part = 0, .preloadSize = 4});
  for (const std::uint32_t version : {0, 1, 2}) {
    seed("vpk", fmt::format("v{}", version), {vpk.bytes(version), bytesOf(asText(vpk.part(0)))});
  }
  GmaBuilder gma;
  gma.add("maps/a.bsp", text).add("b", "");
  seed("gma", "plain", {gma.bytes()});
  seed("gma", "packed", {gma.compressedBytes()});
}

void seedModels() {
  MdlBuilder model = triangleModel();
  for (const std::int32_t version : {44, 49}) {
    model.version = version;
    seed("mdl", fmt::format("v{}", version),
         {model.mdl(), model.vvd(), model.vtx(),
          model.vhv([](const MdlVertex&) { return Vec3(1); })});
  }
  // A track that turns and lifts bone 0, and then a frame in version 49's layout.
  const Bytes track =
      ByteWriter()
          .put(std::array<std::uint16_t, 8>{0x0300, 0, 32768, 32768, 27969, 0, 0, 0x4800})
          .take();
  const Bytes frame = ByteWriter().put(std::array{28, 28, 0, 0, 0, 0, 0x03}).append(track).take();
  const Bytes light = model.vhv([](const MdlVertex&) { return Vec3(1); });
  seed("mdl", "blended",
       {AnimatedMdl{{track, track}}.addTo(model.mdl()), model.vvd(), model.vtx(), light});
  seed("mdl", "by_frame",
       {AnimatedMdl{{frame}, 0x40}.addTo(model.mdl()), model.vvd(), model.vtx(), light});
  seed("mdl", "ani",
       {AnimatedMdl{.cells = {track}, .isInAni = true}.addTo(model.mdl()), model.vvd(), model.vtx(),
        light, ByteWriter().put(0).append(track).take()});

  const RiggedMdl rig{.bones = {"root", "head"},
                      .sequences = {{.name = "idle", .lifts = {0, 1, 1, 5}, .framesPerSection = 2},
                                    {.name = "breathe", .lifts = {0, 1}, .bone = 1, .flags = 0xC}},
                      .includes = {"models/other.mdl"},
                      .attachments = {"hat"},
                      .flexDescriptors = {"left", "right"},
                      .flexes = {{.pair = 1, .side = 99}},
                      .irisWidth = 2};
  const RiggedMdl included{.sequences = {{.name = "walk", .lifts = {0, 3}}}};
  seed("source_model", "face",
       {rig.addTo(model.mdl()),
        model.vvd(),
        model.vtx(),
        phyFile(solidOf(PhyLayout::Modern)),
        included.addTo(MdlBuilder().mdl()),
        {},
        bytesOf("Eyes { $iris a }")});
  seed("source_model", "ani",
       {AnimatedMdl{.cells = {track}, .isInAni = true}.addTo(model.mdl()),
        model.vvd(),
        model.vtx(),
        {},
        {},
        ByteWriter().put(0).append(track).take()});

  seed("phy", "lump", {physicsLump({solidOf(PhyLayout::Modern)})});
  seed("phy", "wide", {phyFile(solidOf(PhyLayout::Wide))});
  seed("phy", "legacy", {phyFile(solidOf(PhyLayout::Legacy))});
}

}  // namespace
}  // namespace bsp_to_glb::test

int main(int argc, char** argv) {
  using namespace bsp_to_glb::test;
  if (argc != 2) return 1;
  seedFolder = argv[1];
  seedMaps();
  seedTextures();
  seedArchives();
  seedModels();
}
