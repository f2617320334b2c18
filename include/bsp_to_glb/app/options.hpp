#pragma once

#include <optional>
#include <variant>

#include "bsp_to_glb/core/files.hpp"
#include "bsp_to_glb/formats/vtf/vtf.hpp"
#include "bsp_to_glb/lighting/face_lights.hpp"
#include "bsp_to_glb/output/obj_dialect.hpp"
#include "bsp_to_glb/scene/brush_options.hpp"
#include "bsp_to_glb/scene/scene_options.hpp"

namespace bsp_to_glb::app {

enum class Preset { Data, Scene };

/// Where each output goes. One that is not set is not made.
struct OutputPaths {
  std::optional<Path> glb;  // an OBJ instead, if its name ends so
  std::optional<Path> lightmapAtlas;
  std::optional<Path> lightmapManifest;
  std::optional<Path> materialManifest;
  std::optional<Path> textureFolder;
  std::optional<Path> textureManifest;
  std::optional<Path> props;
  std::optional<Path> visibility;
  std::optional<Path> decals;
  std::optional<Path> collision;
  std::optional<Path> entities;
  std::optional<Path> physicsManifest;
  std::optional<Path> physicsBinary;
  std::optional<Path> pakFolder;
  std::optional<Path> pakManifest;
};

/// What decides the content of a map's outputs.
struct Settings {
  Preset preset = Preset::Data;
  bool sidecars = false;
  bool strict = false;
  lighting::LightSetChoice lightSet = lighting::LightSetChoice::Auto;
  /// Its atlas width holds for both presets.
  scene::SceneOptions scene;
  scene::BrushOptions brushes;
  std::optional<Path> atlasDescription;
  vtf::Selection textureSelection;
  std::optional<Path> mountPlan;
  std::vector<Path> games;
  std::vector<Path> qsmatFiles;
  std::optional<output::ObjDialect> objDialect;
};

/// What a run prints.
struct Display {
  bool json = false;
  bool quiet = false;
  bool timings = false;
};

struct ConvertCommand {
  Path input;
  OutputPaths outputs;
  Settings settings;
  Display display;
  unsigned jobs = 0;
};

struct CampaignOptions {
  std::optional<Path> folder;  // not needed for `list`
  bool list = false;
  bool force = false;
  bool sharedTextures = false;
  bool index = true;
};

struct CampaignCommand {
  std::vector<Path> inputs;
  CampaignOptions options;
  Settings settings;
  /// The flags that can change a map's outputs, but for mounts, in a fixed order.
  std::string flags;
  Display display;
  unsigned jobs = 0;
};

struct DecodePhyCommand {
  Path input;
  Path out;
  std::optional<Path> binaryOut;
};

/// Help or a version.
struct PrintCommand {
  std::string text;
};

using Command = std::variant<ConvertCommand, CampaignCommand, DecodePhyCommand, PrintCommand>;

/// `arguments` start with the program's name. Throws a `Usage` error.
Command parseCommandLine(const std::vector<std::string>& arguments);

}  // namespace bsp_to_glb::app
