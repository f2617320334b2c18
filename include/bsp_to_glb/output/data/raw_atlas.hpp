#pragma once

#include "bsp_to_glb/formats/atlas_description/atlas_description.hpp"
#include "bsp_to_glb/image/image.hpp"
#include "bsp_to_glb/importers/source_bsp/face_lights.hpp"
#include "bsp_to_glb/lighting/atlas_packer.hpp"

namespace bsp_to_glb::output {

/// Where each face's light lies in an atlas: what a data GLB's TEXCOORD_1 is made from.
struct AtlasMapping {
  static constexpr std::int32_t kOwnProjection = -1;
  struct Place {
    Vec2 corner;
    std::int32_t projection = kOwnProjection;  // into `projections`
  };
  Vec2 size{1};
  std::vector<std::optional<Place>> faces;
  std::vector<importers::source::LuxelProjection> projections;

  const importers::source::LuxelProjection* projection(std::size_t face) const {
    const bool own = !faces[face] || faces[face]->projection == kOwnProjection;
    return own ? nullptr : &projections[faces[face]->projection];
  }
  Vec2 uv(const Place& place, const Vec2& luxel) const {
    return (place.corner + luxel + 0.5F) / size;
  }
};

/// The stored samples of every style of every lit face, byte for byte, without padding.
class RawAtlas {
 public:
  /// The flat light, and the three directions of bumped faces.
  static constexpr std::size_t kLayers = 4;

  RawAtlas(const importers::source::FaceLights& lights, std::uint32_t maxWidth);

  const importers::source::FaceLights& lights() const { return lights_; }
  glm::uvec2 size() const { return layout_.size; }
  /// `light` is a place in `lights().all()`.
  glm::uvec2 corner(std::size_t light, std::size_t slot) const {
    return layout_.corners[firstRectangle_[light] + slot];
  }
  /// If not, the three directional layers are all zero.
  bool hasBumpedFaces() const;
  /// Paints the rows from `firstRow` on into `rows`, which are as wide as the atlas.
  void paint(std::size_t layer, std::uint32_t firstRow, Image& rows) const;
  AtlasMapping mapping(std::size_t faceCount) const;

 private:
  struct Rectangle {
    std::uint32_t light;
    std::uint32_t slot;
    std::uint32_t shelfEnd;  // neither it nor any before it reaches this row
  };

  const importers::source::FaceLights& lights_;
  std::vector<Rectangle> byRow_;
  std::vector<std::uint32_t> firstRectangle_;
  lighting::AtlasLayout layout_;
};

/// Finds each face in the description of an atlas that was made elsewhere.
AtlasMapping matchDescribedAtlas(const importers::source::BspFaces& faces,
                                 const AtlasDescription& description);

}  // namespace bsp_to_glb::output
