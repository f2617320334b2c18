#include "bsp_to_glb/formats/quake/brushes.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/formats/quake/lightmaps.hpp"
#include "bsp_to_glb/formats/quake/textures.hpp"
#include "bsp_to_glb/formats/quake/visible_sets.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

void readQuakeFaces(const quake::Bsp& bsp, const Blob& lit) {
  const quake::Lightmaps lightmaps(
      bsp, lit.empty() ? std::nullopt : std::optional(quake::readLit(lit.bytes(), bsp)));
  std::vector<Vec3> corners;
  for (std::size_t face = 0; face < bsp.faces.size(); ++face) {
    bsp.readCorners(bsp.faces[face], corners);
    if (const auto found = lightmaps.find(face, corners)) lightmaps.samples()[found->firstSample];
  }
}

void readQuakeTextures(const quake::Bsp& bsp) {
  for (const ByteView& bytes : quake::splitTextureLump(bsp.textures)) {
    const quake::IndexedTexture texture = quake::readMiptex(bytes);
    if (!texture.indices.empty()) quake::paint(texture, {});
  }
}

void readQuakeVisibleSets(const quake::Bsp& bsp) {
  const quake::VisibleSets sets(bsp);
  for (std::size_t i = 0; i < sets.clusterCount(); ++i) sets.visibleFrom(i);
}

/// A map, and perhaps its .lit file.
Blob fuzzQuakeBsp(const Blob& input) {
  const std::vector<Blob> files = splitFiles(input, 2);
  const quake::Bsp bsp = quake::readBsp(files[0]);
  tryEach({[&] { readQuakeFaces(bsp, files[1]); }, [&] { readQuakeTextures(bsp); },
           [&] { readQuakeVisibleSets(bsp); },
           [&] {
             if (bsp.family == quake::Family::Quake2) quake::readBrushes(bsp);
           }});
  return {};
}

const Registration quakeBspTarget("quake_bsp", fuzzQuakeBsp);

}  // namespace
}  // namespace bsp_to_glb::fuzz
