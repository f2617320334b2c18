#include "bsp_to_glb/importers/quake_model/entity_models.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/importers/quake_model/floors.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kUnusableEntityModel{"damagedModel",
                                           "damaged models and sprites were left out"};
constexpr WarningKind kUnsupportedEntityModel{
    "unsupportedModel", "models and sprites in formats that are not supported were left out"};

/// Linear, for a model that has no lit floor below it. The games leave that black.
constexpr float kLightOverVoid = 0.05F;

class EntityModelPlacer {
 public:
  EntityModelPlacer(level::Level& level, const QuakeInput& input, QuakeTextureLibrary& textures)
      : level_(level),
        input_(input),
        textures_(textures),
        assets_(input, textures.finder(), level) {
    for (std::size_t index = 0; index < level.nodes.size(); ++index) {
      if (level.nodes[index].source.entity != nullptr)
        nodes_.try_emplace(level.nodes[index].source.entity, index);
    }
  }

  void place(const Entity& entity) {
    const game::Rules& rules = input_.rules();
    const std::optional<game::EntityModel> model = game::modelOf(entity, rules.entities());
    if (!model || model->path.size() > limits::kNameBytes) return;
    const std::string path = assets::tidyPath(toLower(model->path));
    ModelFile* file = open(path);
    const Shape* shape = file != nullptr ? shapeOf(*file, path, model->choice) : nullptr;
    if (shape == nullptr) return;
    meshes_.spend(shape->content->meshes.size());

    level::Node& node = nodeOf(entity);
    node.source.modelPath = path;
    node.hidden |= model->waits;
    node.placement = game::placementOfModel(node.placement, entity, rules.engine(), file->type());
    if (model->fallsWith)
      node.placement.origin = floors().drop(node.placement.origin, *model->fallsWith);

    game::ModelRendering rendering = game::modelRenderingOf(entity);
    rendering.surface.lit &= !model->fullbright;
    node.model = shape->instance;
    node.model->materials = materialsOf(*file, *shape->content, model->choice.skin, rendering);
    if (level_.lightmaps) addLight(node, *shape->content, file->type());
  }

 private:
  struct Shape {
    const ModelContent* content = nullptr;
    level::ModelInstance instance;
  };

  /// Runs `work`, and reports instead of throwing.
  void unlessUnusable(const std::string& path, const std::function<void()>& work) const {
    try {
      work();
    } catch (const Error& error) {
      Warnings& warnings = input_.context().warnings;
      const std::string item = fmt::format("{} ({})", path, error.what());
      if (error.kind() == ErrorKind::Unsupported) {
        warnings.note(kUnsupportedEntityModel, item);
      } else {
        warnings.add(kUnusableEntityModel, item);
      }
    }
  }

  /// Engines go by a file's content, not its extension.
  std::unique_ptr<ModelFile> decode(const Blob& file, const std::string& path) {
    using enum quake::ModelFormat;
    const std::optional<quake::ModelFormat> format = quake::identifyModel(file.bytes());
    if (format == GoldSrc) return openGoldSrcFile(file, path, assets_);
    if (format == Quake || format == Md2) return openFrameFile(file, path, assets_);
    if (format == Sprite || format == Sp2) return openSpriteFile(file, path, assets_);
    if (quake::isBsp(file.bytes())) return openBrushFile(file, path, assets_, textures_);
    fail(ErrorKind::Unsupported, "it is not a model of Quake, Quake II or GoldSrc");
  }

  /// Null if it is missing or damaged.
  ModelFile* open(const std::string& path) {
    const auto [found, isNew] = files_.try_emplace(path);
    std::unique_ptr<ModelFile>& opened = found->second;
    if (!isNew) return opened.get();
    if (const std::optional<Blob> file = input_.files().read(path)) {
      unlessUnusable(path, [&] { opened = decode(*file, path); });
    } else {
      assets_.reportMissing("model", path);
    }
    return opened.get();
  }

  /// Null if the file turns out to be damaged, which closes it.
  const Shape* shapeOf(ModelFile& file, const std::string& path, const game::ModelChoice& choice) {
    if (const auto found = shapes_.find({path, choice}); found != shapes_.end())
      return &found->second;
    const ModelContent* content = nullptr;
    unlessUnusable(path,
                   [&] { content = &input_.modelStorage().emplace_back(file.content(choice)); });
    if (content == nullptr) {
      files_[path] = nullptr;
      return nullptr;
    }
    // Triangles and bones take memory too, and a damaged model may have few vertices for them.
    vertices_.spend(content->bones.size());
    for (const SkinnedMesh& mesh : content->meshes)
      vertices_.spend(std::max(mesh.positions.size(), mesh.indices.size() / 6));
    return &(shapes_[{path, choice}] = {.content = content,
                                        .instance = addModelContent(level_, *content)});
  }

  /// In an editor's file, only entities with brushes have a node so far.
  level::Node& nodeOf(const Entity& entity) {
    const auto [found, isNew] = nodes_.try_emplace(&entity, level_.nodes.size());
    if (isNew) level_.add(input_.rules().nodeOf(entity, level::Group::Entities));
    return level_.nodes[found->second];
  }

  const Floors& floors() {
    if (!floors_) floors_.emplace(level_, input_.rules());
    return *floors_;
  }

  void addLight(level::Node& node, const ModelContent& content, game::ModelType type) {
    if (!content.light.empty()) {
      node.model->light = [&content](const Box&) {
        return level::ModelLight{.baked = content.light};
      };
    }
    if (type != game::ModelType::Skeletal && type != game::ModelType::Frames) return;
    // An origin is often on the floor, or sunk into it.
    const Vec3 origin = node.placement.origin + Vec3(0, 0, 1);
    const Box bounds = node.placement.transform().bounds(level_.models[node.model->model].bounds);
    std::optional<Vec3> floor = floors().lightBelow(origin);
    if (!floor && !bounds.empty()) floor = floors().lightBelow({origin.x, origin.y, bounds.max.z});
    node.model->light = [probe = game::lightOfModel(floor.value_or(Vec3(kLightOverVoid)),
                                                    input_.rules().engine())](const Box&) {
      return level::ModelLight{.probe = probe};
    };
  }

  level::Level& level_;
  const QuakeInput& input_;
  QuakeTextureLibrary& textures_;
  ModelAssets assets_;
  std::map<const Entity*, std::size_t> nodes_;
  std::map<std::string, std::unique_ptr<ModelFile>> files_;
  std::map<std::pair<std::string, game::ModelChoice>, Shape> shapes_;
  std::optional<Floors> floors_;
  Budget meshes_{"meshes of props", limits::kPlacedMeshes};
  Budget vertices_{"vertices in the poses of props", limits::kPosedVertices};
};

}  // namespace

void addEntityModels(level::Level& level, const QuakeInput& input, QuakeTextureLibrary& textures) {
  if (!input.context().options.props) return;
  EntityModelPlacer placer(level, input, textures);
  for (const Entity& entity : input.entities()) placer.place(entity);
}

}  // namespace bsp_to_glb::importers
