#pragma once

#include "bsp_to_glb/importers/quake/materials.hpp"
#include "bsp_to_glb/importers/quake/quake_input.hpp"

namespace bsp_to_glb::importers {

/// Finds the files that models need, and adds their materials to a level. It is for one thread.
class ModelAssets {
 public:
  /// All must outlive this.
  ModelAssets(const QuakeInput& input, const assets::QuakeTextures& textures, level::Level& level)
      : input_(input), textures_(textures), level_(level) {}

  const QuakeInput& input() const { return input_; }

  /// The file whose name is the model's with `ending` in place of its extension.
  std::optional<Blob> readPart(std::string_view model, std::string_view ending) const;
  /// A PCX, PNG, JPEG, TGA or BMP file of the game.
  std::optional<QuakeImage> findImage(std::string_view path) const;
  /// A picture inside `file`. Nothing if it needs Quake's palette, and that is missing.
  std::optional<QuakeImage> imageOf(std::string name, const quake::IndexedTexture& picture,
                                    const Blob& file) const;
  /// A warning for a model that is converted on its own. For a map it is a note, as maps are often
  /// converted without their game.
  void reportMissing(std::string_view kind, std::string_view path) const;

  struct MaterialRequest {
    std::string name;
    /// Without it, the material is grey.
    std::optional<QuakeImage> image;
    bool hasHoles = false;
    /// By the image's alpha.
    bool blended = false;
    game::QuakeRendering rendering;
    /// Multiplies the image; sRGB.
    std::array<std::uint8_t, 3> colour{255, 255, 255};
    bool clamped = false;
  };
  /// The index in `Level::materials`.
  std::size_t material(const MaterialRequest& request);

 private:
  using MaterialKey =
      std::tuple<std::string, bool, game::QuakeRendering, std::array<std::uint8_t, 3>>;

  const QuakeInput& input_;
  const assets::QuakeTextures& textures_;
  level::Level& level_;
  std::map<MaterialKey, std::size_t> materials_;
};

/// "models/a" for "models/a.mdl".
std::string_view withoutFileExtension(std::string_view path);

}  // namespace bsp_to_glb::importers
