#include "bsp_to_glb/importers/quake_model/model_assets.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kAbsentModels{
    "absentModels",
    "files that entities are drawn with were not found; give --game the game's folder to see them"};

}  // namespace

std::string_view withoutFileExtension(std::string_view path) {
  const std::size_t last = path.find_last_of("./");
  return last != std::string_view::npos && path[last] == '.' ? path.substr(0, last) : path;
}

std::optional<Blob> ModelAssets::readPart(std::string_view model, std::string_view ending) const {
  if (isModel(input_.kind())) return input_.files().readCompanion(ending);
  return input_.files().read(std::string(withoutFileExtension(model)).append(ending));
}

std::optional<QuakeImage> ModelAssets::findImage(std::string_view path) const {
  std::optional<assets::QuakeTexture> texture = textures_.findImageFile(path);
  if (!texture) return std::nullopt;
  QuakeImage image{.name = toLower(path), .texture = std::move(*texture)};
  const ByteSpan palette = image.texture.indexed.palette;
  if (!palette.empty()) image.palette = quake::readPalette(palette);
  return image;
}

std::optional<QuakeImage> ModelAssets::imageOf(std::string name,
                                               const quake::IndexedTexture& picture,
                                               const Blob& file) const {
  const assets::QuakeTexture texture{.size = picture.size, .indexed = picture, .file = file};
  if (picture.palette.empty() && !isModel(input_.kind()) && !textures_.quakePalette()) {
    reportMissing("texture", "gfx/palette.lmp");
    return std::nullopt;
  }
  const std::optional<quake::Palette> palette = textures_.paletteOf(texture);
  if (!palette) return std::nullopt;
  return QuakeImage{.name = std::move(name), .texture = texture, .palette = *palette};
}

void ModelAssets::reportMissing(std::string_view kind, std::string_view path) const {
  if (isModel(input_.kind())) {
    level_.missing.push_back({.kind = kind, .path = toLower(path)});
  } else {
    input_.context().warnings.note(kAbsentModels, toLower(path));
  }
}

std::size_t ModelAssets::material(const MaterialRequest& request) {
  const auto [found, isNew] =
      materials_.try_emplace({request.image ? request.image->name : request.name, request.hasHoles,
                              request.rendering, request.colour},
                             level_.materials.size());
  if (!isNew) return found->second;

  level::Material material = makeQuakeMaterial(
      request.name, {.diffuse = request.image},
      {.fence = request.hasHoles, .blended = request.blended}, request.rendering, level_.images);
  material.shader.name = "model";
  std::copy(request.colour.begin(), request.colour.end(), material.shader.tint.colour.begin());
  const auto [red, green, blue] = request.colour;
  level::Pbr& pbr = material.base.pbr;
  pbr.baseColour *= Vec4(srgbToLinear(Vec3(red, green, blue) / 255.0F), 1);
  if (request.clamped && pbr.baseTexture) pbr.baseTexture->clampU = pbr.baseTexture->clampV = true;
  return level_.add(std::move(material));
}

}  // namespace bsp_to_glb::importers
