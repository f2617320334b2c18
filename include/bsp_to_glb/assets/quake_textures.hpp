#pragma once

#include "bsp_to_glb/assets/quake_files.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"
#include "bsp_to_glb/formats/quake/archives.hpp"

namespace bsp_to_glb::assets {

/// A texture whose size is known, and whose pixels are not decoded yet.
struct QuakeTexture {
  enum class Kind { Miptex, Wal, ImageFile };
  Kind kind = Kind::Miptex;
  glm::uvec2 size{0};
  quake::IndexedTexture indexed;  // unless it is an image file
  Blob file;                      // that it lies in, unless that is the map
};

/// Finds textures by name: in the map, then in the WADs that it names, then as files under
/// `textures/`. A damaged one counts as missing, with a warning.
class QuakeTextures {
 public:
  /// `files` and `warnings` must outlive this.
  QuakeTextures(const QuakeFiles& files, const Entity& worldspawn, Warnings& warnings);

  /// Adds a texture of the map itself, whose bytes must outlive this.
  void embed(const quake::IndexedTexture& texture);
  /// Without `allowWal`, .wal files are passed over.
  std::optional<QuakeTexture> find(std::string_view name, bool allowWal) const;
  /// From GoldSrc's decals.wad.
  std::optional<QuakeTexture> findDecal(std::string_view name) const;
  /// A PNG, JPEG, TGA, BMP or PCX file of the game.
  std::optional<QuakeTexture> findImageFile(std::string_view path) const;
  /// The texture's own palette, or else the game's. Without either, warns how to supply one.
  std::optional<quake::Palette> paletteOf(const QuakeTexture& texture) const;
  /// Nothing, and no warning, if it is not found.
  std::optional<quake::Palette> quakePalette() const;
  /// Warns of the WADs that the map names and that were not found.
  void warnOfMissingWads() const;

 private:
  struct Wads {
    std::vector<quake::Wad> found;
    std::vector<std::string> missing;
  };
  const Wads& wads() const;
  std::optional<QuakeTexture> findInWads(const std::vector<quake::Wad>& wads,
                                         std::string_view name) const;
  std::optional<QuakeTexture> findLoose(std::string_view name, bool allowWal) const;

  std::optional<quake::Palette> quake2Palette() const;

  const QuakeFiles& files_;
  Warnings& warnings_;
  std::string wadList_;
  bool walsUseQuakePalette_;
  std::unordered_map<std::string, quake::IndexedTexture> embedded_;
  Lazy<Wads> wads_;
  Lazy<std::vector<quake::Wad>> decalWads_;
  Lazy<std::optional<quake::Palette>> quakePalette_;
  Lazy<std::optional<quake::Palette>> quake2Palette_;
};

}  // namespace bsp_to_glb::assets
