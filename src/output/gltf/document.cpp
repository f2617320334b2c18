// The document is streamed, not built with a glTF library: tinygltf's tree costs 8 ms on a middling
// map without its extras and 147 ms with them, against a few milliseconds for the whole file here.
#include "bsp_to_glb/output/gltf/document.hpp"

#include <array>

#include "bsp_to_glb/output/coordinates.hpp"
#include "bsp_to_glb/output/gltf/animations.hpp"
#include "bsp_to_glb/output/gltf/container.hpp"
#include "bsp_to_glb/output/gltf/environment.hpp"
#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/gameplay.hpp"
#include "bsp_to_glb/output/gltf/instances.hpp"
#include "bsp_to_glb/output/gltf/materials.hpp"
#include "bsp_to_glb/output/gltf/shading.hpp"
#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kLights{.name = "KHR_lights_punctual"};

constexpr GltfExtension kVariants{.name = "KHR_materials_variants"};

void writeTrs(JsonWriter& json, const scene::Trs& trs) {
  const Vec4 rotation(trs.rotation.x, trs.rotation.y, trs.rotation.z, trs.rotation.w);
  requireFinite(asBytes(std::array{Vec4(trs.translation, 0), rotation, Vec4(trs.scale, 0)}));
  if (trs.translation != Vec3(0)) json.field("translation", trs.translation + 0.0F);
  if (rotation != Vec4(0, 0, 0, 1)) json.field("rotation", rotation + 0.0F);
  if (trs.scale != Vec3(1)) json.field("scale", trs.scale);
}

void writeMatrix(JsonWriter& json, const Transform& transform) {
  const glm::mat4 matrix = matrixOf(transform);
  requireFinite(asBytes(std::span(&matrix, 1)));
  // Adding zero turns -0 into 0.
  json.array("matrix", [&] {
    for (int i = 0; i < 16; ++i) json.value(matrix[i / 4][i % 4] + 0.0F);
  });
}

void writeCamera(JsonWriter& json, const scene::Camera& camera) {
  requireFinite(asBytes(std::array{camera.far}));
  json.field("type", "perspective");
  json.object("perspective", [&] {
    json.field("yfov", camera.verticalFov);
    json.field("znear", camera.near);
    json.field("zfar", camera.far);
  });
}

std::string_view typeOf(const scene::Light& light) {
  switch (light.kind) {
    case level::Light::Kind::Point:
      return "point";
    case level::Light::Kind::Spot:
      return "spot";
    case level::Light::Kind::Directional:
      return "directional";
  }
  return {};
}

void writeLight(JsonWriter& json, const scene::Light& light) {
  requireFinite(asBytes(std::array{light.range.value_or(0), light.innerCone, light.outerCone}));
  json.field("type", typeOf(light));
  json.field("color", light.colour);
  json.field("intensity", light.intensity);
  json.fieldIfSet("range", light.range);
  if (light.kind != level::Light::Kind::Spot) return;
  json.object("spot", [&] {
    json.field("innerConeAngle", light.innerCone);
    json.field("outerConeAngle", light.outerCone);
  });
}

/// Writes the document's top-level members, in sections that can be made side by side.
class Document {
 public:
  Document(const scene::Scene& scene, const GltfExtras& extras, const GltfOptions& options,
           ThreadPool& pool)
      : scene_(scene),
        extras_(extras),
        options_(options),
        precision_(choosePrecision(scene, options.unitScale)),
        buffer_(options.packed),
        accessors_(scene, options.compact, precision_, buffer_),
        animations_(scene, precision_, buffer_),
        instances_(scene, precision_, buffer_) {
    if (scene.environment) environment_.emplace(*scene.environment, precision_.surfaces, buffer_);
    if (scene.environment && scene.environment->level != nullptr)
      gameplay_.emplace(*scene.environment, buffer_, pool);
    for (std::size_t i = 0; i < scene.images.size(); ++i) {
      imageViews_.push_back(
          uriOf(i).empty() ? buffer_.addView(scene.images[i].content.bytes.bytes()) : 0);
    }
    buffer_.layOut(pool);
  }

  const GltfBuffer& buffer() const { return buffer_; }

  /// Call it after the other sections, as it lists the extensions that they used.
  void writeHead(JsonWriter& json) const {
    json.object("asset", [&] {
      json.field("version", "2.0");
      json.field("generator", options_.generator);
      json.object("extras", [&] { extras_.asset(json); });
    });
    extensions_.writeLists(json);
  }

  void writeViews(JsonWriter& json) { buffer_.writeViews(json, extensions_); }

  void writeScenesAndMaterials(JsonWriter& json) {
    json.field("scene", 0);
    json.objects("scenes", scene_.roots, [&](const scene::Root& root) {
      json.field("name", root.name);
      if (!root.nodes.empty()) json.field("nodes", root.nodes);
    });
    if (!scene_.cameras.empty()) {
      json.objects("cameras", scene_.cameras,
                   [&](const scene::Camera& camera) { writeCamera(json, camera); });
    }
    TextureList textures;
    writeRootExtensions(json, textures);
    animations_.write(json, extensions_);
    writeMaterials(json, scene_, extras_, textures, extensions_);
    writeImages(json);
  }

  void writeNodes(JsonWriter& json) {
    if (scene_.nodes.empty()) return;
    json.objects("nodes", scene_.nodes, [&](const scene::Node& node) {
      json.field("name", node.name);
      if (node.trs) {
        writeTrs(json, *node.trs);
      } else if (!options_.compact || node.transform != Transform()) {
        writeMatrix(json, node.transform);
      }
      json.fieldIfSet("mesh", node.mesh);
      json.fieldIfSet("skin", node.skin);
      json.fieldIfSet("camera", node.camera);
      if (!node.children.empty()) json.field("children", node.children);
      writeNodeExtensions(json, node);
      json.object("extras", [&] { extras_.node(json, node, accessors_); });
    });
  }

  void writeMeshes(JsonWriter& json) {
    if (scene_.meshes.empty()) return;
    constexpr int kTriangles = 4;
    std::size_t chunk = 0;
    json.objects("meshes", scene_.meshes, [&](const scene::Mesh& mesh) {
      json.field("name", mesh.name);
      json.object("extras", [&] {
        extras_.mesh(json, mesh);
        if (!mesh.targetNames.empty()) json.field("targetNames", mesh.targetNames);
      });
      json.objects("primitives", mesh.primitives, [&](const scene::Primitive& primitive) {
        accessors_.write(json, primitive);
        json.field("material", primitive.material);
        json.field("mode", kTriangles);
        writePrimitiveExtensions(json, primitive);
        json.object("extras", [&] { extras_.primitive(json, primitive, chunk++); });
      });
    });
  }

 private:
  const std::string& uriOf(std::size_t image) const {
    return options_.imageUris.empty() ? scene_.images[image].uri : options_.imageUris[image];
  }

  void writeRootExtensions(JsonWriter& json, TextureList& textures) {
    if (scene_.lights.empty() && scene_.variants.empty() && !instances_.hasLight() && !environment_)
      return;
    json.object("extensions", [&] {
      if (environment_) environment_->write(json, textures, extensions_);
      if (gameplay_) gameplay_->write(json, extensions_);
      if (instances_.hasLight()) instances_.writeForDocument(json, extensions_);
      if (!scene_.lights.empty()) {
        extensions_.write(json, kLights, [&] {
          json.objects("lights", scene_.lights,
                       [&](const scene::Light& light) { writeLight(json, light); });
        });
      }
      if (!scene_.variants.empty()) {
        extensions_.write(json, kVariants, [&] {
          json.objects("variants", scene_.variants,
                       [&](const std::string& name) { json.field("name", name); });
        });
      }
    });
  }

  void writeNodeExtensions(JsonWriter& json, const scene::Node& node) {
    if (!node.light && !node.instances && !node.probe) return;
    json.object("extensions", [&] {
      if (node.probe) writeProbe(json, *node.probe, extensions_);
      if (node.light) extensions_.write(json, kLights, [&] { json.field("light", *node.light); });
      if (node.instances) instances_.writeForNode(json, *node.instances, extensions_);
    });
  }

  void writePrimitiveExtensions(JsonWriter& json, const scene::Primitive& primitive) {
    const bool hasShading = environment_ && hasFaceShading(primitive);
    if (primitive.variantMaterials.empty() && !primitive.litByInstance && !hasShading) return;
    json.object("extensions", [&] {
      if (hasShading) writeFaceShading(json, primitive, extensions_);
      if (primitive.litByInstance) instances_.writeForPrimitive(json, primitive, extensions_);
      if (primitive.variantMaterials.empty()) return;
      extensions_.write(json, kVariants, [&] {
        json.objects("mappings", primitive.variantMaterials,
                     [&](std::size_t material, std::size_t variant) {
                       json.field("material", material);
                       json.field("variants", std::array{variant});
                     });
      });
    });
  }

  void writeImages(JsonWriter& json) const {
    if (scene_.images.empty()) return;
    json.objects("images", scene_.images, [&](const scene::ImageFile& image, std::size_t index) {
      json.field("name", image.content.name);
      json.field("mimeType", image.content.mimeType);
      if (uriOf(index).empty()) {
        json.field("bufferView", imageViews_[index]);
      } else {
        json.field("uri", uriOf(index));
      }
    });
  }

  const scene::Scene& scene_;
  const GltfExtras& extras_;
  const GltfOptions& options_;
  Precision precision_;
  GltfBuffer buffer_;
  PrimitiveAccessors accessors_;
  GltfAnimations animations_;
  GltfInstances instances_;
  std::optional<GltfEnvironment> environment_;
  std::optional<GltfGameplay> gameplay_;
  std::vector<std::size_t> imageViews_;
  GltfExtensions extensions_;
};

}  // namespace

void writeGlb(const scene::Scene& scene, const GltfExtras& extras, const GltfOptions& options,
              ThreadPool& pool, const OutputSink::Append& append) {
  Document document(scene, extras, options, pool);
  std::array<JsonWriter, 6> sections;
  pool.run({[&] { document.writeScenesAndMaterials(sections[1]); },
            [&] { document.writeMeshes(sections[2]); }, [&] { document.writeNodes(sections[3]); },
            [&] { document.buffer().writeAccessors(sections[4]); },
            [&] { document.writeViews(sections[5]); }});
  document.writeHead(sections[0]);

  std::vector<std::string_view> pieces;
  for (const JsonWriter& section : sections) {
    if (section.text().empty()) continue;
    pieces.emplace_back(pieces.empty() ? "{" : ",");
    pieces.push_back(section.text());
  }
  pieces.emplace_back("}");
  writeContainer(pieces, document.buffer(), append);
}

}  // namespace bsp_to_glb::output
