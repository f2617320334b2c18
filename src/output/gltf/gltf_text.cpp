// A .gltf file is the GLB's document as indented text, with its buffer and images in files beside
// it. tinygltf takes the GLB apart and spells the document out.
#include <sstream>

#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/output/address.hpp"
#include "bsp_to_glb/output/gltf/container.hpp"
#include "bsp_to_glb/output/gltf/glb.hpp"
#include "bsp_to_glb/output/image_names.hpp"

namespace bsp_to_glb::output {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Returns the address of each image.
std::vector<std::string> writeImageFiles(const Job& job, const Path& path) {
  const Path folder = path.stem().string() + "_textures";
  std::vector<std::string> uris;
  for (const scene::ImageFile& image : job.scene().scene.images) {
    const Path file = folder / imageFileName(image.content, uris.size());
    job.sink().write(path.parent_path() / file, image.content.bytes.bytes());
    uris.push_back(addressOf(file.generic_string()));
  }
  return uris;
}

tinygltf::Model loadGlb(ByteSpan glb) {
  tinygltf::Model model;
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadBinaryFromMemory(&model, &error, &warning, glb.data(),
                                                 static_cast<unsigned>(glb.size()))) {
    fail("its glTF document could not be spelt out: {}", error);
  }
  return model;
}

/// tinygltf leaves empty arrays, empty objects and nulls out of `extras`, and ours have all three.
void restoreExtras(const OrderedJson& original, OrderedJson& copy) {
  if (original.is_array() && copy.is_array()) {
    for (std::size_t i = 0; i < std::min(original.size(), copy.size()); ++i)
      restoreExtras(original[i], copy[i]);
  } else if (original.is_object() && copy.is_object()) {
    for (const auto& [key, value] : original.items()) {
      if (key == "extras") {
        copy[key] = value;
      } else if (copy.contains(key)) {
        restoreExtras(value, copy[key]);
      }
    }
  }
}

OrderedJson spellOut(ByteSpan glb, const OrderedJson& original) {
  tinygltf::Model model = loadGlb(glb);
  // tinygltf would embed the buffer as text, or write it past the sink.
  model.buffers.clear();
  std::ostringstream text;
  tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, text, false, false);
  OrderedJson document = OrderedJson::parse(text.str());
  restoreExtras(original, document);
  if (original.contains("buffers")) document["buffers"] = original["buffers"];
  return document;
}

}  // namespace

std::vector<Path> gltfCompanions(const Path& path) {
  return {Path(path).replace_extension(".bin")};
}

void writeGltfFile(const Job& job, const Path& path) {
  Bytes glb;
  streamGlb(job, writeImageFiles(job, path),
            [&](ByteSpan piece) { glb.insert(glb.end(), piece.begin(), piece.end()); });
  const GlbChunks chunks = chunksOf(glb);
  OrderedJson document = OrderedJson::parse(asText(chunks.json));
  // tinygltf refuses the buffer without bytes that EXT_meshopt_compression unpacks into.
  if (!job.options().scene.compress) document = spellOut(glb, document);
  if (!chunks.binary.empty()) {
    const Path binary = gltfCompanions(path).front();
    job.sink().write(binary, chunks.binary);
    document["buffers"][0]["uri"] = addressOf(binary.filename().string());
  }
  job.sink().write(path, asBytes(document.dump(2) + '\n'));
}

}  // namespace bsp_to_glb::output
