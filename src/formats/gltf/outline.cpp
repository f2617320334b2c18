#include "bsp_to_glb/formats/gltf/outline.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/json_reader.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::gltf {
namespace {

/// A GLB is its signature, version and length, and then chunks: a length, a type and the data.
std::string_view jsonChunkOf(const ByteView& file) {
  if (file.u32(4) != 2) fail(ErrorKind::Unsupported, "GLB version {} is not 2", file.u32(4));
  if (file.u32(8) > file.size())
    fail("the file is cut short: it has {} of its {} bytes", file.size(), file.u32(8));
  if (!file.from(16).startsWith("JSON")) fail("its first chunk is not JSON");
  return asText(file.slice(20, file.u32(12)).bytes());
}

/// Empty if the key is absent.
const Json::array_t& arrayAt(const Json& object, const char* key) {
  static const Json::array_t none;
  return object.contains(key) ? object.at(key).get_ref<const Json::array_t&>() : none;
}

std::size_t wholeNumberOf(const Json& number) {
  if (!number.is_number_unsigned()) fail("an index or a count is not a whole number");
  return number.get<std::size_t>();
}

std::size_t trianglesOf(const Json& primitive, const Json& document) {
  constexpr std::size_t kTriangles = 4;  // strips and fans follow, and points and lines precede
  const std::size_t mode =
      primitive.contains("mode") ? wholeNumberOf(primitive.at("mode")) : kTriangles;
  const Json& attributes = primitive.at("attributes");
  if (mode < kTriangles || !attributes.contains("POSITION")) return 0;
  const Json& accessor =
      primitive.contains("indices") ? primitive.at("indices") : attributes.at("POSITION");
  const std::size_t corners =
      wholeNumberOf(document.at("accessors").at(wholeNumberOf(accessor)).at("count"));
  return mode == kTriangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

void addStorage(Outline& outline, const Json& document) {
  for (const Json& image : arrayAt(document, "images")) {
    if (!image.contains("bufferView")) continue;
    const Json& view = document.at("bufferViews").at(wholeNumberOf(image.at("bufferView")));
    outline.imageBytes += wholeNumberOf(view.at("byteLength"));
  }
  for (const char* key : {"buffers", "images"}) {
    for (const Json& item : arrayAt(document, key)) {
      if (!item.contains("uri")) continue;
      const auto& uri = item.at("uri").get_ref<const std::string&>();
      if (!uri.starts_with("data:")) outline.externalUris.push_back(uri);
    }
  }
}

Outline outlineOf(const Json& document) {
  const Json& asset = document.at("asset");
  Outline outline{
      .version = asset.at("version").get<std::string>(),
      .scenes = arrayAt(document, "scenes").size(),
      .nodes = arrayAt(document, "nodes").size(),
      .meshes = arrayAt(document, "meshes").size(),
      .materials = arrayAt(document, "materials").size(),
      .images = arrayAt(document, "images").size(),
      .skins = arrayAt(document, "skins").size(),
      .cameras = arrayAt(document, "cameras").size(),
      .extensionsUsed = document.value("extensionsUsed", std::vector<std::string>()),
      .extensionsRequired = document.value("extensionsRequired", std::vector<std::string>())};
  if (asset.contains("generator")) outline.generator = asset.at("generator").get<std::string>();
  for (const Json& mesh : arrayAt(document, "meshes")) {
    for (const Json& primitive : arrayAt(mesh, "primitives")) {
      ++outline.primitives;
      outline.triangles += trianglesOf(primitive, document);
    }
  }
  for (const Json& animation : arrayAt(document, "animations"))
    outline.animations.push_back(animation.value("name", ""));
  addStorage(outline, document);
  return outline;
}

}  // namespace

bool isGlb(ByteSpan file) {
  return asText(file).starts_with("glTF");
}

Outline readOutline(ByteSpan file) {
  const std::string_view text = isGlb(file) ? jsonChunkOf({"GLB", file}) : asText(file);
  requireAtMost(text.size(), limits::kGltfJsonBytes, "bytes of JSON");
  const Json document = parseJson(text);
  try {
    return outlineOf(document);
  } catch (const Json::exception& error) {
    // It starts with the library's own code, in brackets.
    const std::string_view message = error.what();
    fail("it is not valid glTF: {}", trim(message.substr(message.find(']') + 1)));
  }
}

}  // namespace bsp_to_glb::gltf
