#pragma once

#include "bsp_to_glb/formats/quake/lightmaps.hpp"
#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::importers {

/// The light of the faces of a compiled Quake, Quake II or GoldSrc map.
class QuakeLightmaps : public level::Lightmaps {
 public:
  /// `samples` lie in the map, which must outlive this, or else in `litFile`.
  QuakeLightmaps(std::vector<quake::Lightmap> faces, const quake::LightSamples& samples,
                 std::optional<Blob> litFile, const EntityList& entities)
      : faces_(std::move(faces)),
        samples_(samples),
        litFile_(std::move(litFile)),
        styles_(entities) {}

  std::size_t size() const override { return faces_.size(); }
  Layout layout(std::size_t index) const override;
  lighting::LightGrid atStart(std::size_t index) const override;
  lighting::LightGrid ofStyle(std::size_t index, std::size_t slot,
                              std::size_t direction) const override;

 private:
  template <class Wanted>
  lighting::LightGrid sumOfSlots(const quake::Lightmap& lightmap, Wanted&& isWanted) const;

  std::vector<quake::Lightmap> faces_;
  quake::LightSamples samples_;
  std::optional<Blob> litFile_;
  game::LightStyles styles_;
};

}  // namespace bsp_to_glb::importers
