#pragma once

#include "bsp_to_glb/game/entity_model.hpp"
#include "bsp_to_glb/importers/quake/texture_library.hpp"
#include "bsp_to_glb/importers/quake_model/model_assets.hpp"

namespace bsp_to_glb::importers {

/// An opened model or sprite of Quake, Quake II or GoldSrc, whatever its format. As in the games, a
/// skin, sequence or frame that it lacks stands for the first.
class ModelFile {
 public:
  ModelFile() = default;
  ModelFile(const ModelFile&) = delete;
  ModelFile& operator=(const ModelFile&) = delete;
  virtual ~ModelFile() = default;

  virtual game::ModelType type() const = 0;
  virtual std::size_t skinCount() const { return 1; }
  /// Its meshes, still.
  virtual ModelContent content(const game::ModelChoice& choice) = 0;
  /// The level's material for a mesh's slot, or none if that is not drawn.
  virtual std::optional<std::size_t> material(std::uint32_t slot, std::size_t skin,
                                              const game::ModelRendering& rendering) = 0;
  /// Adds the clips that the input's options ask for to the content of its first frame.
  virtual void animate(ModelContent& /*content*/) {}
};

/// `path` is the model's in its game, or else its file name. `assets` must outlive the result.
std::unique_ptr<ModelFile> openGoldSrcFile(const Blob& file, std::string path, ModelAssets& assets);
/// Quake's .mdl, or .md2.
std::unique_ptr<ModelFile> openFrameFile(const Blob& file, std::string path, ModelAssets& assets);
std::unique_ptr<ModelFile> openSpriteFile(const Blob& file, std::string path, ModelAssets& assets);
/// A compiled map that stands for a model, as Quake's boxes of ammunition do.
std::unique_ptr<ModelFile> openBrushFile(const Blob& file, std::string_view path,
                                         ModelAssets& assets, QuakeTextureLibrary& textures);

/// Adds `content`, which must outlive the level, and gives an instance without materials.
level::ModelInstance addModelContent(level::Level& level, const ModelContent& content);

/// For each mesh.
std::vector<std::optional<std::size_t>> materialsOf(ModelFile& file, const ModelContent& content,
                                                    std::size_t skin,
                                                    const game::ModelRendering& rendering);

}  // namespace bsp_to_glb::importers
