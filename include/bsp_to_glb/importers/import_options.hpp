#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/assets/map_files.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/formats/vtf/vtf.hpp"
#include "bsp_to_glb/lighting/bake/quality.hpp"

namespace bsp_to_glb::importers {

/// Which of the two kinds of light that a compiled Source map may store is used.
enum class LightSetChoice : std::uint8_t { Auto, Ldr, Hdr, None };

/// What to do about a face that breaks the data preset's contract, although the game loads it.
enum class OnMalformedFace : std::uint8_t { Fail, Warn };

/// What goes into a level, and where it comes from. A part that is left out costs no time.
struct ImportOptions {
  bool props = true;
  bool sky = true;
  bool animations = true;
  bool colliders = false;
  /// Whether the level has fog, sprites, cubemaps and the rest of a `level::Environment`.
  bool environment = false;
  /// Whether materials say how the game shades them. It needs `environment`.
  bool shading = false;
  /// Whether the level has each of these members. The last three need the first.
  bool logic = false;
  bool sounds = false;
  bool particles = false;
  /// With this, props also have the skins and sequences that the logic asks for.
  bool collision = false;
  /// Whether the solid shapes of the world become one.
  bool joinColliders = false;
  /// Whether the faces that an editor's brushes hide from each other are removed.
  bool csg = true;
  /// Whether light is baked for an editor's file, and whether for a compiled map too.
  bool bakesLight = false;
  bool relights = false;
  std::optional<lighting::Quality> lightQuality;
  std::uint32_t propLod = 0;
  /// Applied after those that a Quake-family map names.
  std::vector<Path> qsmatFiles;

  // For a model that is converted on its own.
  std::uint32_t skin = 0;
  std::uint32_t body = 0;
  /// Other models whose sequences it takes too.
  std::vector<Path> animationsFrom;
  /// Which sequences become clips: a pattern with `*` and `?`, or "none".
  std::string sequences = "*";

  /// Which image of a texture is converted, on its own or in a texture package.
  vtf::Selection textureSelection;

  // The rest is for compiled Source maps.
  LightSetChoice lightSet = LightSetChoice::Auto;
  /// Whether to list the lights that the lightmaps were made from.
  bool worldLights = true;
  OnMalformedFace onMalformedFace = OnMalformedFace::Warn;
  assets::OnBadMountedFile onBadMountedFile = assets::OnBadMountedFile::Warn;

  bool needsBrushShapes() const { return colliders || collision || bakesLight; }
};

}  // namespace bsp_to_glb::importers
