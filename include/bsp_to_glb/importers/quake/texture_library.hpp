#pragma once

#include "bsp_to_glb/formats/qsmat/qsmat.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/importers/quake/materials.hpp"
#include "bsp_to_glb/importers/quake/quake_input.hpp"

namespace bsp_to_glb::importers {

/// Turns texture names into a level's materials, with QSMAT applied. Names match in any case. It is
/// for one thread, and the level does not need it afterwards.
class QuakeTextureLibrary {
 public:
  /// Both must outlive this. The input's first entity is the world.
  QuakeTextureLibrary(const QuakeInput& input, level::Level& level);

  /// Adds a compiled map's own texture, or only its size. Its bytes must outlive the level.
  /// Returns the name to ask for it by, which is a new one if another texture has its own.
  std::string embed(quake::IndexedTexture texture);

  /// The surface flags and contents of the texture's .wal file, or zeros.
  std::pair<std::uint32_t, std::uint32_t> storedBits(std::string_view name);

  /// Reads no file. `surfaceFlags` are Quake II's, or 0.
  QuakeTraits traits(std::string_view name, std::uint32_t surfaceFlags) const;
  /// The texels that one repeat covers. Warns if it has to guess, unless for a tool's texture.
  Vec2 size(std::string_view name);
  /// The index in `Level::materials`.
  std::size_t material(std::string_view name, std::uint32_t surfaceFlags,
                       const game::QuakeRendering& rendering = {});
  /// Adds the map's sky to the level, given one of its sky textures: the skybox that the world
  /// names, or else Quake's clouds, or else a gradient.
  void addSky(std::string_view name);
  /// Lays GoldSrc's `infodecal` entities on the surfaces that the level has.
  void addDecals();

  const assets::QuakeTextures& finder() const { return textures_; }
  /// Whether a QSMAT file gave any material.
  bool hasOverrides() const { return !overrides_.empty(); }

 private:
  struct Entry {
    QuakeImages images;
    Vec2 size{0};
    std::uint32_t surfaceFlags = 0;
    std::uint32_t contents = 0;
  };
  void readOverrides(std::string_view text);
  const Entry& entry(std::string_view name);
  std::optional<QuakeImage> usable(std::string_view name,
                                   std::optional<assets::QuakeTexture> texture) const;
  std::optional<QuakeImage> overrideImage(const std::string& path);
  std::optional<QuakeImage> findSkySide(std::string_view name, std::string_view suffix) const;
  bool addSkybox();
  std::vector<QuakeImage> framesOf(std::string_view name) const;

  const EntityList& entities_;
  Entity world_;
  quake::Family family_;
  Warnings& warnings_;
  level::Level& level_;
  assets::QuakeTextures textures_;
  bool allowWal_;
  bool withShading_;
  // By name in lower case.
  std::map<std::string, qsmat::Material> overrides_;
  std::map<std::string, quake::IndexedTexture> embedded_;
  std::size_t renamed_ = 0;
  std::map<std::string, Entry> entries_;
  std::map<std::tuple<std::string, bool, bool, game::QuakeRendering>, std::size_t> materials_;
};

}  // namespace bsp_to_glb::importers
