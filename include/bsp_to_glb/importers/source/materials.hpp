#pragma once

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/importers/source/cubemaps.hpp"
#include "bsp_to_glb/importers/source/texture_images.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers::source {

enum class Usage : std::uint8_t {
  Brush,
  Model,
  Decal,          // not drawn without its texture, as are the rest
  Sprite,         // cut out and two-sided
  TurningSprite,  // the same, and it turns to the viewer
  Effect,         // of an entity's sprite or beam
  Rope,
  Sky,
};

struct MaterialRequest {
  std::string_view material;
  Usage usage = Usage::Brush;
  level::Tint tint;
  /// The linear colour to draw if the texture is missing.
  Vec3 standIn{0.4F};
  /// Texinfo flags, which say whether a missing material is water or lets light through.
  std::uint32_t surfaceFlags = 0;
  /// Its place in the map's list of materials.
  std::optional<std::size_t> sourceIndex;
};

struct MaterialOptions {
  /// As in `ImportOptions`.
  bool shading = false;
  /// Whether the map is shown with HDR light, and so with its HDR cubemaps.
  bool hdr = false;
};

/// Turns Source materials into a level's, by the game's rules, and lists what is missing.
class MaterialImporter {
 public:
  MaterialImporter(level::Level& level, const assets::MaterialResolver& resolver,
                   const MaterialOptions& options)
      : level_(level),
        resolver_(resolver),
        withShading_(options.shading),
        cubemaps_(level.environment, resolver, options.hdr) {}

  /// Reads materials and their base textures side by side, so that `find` need not wait for each.
  void prefetch(std::span<const std::string> materials, ThreadPool& pool) const;

  /// Nothing if it is not to be drawn. Materials that differ only in their cubemap become one.
  std::optional<std::size_t> find(const MaterialRequest& request);

  /// The one that a material names, if materials get their shading.
  std::optional<std::size_t> cubemapOf(std::string_view material);
  CubemapImporter& cubemaps() { return cubemaps_; }

 private:
  const vmt::Parameters* parameters(std::string_view material);

  level::Level& level_;
  const assets::MaterialResolver& resolver_;
  bool withShading_;
  CubemapImporter cubemaps_;
  Budget valueBytes_{"bytes in the values of materials", limits::kMaterialValueBytes};

  std::map<std::tuple<std::string, Usage, level::Tint>, std::optional<std::size_t>> byName_;
  std::map<std::tuple<std::string, vmt::Values, Usage, level::Tint>, std::optional<std::size_t>>
      byContent_;
};

/// "brick/wall" for the compiler's patch "maps/de_dust/brick/wall_64_-32_128". In lower case.
std::string originalMaterialName(std::string_view name);

struct MaterialLookup {
  /// Null if the material is missing, or one that it patches is.
  const vmt::Material* material = nullptr;
  /// The path of that missing file.
  std::string missingPath;
};

/// Falls back on the original name: a map that was packed without its patches still has the
/// materials that they patched.
MaterialLookup lookUpMaterial(const assets::MaterialResolver& resolver, std::string_view name);

}  // namespace bsp_to_glb::importers::source
