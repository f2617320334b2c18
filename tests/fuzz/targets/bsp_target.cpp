#include "bsp_to_glb/formats/bsp/blend_weights.hpp"
#include "bsp_to_glb/formats/bsp/detail_props.hpp"
#include "bsp_to_glb/formats/bsp/lights.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/formats/bsp/overlays.hpp"
#include "bsp_to_glb/formats/bsp/prop_references.hpp"
#include "bsp_to_glb/formats/bsp/visibility.hpp"
#include "bsp_to_glb/formats/map_format.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

void decodeTables(const bsp::Map& map) {
  using bsp::Lump;
  tryEach({[&] { bsp::planes(map).decodeAll(); }, [&] { bsp::texInfos(map).decodeAll(); },
           [&] { bsp::faces(map, Lump::Faces).decodeAll(); }, [&] { bsp::edges(map).decodeAll(); },
           [&] { bsp::primitives(map).decodeAll(); }, [&] { bsp::dispInfos(map).decodeAll(); },
           [&] { bsp::dispVertices(map).decodeAll(); }, [&] { bsp::nodes(map).decodeAll(); },
           [&] { bsp::brushes(map).decodeAll(); }, [&] { bsp::brushSides(map).decodeAll(); },
           [&] { bsp::materialNames(map); }});
}

void decodeLight(const bsp::Map& map, bool hdr) {
  bsp::decodeWorldLights(map, hdr);
  const bsp::LeafAmbience ambience(map, hdr);
  const Table<bsp::Leaf> leaves = bsp::leaves(map);
  for (std::size_t i = 0; i < leaves.size(); ++i) ambience.samples(i, leaves[i]);
}

void decodeVisibility(const bsp::Map& map) {
  const bsp::Visibility visibility(map);
  for (std::size_t i = 0; i < visibility.clusterCount(); ++i) visibility.visibleFrom(i);
}

void decodeBlendWeights(const bsp::Map& map) {
  const bsp::BlendWeights weights(map);
  for (std::size_t i = 0; i < bsp::dispInfos(map).size(); ++i) weights.of(i);
}

void decodeDetails(const bsp::Map& map) {
  if (const auto lump = map.gameLump("dprp")) bsp::decodeDetailProps(*lump);
}

/// A map, and perhaps a lump patch.
Blob fuzzBsp(const Blob& input) {
  const std::vector<Blob> files = splitFiles(input, 2);
  const Blob file = withoutBzip2(files[0]);
  identifyMap(file.bytes());
  Warnings warnings;
  bsp::Map map(file, warnings);
  if (!files[1].empty()) map.applyPatch(files[1]);
  tryEach({[&] { decodeTables(map); }, [&] { decodeLight(map, false); },
           [&] { decodeLight(map, true); }, [&] { decodeVisibility(map); },
           [&] { decodeDetails(map); }, [&] { map.placedModels(); },
           [&] { bsp::findPropReferences(map); }, [&] { decodeBlendWeights(map); },
           [&] { bsp::cubemapOrigins(map).decodeAll(); },
           [&] { bsp::decodeOverlays(map, bsp::Lump::Overlays); },
           [&] { bsp::decodeOverlays(map, bsp::Lump::WaterOverlays); }});
  return {};
}

const Registration bspTarget("bsp", fuzzBsp);

}  // namespace
}  // namespace bsp_to_glb::fuzz
