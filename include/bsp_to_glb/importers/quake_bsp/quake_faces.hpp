#pragma once

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/quake/lightmaps.hpp"
#include "bsp_to_glb/importers/quake/texture_library.hpp"

namespace bsp_to_glb::importers {

/// Turns the faces of a compiled Quake, Quake II or GoldSrc map into surfaces.
class QuakeFaces {
 public:
  /// What a brush model's faces belong to.
  struct Owner {
    std::size_t node = 0;
    bool isEntity = false;
    bool hidden = false;
    game::QuakeRendering rendering;
  };

  /// Adds the map's own textures to `textures`. The references must outlive this.
  QuakeFaces(const quake::Bsp& bsp, std::optional<Blob> litFile, QuakeTextureLibrary& textures,
             Warnings& warnings);

  void addModel(std::size_t index, const Owner& owner, std::vector<level::Surface>& surfaces);
  /// The first that a face has had.
  const std::optional<std::string>& skyTexture() const { return skyTexture_; }
  /// Those of the world, once its model has been added.
  void addSkyFaces(level::Environment& environment);
  /// The light that the surfaces refer to, or null if they have none. Call it once, at the end.
  std::unique_ptr<const level::Lightmaps> takeLightmaps();

 private:
  /// What the faces of one texinfo share, within one model.
  struct TextureUse {
    std::size_t node = SIZE_MAX;
    std::optional<std::size_t> material;  // none if they are not drawn
    std::array<Vec4, 2> uvAxes{};
    bool darkWithoutLight = false;
    bool liquid = false;
    bool sky = false;
  };

  void embedTextures();
  const TextureUse& textureUseOf(std::size_t index, const Owner& owner);
  void addFace(std::uint32_t index, const quake::Model& model, const Owner& owner,
               std::vector<level::Surface>& surfaces);
  std::optional<quake::Lightmap> lightmapOf(std::size_t face, const TextureUse& use) const;

  const quake::Bsp& bsp_;
  Warnings& warnings_;
  QuakeTextureLibrary& textures_;
  std::optional<Blob> litFile_;
  quake::Lightmaps lightmaps_;
  /// A compiler that found no lamp leaves every sample at 0.
  bool hasLight_ =
      asText(lightmaps_.samples().bytes.bytes()).find_first_not_of('\0') != std::string_view::npos;
  std::vector<std::string> textureNames_;
  std::vector<TextureUse> textureUses_{bsp_.texinfos.size()};
  std::optional<std::string> skyTexture_;
  std::vector<std::uint32_t> skyFaces_;
  std::vector<quake::Lightmap> lit_;  // one for each of the lightmaps
  std::vector<Vec3> corners_;
  Budget allCorners_{"corners of faces", limits::kQuakeCorners(bsp_.surfedges.size())};
  Budget allLuxels_{"luxels of faces", limits::kLuxels(lightmaps_.samples().size())};
};

}  // namespace bsp_to_glb::importers
