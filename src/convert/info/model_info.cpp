#include "bsp_to_glb/convert/info/sections.hpp"
#include "bsp_to_glb/core/sorted.hpp"

namespace bsp_to_glb::convert {
namespace {

void writeClip(JsonWriter& json, const Clip& clip) {
  json.field("name", clip.name);
  json.field("frames", std::max(clip.poses.size(), clip.morphTargets.size()));
  json.field("framesPerSecond", clip.framesPerSecond);
}

/// For each skin, the material of each mesh that is drawn.
void writeSkins(JsonWriter& json, const level::ModelInstance& instance, const level::Level& level) {
  auto skins = instance.skins;
  if (skins.empty()) skins.push_back(instance.materials);
  std::vector<std::string_view> distinct;
  json.array("skins", [&] {
    for (const auto& skin : skins) {
      json.array([&] {
        for (const std::optional<std::size_t>& material : skin) {
          if (!material) continue;
          json.value(level.materials[*material].name);
          distinct.push_back(level.materials[*material].name);
        }
      });
    }
  });
  sortDistinct(distinct);
  json.field("materials", distinct);
}

}  // namespace

void writeModelInfo(JsonWriter& json, const importers::Input& input) {
  const level::Level& level = input.level();
  const level::ModelInstance& instance = level.nodes.at(0).model.value();
  const level::Model& model = level.models[instance.model];
  writeBounds(json, model.bounds);
  std::size_t vertices = 0;
  std::size_t triangles = 0;
  for (const SkinnedMesh& mesh : model.meshes) {
    vertices += mesh.positions.size();
    triangles += mesh.indices.size() / 3;
  }
  json.object("counts", [&] {
    json.field("meshes", model.meshes.size());
    json.field("vertices", vertices);
    json.field("triangles", triangles);
  });
  json.objects("bones", model.bones, [&](const Bone& bone) {
    json.field("name", bone.name);
    json.field("parent", bone.parent >= 0 ? std::optional(bone.parent) : std::nullopt);
  });
  json.objects("sequences", model.clips, [&](const Clip& clip) { writeClip(json, clip); });
  json.values("attachments", model.attachments, &Attachment::name);
  json.field("morphTargets", model.morphTargets);
  writeSkins(json, instance, level);
  writeMissingAssets(json, level.missing);
}

}  // namespace bsp_to_glb::convert
