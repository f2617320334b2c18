#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "builders/map_encoder.hpp"

namespace bsp_to_glb::test {
namespace {

/// The fields that may follow the 56 bytes that all static props share.
enum PropField { Fade, Dx, Levels, Tint, X360, Flags, FlagsEx, Lightmap, Scale, Scales };

struct PropRecord {
  std::uint16_t version;
  std::vector<PropField> tail;
};

PropRecord recordOf(MapPropLayout layout) {
  using Layout = MapPropLayout;
  // clang-format off
  switch (layout) {
    case Layout::V4: return {4, {}};
    case Layout::V5: return {5, {Fade}};
    case Layout::V6: return {6, {Fade, Dx}};
    case Layout::V7: return {7, {Fade, Dx, Tint}};
    case Layout::V8: return {8, {Fade, Levels, Tint}};
    case Layout::V9: return {9, {Fade, Levels, Tint, X360}};
    case Layout::Tf2V7: return {7, {Fade, Dx, Flags, Lightmap}};
    case Layout::Tf2V10: return {10, {Fade, Dx, Flags, Lightmap}};
    case Layout::V10Size76: return {10, {Fade, Levels, Tint, X360, FlagsEx}};
    case Layout::V11Size76: return {11, {Fade, Levels, Tint, FlagsEx, Scale}};
    case Layout::V11Size80: return {11, {Fade, Levels, Tint, X360, FlagsEx, Scale}};
    case Layout::BlackMesaSize76: return {11, {Fade, Dx, Flags, Lightmap, Tint}};
    case Layout::BlackMesaSize80: return {11, {Fade, Dx, Flags, Lightmap, Tint, FlagsEx}};
    case Layout::StrataV12: return {12, {Fade, Levels, Tint, X360, FlagsEx, Scale}};
    case Layout::StrataV13: return {13, {Fade, Levels, Tint, X360, FlagsEx, Scales}};
  }
  // clang-format on
  fail("unknown static prop layout");
}

RecordWriter& putField(RecordWriter& out, const MapStaticProp& prop, PropField field) {
  // clang-format off
  switch (field) {
    case Fade: return out.put(prop.fadeScale);
    case Dx: return out.put(prop.dxLevels);
    case Levels: return out.put(prop.cpuAndGpuLevels);
    case Tint: return out.put(prop.tint);
    case X360: return out.i32(prop.disableX360);
    case Flags: return out.put(prop.flags);
    case FlagsEx: return out.put(prop.flagsEx);
    case Lightmap: return out.put(prop.lightmapResolution);
    case Scale: return out.put(prop.scale.x);
    case Scales: return out.put(prop.scale);
  }
  // clang-format on
  return out;
}

void putNames(ByteWriter& out, const std::vector<std::string>& names) {
  constexpr std::size_t kNameSize = 128;
  out.put(static_cast<std::int32_t>(names.size()));
  for (std::string name : names) {
    name.resize(kNameSize);
    out.text(name);
  }
}

MapGameLump staticPropLump(const MapBuilder& map, const MapTree& tree) {
  const PropRecord layout = recordOf(map.propLayout);
  const bool wideFlags = std::count(layout.tail.begin(), layout.tail.end(), Flags) != 0;
  std::vector<std::string> names;
  std::vector<std::size_t> leaves;
  ByteWriter records;
  for (const MapStaticProp& prop : map.staticProps) {
    const std::size_t model = std::find(names.begin(), names.end(), prop.model) - names.begin();
    if (model == names.size()) names.push_back(prop.model);
    const std::size_t firstLeaf = leaves.size();
    leaves.insert(leaves.end(), prop.leaves.begin(), prop.leaves.end());
    if (prop.leaves.empty()) leaves.push_back(tree.leafAt(prop.origin + Vec3(0, 0, 1)));
    RecordWriter out(records, false);
    out.put(prop.origin, prop.angles).u16(model, firstLeaf, leaves.size() - firstLeaf);
    out.u8(prop.solidity, wideFlags ? 0 : prop.flags);
    out.put(prop.skin, prop.fadeDistances, prop.lightingOrigin);
    for (const PropField field : layout.tail) putField(out, prop, field);
  }
  ByteWriter lump;
  putNames(lump, names);
  RecordWriter out(lump, layout.version >= 12);
  out.i32(leaves.size());
  for (const std::size_t leaf : leaves) out.index(leaf);
  out.i32(map.staticProps.size());
  return {"sprp", layout.version, lump.append(records.bytes()).take()};
}

MapGameLump detailPropLump(const MapBuilder& map, const MapTree& tree) {
  ByteWriter lump;
  putNames(lump, map.detailModels);
  RecordWriter out(lump, false);
  out.i32(map.detailSprites.size());
  for (const MapDetailSprite& sprite : map.detailSprites) out.put(sprite);
  out.i32(map.detailProps.size());
  for (const MapDetailProp& prop : map.detailProps) {
    out.put(prop.origin, prop.angles).u16(prop.index, tree.leafAt(prop.origin + Vec3(0, 0, 1)));
    out.put(encodeLightSample(prop.light)).zeros(8);  // no light styles, sway or shape
    out.u8(prop.orientation).zeros(3).u8(prop.type).zeros(3).put(prop.scale);
  }
  return {"dprp", 4, lump.take()};
}

void encodeOverlay(MapEncoder& encoder, const MapOverlay& overlay, std::size_t id) {
  const std::vector<MapMaterial>& materials = encoder.map.materials;
  const auto material = std::find_if(materials.begin(), materials.end(),
                                     [&](const auto& m) { return m.name == overlay.material; });
  const std::size_t texinfo =
      encoder.texinfoIndex({.material = static_cast<std::int32_t>(material - materials.begin())});
  const std::size_t slots = overlay.onWater ? 256 : 64;
  if (overlay.faces.size() > slots) fail("an overlay has room for {} faces", slots);

  RecordWriter out = encoder.to(overlay.onWater ? lumps::kWaterOverlays : lumps::kOverlays);
  out.i32(id).index(texinfo).u16(overlay.faces.size() | overlay.order << 14).widePadding(2);
  for (const std::size_t face : overlay.faces) out.i32(face);
  out.zeros((slots - overlay.faces.size()) * 4).put(overlay.uRange, overlay.vRange);
  // The third coordinates of the corners carry the U axis and the flip.
  const Vec4 hidden(overlay.uAxis, overlay.flipV ? 1 : 0);
  for (int k = 0; k < 4; ++k) out.put(overlay.corners[k], hidden[k]);
  out.put(overlay.origin, overlay.normal);
}

}  // namespace

void encodeProps(MapEncoder& encoder) {
  const MapBuilder& map = encoder.map;
  encoder.file.gameLumps = {staticPropLump(map, encoder.tree), detailPropLump(map, encoder.tree)};
  for (std::size_t id = 0; id < map.overlays.size(); ++id) {
    encodeOverlay(encoder, map.overlays[id], id);
  }
}

}  // namespace bsp_to_glb::test
