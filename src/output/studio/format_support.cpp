#include <algorithm>
#include <functional>

#include "bsp_to_glb/output/studio/package.hpp"

namespace bsp_to_glb::output::studio {
namespace {

/// With a `reason`, it is only detected.
void writeFormat(JsonWriter& json, std::string_view key, std::size_t count,
                 std::string_view reason = {}) {
  json.object(key, [&] {
    const std::string_view present = reason.empty() ? "supported" : "detectedOnly";
    json.field("status", count == 0 ? "notPresent" : present);
    json.field("count", count);
    if (count != 0 && !reason.empty()) json.field("reason", reason);
  });
}

void writeAlwaysSupported(JsonWriter& json, std::string_view key, std::size_t count) {
  json.object(key, [&] {
    json.field("status", "supported");
    json.field("count", count);
  });
}

}  // namespace

void writeFormatSupport(JsonWriter& json, const Package& package) {
  const PackageFiles& files = package.files;
  std::size_t triangles = 0;
  for (const PackagedMesh& mesh : package.meshes) triangles += mesh.stored.mesh.indices.size() / 3;
  const bool isPartial = std::any_of(package.animations.begin(), package.animations.end(),
                                     std::mem_fn(&PackagedAnimation::hasUnappliedParts));
  writeFormat(json, "mdl", 1);
  writeFormat(json, "vvd", files.vvd ? 1 : 0);
  writeFormat(json, "vtx", files.vtx ? 1 : 0);
  writeFormat(json, "ani", files.ani ? 1 : 0, "only the keys of bones are read from it");
  writeFormat(json, "phy", files.phy ? 1 : 0, "it is hashed, and not decoded");
  writeFormat(json, "geometry", triangles);
  writeAlwaysSupported(json, "skins", package.model.skinCount);
  writeAlwaysSupported(json, "bodygroups", package.model.bodyParts.size());
  writeFormat(json, "lods", package.lodCount);
  writeFormat(json, "skeleton", package.bones.size());
  writeFormat(json, "animations", package.animations.size(),
              isPartial ? "IK rules, local hierarchies and zero frames are not applied" : "");
  writeFormat(json, "sequences", package.header.sequences().size(),
              "they are listed, and not blended");
  writeAlwaysSupported(json, "attachments", package.attachments.size());
  writeFormat(json, "flexes", package.header.flexDescriptors().size());
  writeFormat(json, "includeModels", package.header.includes().size(),
              "they are listed, and not read");
}

}  // namespace bsp_to_glb::output::studio
