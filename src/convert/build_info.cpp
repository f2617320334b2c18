#include "bsp_to_glb/convert/build_info.hpp"

#include <array>

#include "bsp_to_glb/convert/output_table.hpp"
#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::convert {
namespace {

constexpr std::string_view kSupported = "supported";
constexpr std::string_view kDetectedOnly = "detectedOnly";

struct Capability {
  std::string_view name;
  std::string_view status;
};

constexpr std::array<Capability, 18> kCapabilities{{
    {"brushGeometry", kSupported},
    {"bspModels", kSupported},
    {"displacements", kSupported},
    {"directLightmaps", kSupported},
    {"materialMetadata", kSupported},
    {"materialResolution", kSupported},
    {"vtfPixelConversion", kSupported},
    {"propMetadata", kSupported},
    {"propGeometry", kSupported},
    {"brushCollision", kSupported},
    {"decodedPhysicsCollision", kSupported},
    {"visibility", kSupported},
    {"entityGraph", kSupported},
    {"bspPakArchive", kSupported},
    {"decalOverlays", kSupported},
    {"overlays", kSupported},
    {"waterOverlays", kSupported},
    {"cubemaps", kDetectedOnly},
}};

}  // namespace

std::string nameAndVersion() {
  return "bsp-to-glb " BSP_TO_GLB_VERSION;
}

std::string buildMetadataJson(assets::Contract contract) {
  constexpr std::string_view kCommit = BSP_TO_GLB_SOURCE_COMMIT;
  JsonWriter json;
  json.object([&] {
    json.field("schema", "bsp-to-glb.build-metadata");
    json.field("schemaVersion", 2);
    json.field("name", "bsp-to-glb");
    json.field("version", BSP_TO_GLB_VERSION);
    json.field("target", BSP_TO_GLB_TARGET);
    json.field("profile", BSP_TO_GLB_PROFILE);
    json.field("sourceCommit", kCommit.empty() ? std::nullopt : std::optional(kCommit));
    json.object("capabilities", [&] {
      for (const Capability& each : kCapabilities) json.field(each.name, each.status);
    });
    json.object("components", [&] {
      json.field("materialMountPlan", 1);
      json.field("studioModel", 2);
      for (const OutputKind& kind : outputTable()) {
        const Component& component = kind.component;
        if (component.name.empty()) continue;
        const bool differs = contract == assets::Contract::Head && component.versionAtHead != 0;
        json.field(component.name, differs ? component.versionAtHead : component.version);
      }
    });
  });
  return std::string(json.text());
}

}  // namespace bsp_to_glb::convert
