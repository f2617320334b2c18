#include "bsp_to_glb/importers/quake_model/quake_model_input.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"

namespace bsp_to_glb::importers {
namespace {

InputKind kindOfModelFile(const Blob& file) {
  using enum quake::ModelFormat;
  const std::optional<quake::ModelFormat> format = quake::identifyModel(file.bytes());
  if (format == GoldSrc) return InputKind::GoldSrcModel;
  if (format == Quake) return InputKind::QuakeModel;
  if (format == Md2) return InputKind::Quake2Model;
  if (format == GoldSrcTextures) {
    fail(ErrorKind::Unsupported,
         "this holds only the textures of a GoldSrc model; convert the .mdl without the T in its "
         "name");
  }
  if (format == GoldSrcSequences) {
    fail(ErrorKind::Unsupported,
         "this holds only sequences of a GoldSrc model; convert the .mdl without the number in its "
         "name");
  }
  fail(ErrorKind::Unsupported,
       "this is a sprite, which is converted only with a map that shows it");
}

class QuakeModelInput : public QuakeInput {
 public:
  QuakeModelInput(const Blob& file, const ImportContext& context)
      : QuakeInput(context), file_(file), kind_(kindOfModelFile(file)) {}

  InputKind kind() const override { return kind_; }
  const EntityList& entities() const override { return entities_; }
  quake::Family family() const override {
    if (kind_ == InputKind::GoldSrcModel) return quake::Family::GoldSrc;
    return kind_ == InputKind::Quake2Model ? quake::Family::Quake2 : quake::Family::Quake;
  }

 private:
  game::BrushShapes brushShapes() const override {
    return {.bounds = [](const Entity&) { return Box(); }};
  }

  void buildLevel(level::Level& level) const override {
    const ImportOptions& options = context().options;
    const std::string name = assets::mapName(files().source(), context().path);
    const std::string path = name + (kind_ == InputKind::Quake2Model ? ".md2" : ".mdl");
    const assets::QuakeTextures textures(files(), Entity(), context().warnings);
    ModelAssets assets(*this, textures, level);
    const auto open = kind_ == InputKind::GoldSrcModel ? openGoldSrcFile : openFrameFile;
    const std::unique_ptr<ModelFile> file = open(file_, path, assets);
    if (options.skin >= file->skinCount()) {
      fail(ErrorKind::Usage, "--skin {}: the model's last skin is {}", options.skin,
           file->skinCount() - 1);
    }

    ModelContent& content =
        modelStorage().emplace_back(file->content({.skin = options.skin, .body = options.body}));
    file->animate(content);
    level::ModelInstance instance = addModelContent(level, content);
    instance.materials = materialsOf(*file, content, options.skin, {});
    if (file->skinCount() > 1) {
      for (std::size_t skin = 0; skin < file->skinCount(); ++skin)
        instance.skins.push_back(materialsOf(*file, content, skin, {}));
    }
    level.add(level::Node{.name = name,
                          .group = level::Group::Props,
                          .source = {.modelPath = path},
                          .model = std::move(instance)});
    level.defaultLighting = level::Lighting::None;
  }

  Blob file_;
  InputKind kind_;
  EntityList entities_;
};

}  // namespace

std::unique_ptr<const Input> openQuakeModel(const Blob& file, const ImportContext& context) {
  return std::make_unique<QuakeModelInput>(file, context);
}

}  // namespace bsp_to_glb::importers
