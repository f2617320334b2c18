#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/sprite.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"

namespace bsp_to_glb::importers {
namespace {

using Transparency = quake::Sprite::Transparency;

/// An upright rectangle, for a viewer who has `right` to the right.
void addSpriteQuad(SkinnedMesh& mesh, const quake::Sprite::Frame& frame, const Vec3& right) {
  const Vec3 up(0, 0, 1);
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec2& uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
    const Vec2 corner = frame.topLeft + Vec2(uv.x, -uv.y) * Vec2(frame.picture.size);
    mesh.positions.push_back(right * corner.x + up * corner.y);
    mesh.normals.push_back(glm::cross(right, up));
    mesh.uvs.push_back(uv);
  }
  for (const std::uint32_t corner : {0U, 1U, 2U, 0U, 2U, 3U})
    mesh.indices.push_back(first + corner);
}

class SpriteFile : public ModelFile {
 public:
  SpriteFile(const Blob& file, std::string path, ModelAssets& assets)
      : file_(file),
        path_(std::move(path)),
        assets_(assets),
        sprite_(quake::readSprite(file.bytes())) {}

  game::ModelType type() const override {
    return sprite_.facesViewer ? game::ModelType::FacingSprite : game::ModelType::OrientedSprite;
  }

  /// The mesh's slot is the frame. glTF cannot turn a thing towards the viewer, so such a sprite
  /// is two rectangles that cross.
  ModelContent content(const game::ModelChoice& choice) override {
    SkinnedMesh mesh{.material = choice.frame < sprite_.frames.size() ? choice.frame : 0};
    const quake::Sprite::Frame& frame = sprite_.frames[mesh.material];
    addSpriteQuad(mesh, frame, {0, -1, 0});
    if (sprite_.facesViewer) addSpriteQuad(mesh, frame, {1, 0, 0});
    return {.meshes = {std::move(mesh)}};
  }

  std::optional<std::size_t> material(std::uint32_t slot, std::size_t /*skin*/,
                                      const game::ModelRendering& rendering) override {
    const auto [image, isNew] = images_.try_emplace(slot);
    if (isNew) image->second = imageOfFrame(slot);
    if (!image->second) return std::nullopt;
    game::QuakeRendering surface = rendering.surface;
    surface.lit = false;
    surface.doubleSided = true;
    return assets_.material({.name = path_,
                             .image = image->second,
                             .hasHoles = sprite_.transparency == Transparency::LastIsClear,
                             .blended = sprite_.transparency == Transparency::IndexIsAlpha,
                             .rendering = surface,
                             .colour = rendering.spriteColour,
                             .clamped = true});
  }

 private:
  std::optional<QuakeImage> imageOfFrame(std::size_t index) const {
    const quake::Sprite::Frame& frame = sprite_.frames[index];
    if (frame.picture.indices.empty()) {
      std::optional<QuakeImage> image = assets_.findImage(frame.path);
      if (!image) assets_.reportMissing("texture", withForwardSlashes(frame.path));
      return image;
    }
    std::optional<QuakeImage> image =
        assets_.imageOf(fmt::format("{} {}", path_, index), frame.picture, file_);
    if (image && sprite_.transparency == Transparency::IndexIsAlpha) image->takeIndexAsAlpha();
    return image;
  }

  Blob file_;
  std::string path_;
  ModelAssets& assets_;
  quake::Sprite sprite_;
  std::map<std::size_t, std::optional<QuakeImage>> images_;
};

}  // namespace

std::unique_ptr<ModelFile> openSpriteFile(const Blob& file, std::string path, ModelAssets& assets) {
  return std::make_unique<SpriteFile>(file, std::move(path), assets);
}

}  // namespace bsp_to_glb::importers
