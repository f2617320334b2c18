#pragma once

#include "bsp_to_glb/scene/level.hpp"
#include "bsp_to_glb/scene/source/texture_images.hpp"

namespace bsp_to_glb::scene::source {

/// What an entity or prop does to its materials.
struct Tint {
  std::array<std::uint8_t, 4> colour{255, 255, 255, 255};  // sRGB and alpha
  bool additive = false;

  auto operator<=>(const Tint&) const = default;
};

enum class Usage : std::uint8_t {
  Brush,
  Model,
  Decal,   // not drawn without its texture, as are the rest
  Sprite,  // cut out and two-sided
  Rope,
  Sky,
};

struct LookRequest {
  std::string_view material;
  Usage usage = Usage::Brush;
  Tint tint;
  /// The linear colour to draw if the texture is missing.
  Vec3 standIn{0.4F};
  /// Texinfo flags, which say whether a missing material is water or lets light through.
  std::uint32_t surfaceFlags = 0;
  std::optional<std::size_t> manifestIndex;
};

/// Turns Source materials into a level's looks, by the game's rules, and lists what is missing.
class Looks {
 public:
  Looks(Level& level, const assets::MaterialResolver& resolver, const SceneOptions& options)
      : level_(level), resolver_(resolver), images_(level.images, options.maxTextureSize) {}

  /// Reads materials and their base textures side by side, so that `find` need not wait for each.
  void prefetch(std::span<const std::string> materials, ThreadPool& pool) const;

  /// Nothing if it is not to be drawn. Materials that differ only in their cubemap share a look.
  std::optional<std::size_t> find(const LookRequest& request);

 private:
  const vmt::Parameters* parameters(std::string_view material);

  Level& level_;
  const assets::MaterialResolver& resolver_;
  TextureImages images_;
  std::map<std::tuple<std::string, Usage, Tint>, std::optional<std::size_t>> byName_;
  std::map<std::tuple<std::string, vmt::Values, Usage, Tint>, std::optional<std::size_t>>
      byContent_;
};

/// "brick/wall" for the compiler's patch "maps/de_dust/brick/wall_64_-32_128". In lower case.
std::string originalMaterialName(std::string_view name);

}  // namespace bsp_to_glb::scene::source
