#include "bsp_to_glb/output/obj/materials.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/image_names.hpp"

namespace bsp_to_glb::output {
namespace {

class MtlWriter {
 public:
  MtlWriter(const scene::Scene& scene, const Path& path)
      : scene_(scene), path_(path), folder_(objWord(path.stem().string()) + "_textures") {}

  void add(std::string_view name, const scene::Material& material) {
    const Vec4& colour = material.pbr.baseColour;
    text_ += fmt::format("newmtl {}\nillum 1\nKd {} {} {}\nKs 0 0 0\n", name, colour.r, colour.g,
                         colour.b);
    addMap("map_Kd", material.pbr.baseTexture);
    if (material.pbr.alphaMode != level::AlphaMode::Opaque) {
      text_ += fmt::format("d {}\n", colour.a);
      // Readers take the image's alpha in place of `d`, not times it.
      if (colour.a == 1) addMap("map_d", material.pbr.baseTexture);
    }
    if (const Vec3& glow = material.pbr.emissive; glow != Vec3(0)) {
      text_ += fmt::format("Ke {} {} {}\n", glow.r, glow.g, glow.b);
      addMap("map_Ke", material.pbr.emissiveTexture);
    }
    addMap("map_Bump", material.pbr.normalTexture);
    text_ += '\n';
  }

  void write(OutputSink& sink) const {
    sink.write(path_, asBytes(text_));
    for (const auto& [index, name] : images_) {
      sink.write(path_.parent_path() / folder_ / name, scene_.images[index].content.bytes.bytes());
    }
  }

 private:
  void addMap(std::string_view keyword, const std::optional<level::Texture>& texture) {
    if (!texture) return;
    std::string& name = images_[texture->image];
    name = imageFileName(scene_.images[texture->image].content, texture->image);
    const bool clamped = texture->clampU && texture->clampV;
    text_ += fmt::format("{} {}{}/{}\n", keyword, clamped ? "-clamp on " : "", folder_, name);
  }

  const scene::Scene& scene_;
  const Path& path_;
  std::string folder_;
  std::string text_;
  std::map<std::size_t, std::string> images_;
};

}  // namespace

std::string objWord(std::string_view text) {
  std::string word = withForwardSlashes(text);  // a backslash would continue the line
  const auto endsWord = [](unsigned char c) { return c <= ' ' || c == '#' || c == 0x7F; };
  std::replace_if(word.begin(), word.end(), endsWord, '_');
  return word.empty() ? "_" : word;
}

Path mtlPath(const Path& obj) {
  return obj.parent_path() / (objWord(obj.stem().string()) + ".mtl");
}

void writeMtl(const scene::Scene& scene, const std::map<std::string, std::size_t>& materials,
              const Path& path, OutputSink& sink) {
  MtlWriter writer(scene, path);
  for (const auto& [name, index] : materials) writer.add(name, scene.materials[index]);
  writer.write(sink);
}

}  // namespace bsp_to_glb::output
