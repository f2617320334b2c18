#include <set>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/frame_model.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"
#include "bsp_to_glb/importers/sequence_choice.hpp"

namespace bsp_to_glb::importers {
namespace {

MorphOffsets offsetsBetween(const SkinnedMesh& base, const SkinnedMesh& frame,
                            std::uint32_t target) {
  MorphOffsets offsets{.target = target};
  for (std::uint32_t i = 0; i < base.positions.size(); ++i) {
    if (frame.positions[i] == base.positions[i] && frame.normals[i] == base.normals[i]) continue;
    offsets.vertices.push_back(i);
    offsets.positions.push_back(frame.positions[i] - base.positions[i]);
    offsets.normals.push_back(frame.normals[i] - base.normals[i]);
  }
  return offsets;
}

class FrameFile : public ModelFile {
 public:
  FrameFile(const Blob& file, std::string path, ModelAssets& assets)
      : file_(file),
        path_(std::move(path)),
        assets_(assets),
        model_(quake::identifyModel(file.bytes()) == quake::ModelFormat::Md2
                   ? quake::readMd2(file.bytes())
                   : quake::readQuakeModel(file.bytes())) {}

  game::ModelType type() const override { return game::ModelType::Frames; }
  std::size_t skinCount() const override {
    return std::max<std::size_t>({model_.skins.size(), model_.skinPaths.size(), 1});
  }

  ModelContent content(const game::ModelChoice& choice) override {
    return {.meshes = {quake::meshOfFrame(model_, frameOf(choice))}};
  }

  std::optional<std::size_t> material(std::uint32_t /*slot*/, std::size_t skin,
                                      const game::ModelRendering& rendering) override {
    const std::string name = fmt::format("{} skin {}", withoutFileExtension(path_), skin);
    const auto [image, isNew] = skins_.try_emplace(skin);
    if (isNew) {
      image->second = model_.skins.empty() ? findSkinFile(skin)
                                           : assets_.imageOf(fmt::format("{} {}", path_, skin),
                                                             model_.skins[skin], file_);
    }
    return assets_.material({.name = name,
                             .image = image->second,
                             .hasHoles = model_.hasHoles,
                             .rendering = rendering.surface});
  }

  /// Each frame of a chosen run becomes a morph target.
  void animate(ModelContent& content) override {
    if (model_.frames.size() == 1) return;
    SkinnedMesh& base = content.meshes.front();
    std::set<std::string> names;
    for (Clip& clip : quake::findFrameRuns(model_)) {
      if (!isChosenSequence(assets_.input().context().options, clip.name)) continue;
      std::map<std::uint32_t, std::uint32_t> targetOfFrame;
      for (std::uint32_t& frame : clip.morphTargets) {
        const auto [target, isNew] =
            targetOfFrame.try_emplace(frame, static_cast<std::uint32_t>(base.morphs.size()));
        if (isNew) {
          base.morphs.push_back(
              offsetsBetween(base, quake::meshOfFrame(model_, frame), target->second));
          // Viewers find morph targets by name.
          std::string name(model_.frames[frame].name);
          while (name.empty() || !names.insert(name).second) name += fmt::format("_{}", frame);
          content.morphTargets.push_back(std::move(name));
        }
        frame = target->second;
      }
      content.clips.push_back(std::move(clip));
    }
  }

 private:
  std::size_t frameOf(const game::ModelChoice& choice) const {
    for (const std::string_view wanted : words(choice.frameNames)) {
      for (std::size_t i = 0; i < model_.frames.size(); ++i) {
        if (startsWithNoCase(model_.frames[i].name, wanted)) return i;
      }
    }
    return choice.frame < model_.groups.size() ? model_.groups[choice.frame].first : 0;
  }

  /// Many an .md2 names no skin, or one on its author's machine, or a .pcx that has been replaced.
  std::optional<QuakeImage> findSkinFile(std::size_t skin) const {
    const std::string named =
        withForwardSlashes(skin < model_.skinPaths.size() ? model_.skinPaths[skin] : "");
    const std::string folder = path_.substr(0, path_.rfind('/') + 1);
    std::vector<std::string> candidates;
    if (!named.empty()) candidates = {named, folder + named.substr(named.rfind('/') + 1)};
    if (skin == 0) candidates.insert(candidates.end(), {path_, folder + "skin"});
    for (const std::string& candidate : candidates) {
      for (const char* extension : {".pcx", ".png", ".tga", ".jpg", ".bmp"}) {
        const std::string path = std::string(withoutFileExtension(candidate)) + extension;
        if (std::optional<QuakeImage> image = assets_.findImage(path)) return image;
      }
    }
    assets_.reportMissing("texture", named.empty() ? folder + "skin.pcx" : named);
    return std::nullopt;
  }

  Blob file_;
  std::string path_;
  ModelAssets& assets_;
  quake::FrameModel model_;
  std::map<std::size_t, std::optional<QuakeImage>> skins_;
};

}  // namespace

std::unique_ptr<ModelFile> openFrameFile(const Blob& file, std::string path, ModelAssets& assets) {
  return std::make_unique<FrameFile>(file, std::move(path), assets);
}

}  // namespace bsp_to_glb::importers
