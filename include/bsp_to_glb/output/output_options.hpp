#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bsp_to_glb/assets/contract.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/output/obj/dialect.hpp"
#include "bsp_to_glb/output/page/site.hpp"
#include "bsp_to_glb/output/picture/picture_options.hpp"
#include "bsp_to_glb/output/schematic/schematic_options.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::output {

enum class Preset : std::uint8_t { Data, Scene, Web };

std::string_view nameOf(Preset preset);

/// What decides the content of a map's outputs, once the map is imported.
struct OutputOptions {
  Preset preset = Preset::Scene;
  /// Its atlas width holds for the data preset too.
  scene::SceneOptions scene;
  std::optional<Path> atlasDescription;
  assets::Contract contract = assets::Contract::Baseline;
  std::optional<ObjDialect> objDialect;
  /// Whether each primitive's extras give its number, as the visibility sidecar counts them.
  bool numberChunks = false;
  /// A folder beside the GLB for its images. Without one, they are embedded.
  std::optional<Path> sharedTextureFolder;
  PictureOptions picture;
  SchematicOptions schematic;
  /// If set, a page is part of it.
  std::optional<SiteOptions> site;
};

/// Where each output goes, by its flag in the table of outputs. One that is absent is not made.
using OutputPaths = std::map<std::string_view, Path>;

/// The flags of the outputs that other outputs depend on.
namespace flag {
constexpr std::string_view kOut = "--out";
constexpr std::string_view kVisibility = "--visibility-out";
constexpr std::string_view kDecals = "--decal-overlays-out";
constexpr std::string_view kMaterialManifest = "--material-manifest";
constexpr std::string_view kLightmapAtlas = "--lightmap-atlas";
constexpr std::string_view kLightmapManifest = "--lightmap-manifest";
constexpr std::string_view kTextureFolder = "--texture-output";
constexpr std::string_view kTextureManifest = "--texture-manifest";
constexpr std::string_view kPhysicsManifest = "--physics-manifest";
constexpr std::string_view kPhysicsBinary = "--physics-binary";
constexpr std::string_view kEnvironment = "--environment-out";
constexpr std::string_view kCubemapFolder = "--cubemap-output";
constexpr std::string_view kLogic = "--logic-out";
constexpr std::string_view kSoundFolder = "--sound-output";
constexpr std::string_view kParticles = "--particles-out";
constexpr std::string_view kPakFolder = "--pak-output";
constexpr std::string_view kPakManifest = "--pak-manifest";
}  // namespace flag

}  // namespace bsp_to_glb::output
