#pragma once

#include "bsp_to_glb/game/light_styles.hpp"
#include "bsp_to_glb/importers/source_bsp/face_lights.hpp"
#include "bsp_to_glb/level/light.hpp"

namespace bsp_to_glb::importers::source {

/// The light of the drawn faces of a compiled Source map.
class StoredLightmaps : public level::Lightmaps {
 public:
  /// `used` are places in `lights.all()`. `faces` and `lights` must outlive this.
  StoredLightmaps(const BspFaces& faces, const FaceLights& lights, std::vector<std::size_t> used)
      : faces_(faces), lights_(lights), used_(std::move(used)), styles_(faces.map().entities()) {}

  std::size_t size() const override { return used_.size(); }
  Layout layout(std::size_t index) const override;
  lighting::LightGrid atStart(std::size_t index) const override;
  lighting::LightGrid ofStyle(std::size_t index, std::size_t slot,
                              std::size_t direction) const override;

 private:
  const FaceLight& lightAt(std::size_t index) const { return lights_.all()[used_[index]]; }

  const BspFaces& faces_;
  const FaceLights& lights_;
  std::vector<std::size_t> used_;
  game::LightStyles styles_;
};

}  // namespace bsp_to_glb::importers::source
