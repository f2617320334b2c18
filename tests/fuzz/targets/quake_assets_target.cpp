#include "bsp_to_glb/formats/quake/archives.hpp"
#include "bsp_to_glb/formats/quake/textures.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// A .pak, a WAD, a .pcx or a .wal, by how it starts.
Blob fuzzQuakeAssets(const Blob& input) {
  if (input.text().starts_with("PACK")) {
    const quake::Pak pak(input);
    for (const quake::Pak::Entry& entry : pak.entries()) pak.read(entry);
  } else if (input.text().starts_with("WAD")) {
    const std::optional<quake::IndexedTexture> texture = quake::Wad(input).find("stone");
    if (texture && !texture->indices.empty()) quake::paint(*texture, {});
  } else if (input.text().starts_with('\n')) {
    quake::paint(quake::readPcx(input.bytes()).texture(), {});
  } else {
    quake::paint(quake::readWal(input.bytes()), {});
  }
  return {};
}

const Registration quakeAssetsTarget("quake_assets", fuzzQuakeAssets);

}  // namespace
}  // namespace bsp_to_glb::fuzz
