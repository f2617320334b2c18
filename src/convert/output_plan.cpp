#include "bsp_to_glb/convert/output_plan.hpp"

#include "bsp_to_glb/convert/implied_settings.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/image_output.hpp"

namespace bsp_to_glb::convert {
namespace {

using output::flag::kOut;

/// Where `--sidecars` puts an output, if it writes that one.
std::optional<Path> sidecarPath(const OutputKind& kind, const Request& request) {
  if (!request.settings.sidecars || kind.sidecarSuffix.empty()) return std::nullopt;
  if (kind.flag == output::flag::kVisibility &&
      (formatOf(request).extension == ".obj" || productOf(request) != Product::Scene))
    return std::nullopt;
  return Path(request.outputs.at(kOut)).replace_extension(kind.sidecarSuffix);
}

void addSidecars(Request& request) {
  if (request.settings.sidecars && !request.outputs.contains(kOut))
    fail(ErrorKind::Usage, "--sidecars needs --out");
  for (const OutputKind& kind : outputTable()) {
    if (const std::optional<Path> path = sidecarPath(kind, request))
      request.outputs.try_emplace(kind.flag, *path);
  }
}

/// Only one file can go there, and it has no name that others could take theirs from.
void checkStandardOutput(const Request& request) {
  for (const OutputKind& kind : outputTable()) {
    const auto found = request.outputs.find(kind.flag);
    if (found == request.outputs.end() || !isStandardOutput(found->second)) continue;
    if (kind.destination != Destination::File || kind.companions != nullptr) {
      fail(ErrorKind::Usage, "{} writes several files, so it cannot go to stdout", kind.flag);
    }
    if (kind.flag == kOut && productOf(request) == Product::Scene &&
        formatOf(request).companions != nullptr) {
      fail(ErrorKind::Usage, "a {} is several files, so it cannot go to stdout",
           formatOf(request).extension);
    }
    if (kind.flag == kOut && request.settings.sidecars) {
      fail(ErrorKind::Usage, "--sidecars takes its names from --out, so that cannot be stdout");
    }
  }
}

void checkFlagRules(const Request& request) {
  const OutputPaths& outputs = request.outputs;
  for (const OutputKind& kind : outputTable()) {
    if (outputs.contains(kind.flag) && !kind.needs.empty() && !outputs.contains(kind.needs)) {
      fail(ErrorKind::Usage, "{} needs {}", kind.flag, kind.needs);
    }
  }
  if (request.settings.mounts.plan && !outputs.contains(kOut))
    fail(ErrorKind::Usage, "--material-mount-plan needs --out");
  const bool writesAtlas = outputs.contains(output::flag::kLightmapAtlas) ||
                           outputs.contains(output::flag::kLightmapManifest);
  if (request.settings.output.atlasDescription && writesAtlas) {
    fail(ErrorKind::Usage,
         "--lightmaps describes an atlas made elsewhere, so it cannot go with --lightmap-atlas, "
         "--lightmap-manifest or --sidecars");
  }
  if (outputs.empty()) {
    fail(ErrorKind::Usage,
         "nothing to write: give --out, --collision-out, --entities-out, --physics-manifest or "
         "--pak-output; or drop --bsp for a GLB to look at");
  }
}

[[noreturn]] void refuseInput(std::string_view flag, importers::InputKind kind) {
  fail(ErrorKind::Usage, "{} needs a compiled Source map, and this is a {}", flag, describe(kind));
}

}  // namespace

const SceneFormat& formatOf(const Request& request) {
  const std::string extension = toLower(request.outputs.at(kOut).extension().string());
  if (request.settings.output.site && extension == ".html") return sitePageFormat();
  const bool heedsName = !request.settings.glbUnderAnyName || extension == ".obj";
  for (const std::string_view wanted :
       {heedsName ? std::string_view(extension) : "", request.settings.format}) {
    for (const SceneFormat& format : sceneFormats()) {
      if (format.extension == wanted) return format;
    }
  }
  return sceneFormats().front();
}

std::optional<Product> productOf(const Request& request) {
  if (!request.outputs.contains(kOut)) return std::nullopt;
  return formatOf(request).product;
}

std::string_view defaultExtension(assets::Subject subject, const Settings& settings) {
  if (subject != assets::Subject::Texture)
    return settings.format.empty() ? sceneFormats().front().extension : settings.format;
  return output::extensionOf(settings.output.scene.images.format);
}

void settle(Request& request) {
  checkStandardOutput(request);
  applyRulesOfFormat(request);
  addSidecars(request);
  checkFlagRules(request);
  importWhatOutputsNeed(request);
}

OutputPaths outputsFor(importers::InputKind kind, const Request& request) {
  OutputPaths outputs;
  for (const OutputKind& output : outputTable()) {
    const auto found = request.outputs.find(output.flag);
    if (found == request.outputs.end()) continue;
    if (output.inputs.contains(kind)) {
      outputs.insert(*found);
    } else if (found->second != sidecarPath(output, request)) {
      refuseInput(output.flag, kind);
    }
  }
  if (request.settings.output.atlasDescription && kind != importers::InputKind::SourceBsp)
    refuseInput("--lightmaps", kind);
  return outputs;
}

}  // namespace bsp_to_glb::convert
