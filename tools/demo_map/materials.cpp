#include <fmt/core.h>

#include "builders/vtf_builder.hpp"
#include "level.hpp"
#include "painters.hpp"

namespace bsp_to_glb::demo {
namespace {

using test::VtfPixels;

test::MapMaterial packTexture(Level& level, const std::string& name, const Image& image,
                              const test::VtfOptions& options = {.pixels = VtfPixels::Dxt1}) {
  level.map.pak.add("materials/" + name + ".vtf", test::buildVtf(image, options),
                    test::ZipMethod::Lzma);
  return {name, static_cast<int>(image.width), static_cast<int>(image.height),
          test::reflectivityOf(image)};
}

void packVmt(Level& level, const std::string& name, std::string_view shader,
             const test::MapEntity& parameters = {}) {
  std::string text = fmt::format("\"{}\"\n{{\n\t\"$basetexture\" \"{}\"\n", shader, name);
  for (const auto& [key, value] : parameters) text += fmt::format("\t\"{}\" \"{}\"\n", key, value);
  level.map.pak.add("materials/" + name + ".vmt", text + "}\n");
}

void packWorldMaterials(Level& level) {
  const auto add = [&](const std::string& name, std::uint32_t size, const Painter& painter,
                       const test::MapEntity& parameters = {}) {
    level.map.addMaterial(packTexture(level, name, paint(size, painter)));
    packVmt(level, name, "LightmappedGeneric", parameters);
  };
  add("demo/ashlar", 256, ashlar);
  add("demo/limestone", 128, limestone);
  add("demo/plaster", 128, plaster(0xDCB888, 0xD0A474));
  add("demo/whitewash", 64, plaster(0xD4D0C8, 0xCCC4B8));
  add("demo/roof", 128, roofTiles);
  add("demo/beam", 64, planks(0x6C4830));
  add("demo/painted_wood", 64, planks(0x287C88));
  add("demo/tiles", 128, floorTiles,
      {{"$bumpmap", "demo/tiles_normal"},
       {"$envmap", std::string(kCubemap)},
       {"$envmaptint", "[.3 .3 .3]"},
       {"$fresnelreflection", "0.1"}});
  packTexture(level, "demo/tiles_normal", paint(128, floorTileNormals),
              {.pixels = VtfPixels::Bgr888, .flags = test::kVtfNormalMap});
  add("tools/toolsskybox", 8, mottled(0x90C0F0), {{"%compilesky", "1"}});
  add("tools/toolstrigger", 8, mottled(0xF09020), {{"%compiletrigger", "1"}});

  level.map.addMaterial(packTexture(level, "demo/lawn", paint(256, grass)));
  packTexture(level, "demo/cobbles", paint(256, cobbles));
  packVmt(level, "demo/lawn", "WorldVertexTransition", {{"$basetexture2", "demo/cobbles"}});

  level.map.addMaterial(packTexture(level, "demo/sun_mosaic", paint(128, sunMosaic),
                                    {.pixels = VtfPixels::Dxt5, .flags = test::kVtfClamp}));
  packVmt(level, "demo/sun_mosaic", "LightmappedGeneric", {{"$decal", "1"}, {"$translucent", "1"}});
}

void packModelMaterials(Level& level) {
  const auto add = [&](const std::string& name, std::uint32_t size, const Painter& painter,
                       std::string_view shader = "VertexLitGeneric") {
    packTexture(level, "models/demo/" + name, paint(size, painter));
    packVmt(level, "models/demo/" + name, shader);
  };
  add("needles", 128, foliage(0x2C5028, 0x5C7C34));
  add("leaves", 128, foliage(0x407028, 0x88A83C));
  add("blossom", 128, foliage(0x407028, 0x78983C, 0.56F));
  add("marble", 64, limestone);
  add("water", 128, water);
  add("clay", 32, mottled(0xC06C40));
  add("bronze", 32, mottled(0xA88038));
  add("iron", 8, mottled(0x302C2C));
  add("amber_glass", 8, mottled(0xFFD890), "UnlitGeneric");
  add("teal_glass", 8, mottled(0x98F8F0), "UnlitGeneric");
  add("rose_glass", 8, mottled(0xFFA0C0), "UnlitGeneric");
}

}  // namespace

void packMaterials(Level& level) {
  packWorldMaterials(level);
  packModelMaterials(level);
}

}  // namespace bsp_to_glb::demo
