#pragma once

#include <optional>
#include <vector>

#include "bsp_to_glb/cli/flags.hpp"
#include "bsp_to_glb/cli/manual.hpp"
#include "bsp_to_glb/convert/settings.hpp"

namespace bsp_to_glb::cli {

// Headings of the help, whose flags go only with some forms of the command.
constexpr const char* kSceneHeading = "Scene preset";
constexpr const char* kCampaignHeading = "Campaigns";
constexpr const char* kPictureHeading = "Pictures";
constexpr const char* kMinecraftHeading = "Minecraft";

/// What a run prints.
struct Display {
  bool json = false;
  bool quiet = false;
  bool timings = false;
};

/// The command line of a conversion, as it was typed.
struct ConvertArguments {
  std::vector<Path> maps;
  std::optional<Path> bsp;
  std::optional<convert::Preset> preset;
  convert::OutputPaths outputs;
  convert::Settings settings;
  Display display;
  std::uint32_t jobs = 0;
  bool open = false;

  std::optional<Path> campaignFolder;
  std::string kinds = "maps";
  bool list = false;
  bool force = false;
  bool sharedTextures = false;
  bool index = true;
  bool site = false;
  output::SiteOptions siteOptions;

  bool version = false;
  bool versionJson = false;
  std::optional<ManualFormat> generate;
};

void declareConvertFlags(Flags& flags, ConvertArguments& arguments);

}  // namespace bsp_to_glb::cli
