#pragma once

#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/quake/quake_image.hpp"
#include "bsp_to_glb/importers/quake/texture_names.hpp"
#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/level/material.hpp"

namespace bsp_to_glb::importers {

/// The images of one texture name. All but the first come only from QSMAT.
struct QuakeImages {
  std::optional<QuakeImage> diffuse;
  std::optional<QuakeImage> normal;
  std::optional<QuakeImage> specular;
  std::optional<QuakeImage> luminance;
  bool fullbright = false;
};

/// From a texture of GoldSrc's decals.wad.
level::Material makeGoldSrcDecal(const QuakeImage& image, ImageLibrary& library);

level::Material makeQuakeMaterial(std::string_view name, const QuakeImages& images,
                                  const QuakeTraits& traits, const game::QuakeRendering& rendering,
                                  ImageLibrary& library);

/// Says what the game does beyond the material's glTF form. `frames` has one image or more.
void addQuakeShading(level::Material& material, const std::vector<QuakeImage>& frames,
                     const QuakeTraits& traits, const game::QuakeRendering& rendering,
                     ImageLibrary& library);

}  // namespace bsp_to_glb::importers
