#include "bsp_to_glb/output/gltf/shading.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kShading{.name = "BSPTOGLB_shading"};

void writeOperand(JsonWriter& json, std::string_view name, const level::Operand& operand) {
  if (operand.variable.empty()) {
    json.field(name, operand.constant);
    return;
  }
  json.object(name, [&] {
    json.field("variable", operand.variable);
    json.fieldIfSet("component", operand.component);
  });
}

void writeProxy(JsonWriter& json, const level::Proxy& proxy) {
  json.field("kind", proxy.kind);
  writeOperand(json, "result", proxy.result);
  json.object("inputs", [&] {
    for (const auto& [name, operand] : proxy.inputs) writeOperand(json, name, operand);
  });
}

bool isLifted(const scene::FaceRun& run) {
  return run.lift > 0;
}

bool hasCubemap(const scene::FaceRun& run) {
  return run.cubemap.has_value();
}

}  // namespace

void writeShading(JsonWriter& json, const level::Shading& shading, TextureList& textures,
                  GltfExtensions& extensions) {
  extensions.write(json, kShading, [&] {
    json.field("shader", shading.shader);
    json.field("blend", shading.blend);
    json.field("features", shading.features);
    json.object("variables", [&] {
      for (const auto& [name, value] : shading.variables) json.escapedKey(name).value(value);
    });
    json.object("textures", [&] {
      for (const auto& [role, frames] : shading.textures) {
        if (frames.empty()) continue;
        json.values(role, frames,
                    [&](const level::Texture& frame) { return textures.indexOf(frame); });
      }
    });
    json.fieldIfSet("cubemap", shading.cubemap);
    json.objects("proxies", shading.proxies,
                 [&](const level::Proxy& proxy) { writeProxy(json, proxy); });
  });
}

bool hasFaceShading(const scene::Primitive& primitive) {
  return std::any_of(primitive.faces.begin(), primitive.faces.end(),
                     [](const scene::FaceRun& run) { return isLifted(run) || hasCubemap(run); });
}

void writeFaceShading(JsonWriter& json, const scene::Primitive& primitive,
                      GltfExtensions& extensions) {
  const std::vector<scene::FaceRun>& faces = primitive.faces;
  extensions.write(json, kShading, [&] {
    if (std::any_of(faces.begin(), faces.end(), isLifted))
      json.values("faceLifts", faces, &scene::FaceRun::lift);
    if (std::any_of(faces.begin(), faces.end(), hasCubemap))
      json.values("faceCubemaps", faces, &scene::FaceRun::cubemap);
  });
}

void writeProbe(JsonWriter& json, const scene::Instances& probe, GltfExtensions& extensions) {
  extensions.write(json, kShading, [&] {
    json.field("ambient", probe.ambient);
    json.field("lightIndices", probe.lights);
  });
}

}  // namespace bsp_to_glb::output
