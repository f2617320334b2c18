#include "bsp_to_glb/output/shared_textures.hpp"

#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb::output {

std::vector<Path> shareTextures(scene::Scene& scene, const Path& glb, const Path& folder,
                                const FileSource& files, OutputSink& sink, ThreadPool& pool) {
  std::vector<Path> paths(scene.images.size());
  pool.forEach(scene.images.size(), [&](std::size_t index) {
    scene::ImageFile& image = scene.images[index];
    const Blob& bytes = image.content.bytes;
    const std::string name = sha256Hex(bytes.bytes()) + std::string(image.content.extension);
    paths[index] = folder / name;
    image.uri = paths[index].lexically_relative(glb.parent_path()).generic_string();
    const bool isThere = files.sizeOf(paths[index]) == bytes.size() &&
                         files.read(paths[index]).text() == bytes.text();
    if (!isThere) sink.write(paths[index], bytes.bytes());
  });
  return paths;
}

}  // namespace bsp_to_glb::output
