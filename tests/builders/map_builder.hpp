#pragma once

#include <functional>

#include "builders/map_file.hpp"
#include "builders/map_parts.hpp"
#include "builders/zip_builder.hpp"

namespace bsp_to_glb::test {

/// Builds Source maps. It shares no code with the reader.
///
///     MapBuilder map;
///     map.light(map.addFloor(128, {.material = "brick/wall"}), Vec3(0.5F));
///     const Bytes file = map.bytes({.version = 21});
///
/// Each `add` returns the index that the thing has in the file. Parts that need no bookkeeping
/// are pushed straight onto their lists, and any part may be edited afterwards.
struct MapBuilder {
  std::vector<MapMaterial> materials;
  std::vector<MapFace> faces;
  std::vector<MapBrush> brushes;
  std::vector<MapModel> models{MapModel{}};
  std::vector<MapEntity> entities{MapEntity{{"classname", "worldspawn"}}};
  /// With none, one cell holds the whole world and the map has no visibility lump.
  std::vector<MapCell> cells;
  std::vector<MapAmbientSample> ambientSamples;
  std::vector<MapWorldLight> worldLights;
  std::vector<MapStaticProp> staticProps;
  MapPropLayout propLayout = MapPropLayout::Tf2V10;
  std::vector<std::string> detailModels;
  std::vector<MapDetailSprite> detailSprites;
  std::vector<MapDetailProp> detailProps;
  std::vector<MapOverlay> overlays;
  ZipBuilder pak;

  std::size_t addMaterial(MapMaterial material);
  /// The index of the material, which is added if it is new.
  std::size_t materialIndex(const std::string& name);

  /// `corners` run clockwise from the front.
  std::size_t addPolygon(std::vector<Vec3> corners, const MapSurface& surface = {});
  /// A square that faces up. Its corners are `origin`, then +Y, +X +Y and +X from there.
  std::size_t addFloor(float size, const MapSurface& surface = {}, const Vec3& origin = Vec3(0));
  /// A brush and its faces, which look to +X, -X, +Y, -Y, +Z and -Z. Returns the first face.
  std::size_t addBox(const Box& box, const MapSurface& surface = {});
  /// Six faces that look inward, in the order of `addBox`, and a cell. Returns the first face.
  std::size_t addRoom(const Box& box, const MapSurface& surface = {});
  /// A brush with no faces.
  std::size_t addBrush(MapBrush brush, const MapSurface& surface = {});

  /// Returns `face`. Displace a face before lighting it: the lightmap's size changes.
  std::size_t displace(std::size_t face, MapDisplacement displacement = {});
  /// Each call adds a style to the face. Returns `face`.
  std::size_t light(std::size_t face, const Vec3& colour, MapLightmap lightmap = {});
  std::size_t light(std::size_t face, const std::function<Vec3(const MapLuxel&)>& colourAt,
                    MapLightmap lightmap = {});

  std::size_t addEntity(const std::string& classname, const MapEntity& keys = {});
  /// Adds a brush model and its entity. The faces and brushes added from now on are this
  /// model's, so finish the world first. Returns the model's index.
  std::size_t beginModel(const std::string& classname, const MapEntity& keys = {});
  std::size_t addOverlay(MapOverlay overlay);

  /// World lights and ambient samples go into each lighting set that a face has, or else LDR.
  MapFile file(const MapEncoding& format = {}) const;
  Bytes bytes(const MapEncoding& format = {}) const { return file(format).bytes(); }
};

/// The corners of one side of a box, clockwise from outside. Sides are as in `addBox`.
std::vector<Vec3> boxSide(const Box& box, int side);

}  // namespace bsp_to_glb::test
