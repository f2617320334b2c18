#pragma once

#include "bsp_to_glb/formats/qsmat/qsmat.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/scene/quake/looks.hpp"

namespace bsp_to_glb::scene {

/// What the builder of a Quake-family map, compiled or not, works with besides the map.
struct QuakeSetting {
  const assets::QuakeFiles& files;
  /// Applied after those that the map names.
  const std::vector<Path>& qsmatFiles;
  Warnings& warnings;
};

/// Turns texture names into a level's looks, with QSMAT applied. Names match in any case. It is
/// for one thread, and the level does not need it afterwards.
class QuakeTextureLibrary {
 public:
  /// `entities` and `level` must outlive this. The first entity is the world.
  QuakeTextureLibrary(const EntityList& entities, quake::Family family, const QuakeSetting& setting,
                      Level& level);

  /// Adds a compiled map's own texture, or only its size. Its bytes must outlive the level.
  void embed(const quake::IndexedTexture& texture);

  /// Reads no file. `surfaceFlags` are Quake II's, or 0.
  QuakeTraits traits(std::string_view name, std::uint32_t surfaceFlags) const;
  /// The texels that one repeat covers. Warns if it has to guess, unless for a tool's texture.
  Vec2 size(std::string_view name);
  /// The index in `Level::looks`.
  std::size_t look(std::string_view name, std::uint32_t surfaceFlags,
                   const QuakeRendering& rendering = {});
  /// Adds the map's sky to the level, given one of its sky textures: the skybox that the world
  /// names, or else Quake's clouds.
  void addSky(std::string_view name);

  /// Whether a QSMAT file gave any material.
  bool hasOverrides() const { return !overrides_.empty(); }

 private:
  struct Entry {
    QuakeImages images;
    Vec2 size{0};
  };
  void readOverrides(std::string_view text);
  const Entry& entry(std::string_view name);
  std::optional<QuakeImage> usable(std::string_view name,
                                   std::optional<assets::QuakeTexture> texture) const;
  std::optional<QuakeImage> overrideImage(const std::string& path);
  bool addSkybox();

  Entity world_;
  quake::Family family_;
  Warnings& warnings_;
  Level& level_;
  assets::QuakeTextures textures_;
  bool allowWal_;
  // By name in lower case.
  std::map<std::string, qsmat::Material> overrides_;
  std::map<std::string, glm::uvec2> claimedSizes_;
  std::map<std::string, Entry> entries_;
  std::map<std::tuple<std::string, bool, bool, QuakeRendering>, std::size_t> looks_;
};

}  // namespace bsp_to_glb::scene
