#pragma once

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/importers/source_bsp/face_lights.hpp"
#include "bsp_to_glb/importers/source_bsp/map_space.hpp"

namespace bsp_to_glb::importers::source {

/// A compiled Source map with its lump patches, and the files that it can see.
class SourceMap : public Input {
 public:
  SourceMap(const Blob& file, const ImportContext& context);

  InputKind kind() const override { return InputKind::SourceBsp; }
  const EntityList& entities() const override { return map_.entities(); }
  std::int32_t bspVersion() const override { return map_.version(); }
  const SourceMap* asSourceMap() const override { return this; }

  const assets::MapFiles* gameFiles() const override { return &assets().files; }
  const assets::MaterialResolver* materialResolver() const override { return &resolver(); }

  const bsp::Map& lumps() const { return map_; }
  const LightSet& lightSet() const;
  const BspFaces& faces() const;
  const FaceLights& lights() const;
  /// The lumps that `faces` reads, and those that `level` reads besides, to unpack beforehand.
  std::vector<bsp::Lump> faceLumps() const;
  std::vector<bsp::Lump> levelLumps() const;

  const assets::MaterialResolver& resolver() const { return assets().resolver; }
  const assets::ModelLoader& models() const { return assets().models; }

  /// `lights`, unless the game shows the map at full brightness. Then no face is lit.
  const FaceLights& shownLights() const;
  bool isLit() const { return shownLights().set().lighting.has_value(); }
  const MapSpace& space() const;
  /// `group`, unless `bounds` are in the 3D skybox; nothing if that is left out.
  std::optional<level::Group> groupAt(const Box& bounds, level::Group group) const;
  std::optional<level::Group> groupAt(const Vec3& point, level::Group group) const {
    return groupAt(Box{.min = point, .max = point}, group);
  }

 private:
  struct Assets {
    Assets(const bsp::Map& map, const ImportContext& context);
    assets::MapFiles files;
    assets::MaterialResolver resolver;
    assets::ModelLoader models;
  };

  const Assets& assets() const;
  game::Engine engine() const override { return game::Engine::Source; }
  game::BrushShapes brushShapes() const override;
  void buildLevel(level::Level& level) const override;

  bsp::Map map_;
  Lazy<LightSet> lightSet_;
  Lazy<BspFaces> faces_;
  Lazy<FaceLights> lights_;
  Lazy<std::optional<FaceLights>> fullBrightness_;
  Lazy<std::unique_ptr<Assets>> assets_;
  Lazy<std::unique_ptr<MapSpace>> space_;
};

}  // namespace bsp_to_glb::importers::source
