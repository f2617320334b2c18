#include "bsp_to_glb/convert/mistakes.hpp"

#include <algorithm>

#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::convert {
namespace {

constexpr WarningKind kIdleFlags{"idleFlags", "flags do nothing for this kind of input"};
constexpr WarningKind kMisleadingName{"misleadingExtension",
                                      "the output is a GLB, whatever its name says"};

}  // namespace

void noteMistakes(importers::InputKind kind, const Request& request, Warnings& warnings) {
  for (const FlagScope& scope : flagScopes()) {
    const bool isGiven = std::count(request.flags.begin(), request.flags.end(), scope.flag) != 0;
    if (isGiven && !scope.inputs.contains(kind))
      warnings.note(kIdleFlags, fmt::format("{} on a {}", scope.flag, describe(kind)));
  }
  const auto out = request.outputs.find(output::flag::kOut);
  if (isTexture(kind) || out == request.outputs.end() ||
      &formatOf(request) != &sceneFormats().front())
    return;
  const std::string extension = toLower(out->second.extension().string());
  const auto isNamed = [&](const SceneFormat& format) { return format.extension == extension; };
  if (std::any_of(sceneFormats().begin() + 1, sceneFormats().end(), isNamed)) {
    warnings.note(kMisleadingName, fmt::format("{} (name the map without --bsp to get that format)",
                                               out->second.string()));
  } else if (isOneOf(extension, {".fbx", ".dae", ".stl", ".ply", ".usd", ".usdz", ".blend", ".bmp",
                                 ".gif", ".tga", ".svg"})) {
    warnings.note(kMisleadingName,
                  fmt::format("{} (--help names the formats)", out->second.string()));
  }
}

}  // namespace bsp_to_glb::convert
