#include "bsp_to_glb/convert/size_advice.hpp"

#include "bsp_to_glb/convert/output_plan.hpp"

namespace bsp_to_glb::convert {
namespace {

constexpr WarningKind kLargeGlb{"largeGlb",
                                "the GLB is over 100 MB, which is too much for the web"};

}  // namespace

std::string adviceOnSize(const Settings& settings, bool isModel) {
  constexpr std::uint32_t kModestSide = 512;
  const scene::SceneOptions& scene = settings.output.scene;
  std::string flags;
  const auto offer = [&](bool helps, std::string_view flag) {
    if (helps) flags += fmt::format("{}, ", flag);
  };
  offer(scene.images.format != TextureFormat::Webp, "--texture-format webp");
  offer(scene.images.maxSide > kModestSide, "--max-texture-size 512");
  offer(!isModel && !scene.textureBudget, "--texture-budget 64");
  offer(!isModel && scene.textureBudget.has_value(), "a lower --texture-budget");
  offer(!scene.compress, "--compress");
  offer(isModel, "fewer --sequences");
  offer(!isModel && settings.importer.props, "--no-props");
  flags += fmt::format("--prop-lod {}", settings.importer.propLod + 1);
  const bool hasPreset = isModel || settings.output.preset == Preset::Web;
  return fmt::format("try {}any of {}", hasPreset ? "" : "--preset web, or ", flags);
}

void noteLargeGlb(const Request& request, importers::InputKind kind,
                  const std::vector<OutputSink::Written>& files, Warnings& warnings) {
  if (formatOf(request).extension != ".glb") return;
  for (const OutputSink::Written& file : files) {
    if (file.size > kLargeGlbBytes && file.path == request.outputs.at(output::flag::kOut))
      warnings.note(kLargeGlb, adviceOnSize(request.settings, isModel(kind)));
  }
}

}  // namespace bsp_to_glb::convert
