#include "bsp_to_glb/output/obj_materials.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::output {
namespace {

/// Well inside every file system's limit.
constexpr std::size_t kLongestImageName = 100;

/// The same on every file system, and free of anything that could leave the folder.
std::string imageFileName(const scene::EncodedImage& image, std::size_t index) {
  std::string name = toLower(image.name.substr(0, kLongestImageName));
  const auto isUnsafe = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); };
  std::replace_if(name.begin(), name.end(), isUnsafe, '_');
  return fmt::format("{}_{}.{}", index, name, image.mimeType == "image/jpeg" ? "jpg" : "png");
}

class MtlWriter {
 public:
  MtlWriter(const scene::Scene& scene, const Path& path)
      : scene_(scene), path_(path), folder_(objWord(path.stem().string()) + "_textures") {}

  void add(std::string_view name, const scene::Material& material) {
    const Vec4& colour = material.baseColour;
    text_ += fmt::format("newmtl {}\nillum 1\nKd {} {} {}\nKs 0 0 0\n", name, colour.r, colour.g,
                         colour.b);
    addMap("map_Kd", material.baseTexture);
    if (material.alphaMode != scene::AlphaMode::Opaque) {
      text_ += fmt::format("d {}\n", colour.a);
      // Readers take the image's alpha in place of `d`, not times it.
      if (colour.a == 1) addMap("map_d", material.baseTexture);
    }
    if (const Vec3& glow = material.emissive; glow != Vec3(0)) {
      text_ += fmt::format("Ke {} {} {}\n", glow.r, glow.g, glow.b);
      addMap("map_Ke", material.emissiveTexture);
    }
    addMap("map_Bump", material.normalTexture);
    text_ += '\n';
  }

  void write(StagedFiles& files) const {
    files.write(path_, asBytes(text_));
    for (const auto& [index, name] : images_) {
      files.write(path_.parent_path() / folder_ / name, scene_.images[index].bytes.bytes());
    }
  }

 private:
  void addMap(std::string_view keyword, const std::optional<scene::Texture>& texture) {
    if (!texture) return;
    std::string& name = images_[texture->image];
    name = imageFileName(scene_.images[texture->image], texture->image);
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
              const Path& path, StagedFiles& files) {
  MtlWriter writer(scene, path);
  for (const auto& [name, index] : materials) writer.add(name, scene.materials[index]);
  writer.write(files);
}

}  // namespace bsp_to_glb::output
