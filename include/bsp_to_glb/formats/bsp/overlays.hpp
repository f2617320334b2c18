#pragma once

#include <array>
#include <optional>

#include "bsp_to_glb/formats/bsp/bsp_file.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::bsp {

struct Overlay {
  std::size_t index;  // in its lump
  std::int32_t id;
  std::int32_t texInfo;  // gives the material, nothing else
  std::uint32_t renderOrder;
  std::vector<std::int32_t> faces;
  Vec2 uRange;
  Vec2 vRange;
  std::array<Vec2, 4> corners;  // along `u` and `v`, from `origin`
  Vec3 origin;
  Vec3 u;
  Vec3 v;
  Vec3 normal;
  std::optional<Vec2> fadeDistancesSquared;
  Rgba8 tint{255};
};

/// Trouble here costs only the overlays, so it is reported and not thrown.
struct OverlayLump {
  enum class State { Sound, UnknownVersion, PartialRecord, BadRecords };
  State state = State::Sound;
  std::size_t storedCount = 0;
  std::vector<Overlay> overlays;  // without the bad records
};

/// `lump` is `Overlays` or `WaterOverlays`.
OverlayLump decodeOverlays(const BspFile& file, Lump lump);

}  // namespace bsp_to_glb::bsp
