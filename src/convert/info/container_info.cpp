#include "bsp_to_glb/convert/info/sections.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/gltf/outline.hpp"

namespace bsp_to_glb::convert {

void writeArchiveInfo(JsonWriter& json, const assets::FileTree& archive) {
  std::size_t files = 0;
  std::map<std::string, std::size_t> extensions;
  std::map<std::string, std::size_t> folders;
  std::vector<std::string> maps;
  archive.list("", [&](std::string_view path) {
    ++files;
    const std::size_t dot = path.find_last_of("./");
    const bool hasExtension = dot != std::string_view::npos && path[dot] == '.';
    const std::string extension(hasExtension ? path.substr(dot) : "");
    ++extensions[extension];
    ++folders[std::string(path.substr(0, path.find('/') + 1))];
    if (isOneOf(extension, {".bsp", ".vmf", ".map"}) || path.ends_with(".bsp.bz2"))
      maps.emplace_back(path);
  });
  sortDistinct(maps);
  json.field("files", files);
  writeTally(json, "extensions", extensions);
  writeTally(json, "folders", folders);
  json.field("maps", maps);
}

void writeGltfInfo(JsonWriter& json, ByteSpan file) {
  const gltf::Outline outline = gltf::readOutline(file);
  json.field("version", outline.version);
  json.field("generator", outline.generator);
  json.object("counts", [&] {
    json.field("scenes", outline.scenes);
    json.field("nodes", outline.nodes);
    json.field("meshes", outline.meshes);
    json.field("primitives", outline.primitives);
    json.field("triangles", outline.triangles);
    json.field("materials", outline.materials);
    json.field("images", outline.images);
    json.field("skins", outline.skins);
    json.field("cameras", outline.cameras);
  });
  json.field("imageBytes", outline.imageBytes);
  json.field("animations", outline.animations);
  json.field("extensionsUsed", outline.extensionsUsed);
  json.field("extensionsRequired", outline.extensionsRequired);
  json.field("externalUris", outline.externalUris);
}

}  // namespace bsp_to_glb::convert
