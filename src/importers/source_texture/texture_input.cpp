#include "bsp_to_glb/importers/source_texture/texture_input.hpp"

#include "bsp_to_glb/assets/loose_material.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kMoreImages{"moreImages",
                                  "the texture has more images than the one that was written"};
constexpr WarningKind kClampedRange{
    "clampedRange", "the texture is HDR, and what is brighter than white is clamped"};

/// What the two inputs share: they have no entities, and one image.
class ImageInput : public Input {
 public:
  const EntityList& entities() const override { return entities_; }

 protected:
  using Input::Input;

  void addImage(level::Level& level, const Blob& file) const {
    const vtf::Header header = vtf::readHeader(file.bytes());
    const vtf::Selection selection = context().options.textureSelection;
    noteWhatIsLeftOut(header, selection);
    const auto decode = [file, header, selection](std::uint32_t /*maxSide*/) {
      return vtf::decode(file.bytes(), header, selection);
    };
    level.images.add({.decode = decode,
                      .size = {header.widthAt(selection.mip), header.heightAt(selection.mip)},
                      .keepsAlpha = true});
  }

 private:
  game::Engine engine() const override { return game::Engine::Source; }
  game::BrushShapes brushShapes() const override { return {}; }

  void noteWhatIsLeftOut(const vtf::Header& header, const vtf::Selection& selection) const {
    Warnings& warnings = context().warnings;
    const auto note = [&](std::string_view noun, std::uint32_t count, std::uint32_t chosen) {
      if (count > 1 && chosen == 0)
        warnings.note(kMoreImages, fmt::format("--texture-{} takes 0 to {}", noun, count - 1));
    };
    note("frame", header.frames, selection.frame);
    note("face", header.faces, selection.face);
    note("slice", header.depthAt(selection.mip), selection.slice);
    if (header.format.isHdr()) warnings.note(kClampedRange);
  }

  EntityList entities_;
};

class TextureInput : public ImageInput {
 public:
  TextureInput(Blob file, const ImportContext& context)
      : ImageInput(context), file_(std::move(file)) {}

  InputKind kind() const override { return InputKind::SourceTexture; }

 private:
  void buildLevel(level::Level& level) const override { addImage(level, file_); }

  Blob file_;
};

class MaterialInput : public ImageInput {
 public:
  MaterialInput(const Blob& file, const ImportContext& context)
      : ImageInput(context),
        loose_(file, context.path, context.mounts, context.warnings, context.nearbyFiles) {}

  InputKind kind() const override { return InputKind::SourceMaterial; }
  const assets::MapFiles* gameFiles() const override { return &loose_.files(); }

 private:
  [[noreturn]] static void refuseMissing(std::string_view role, const std::string& path) {
    fail("{} {} was not found; give --game the folder or VPK that has it", role, path);
  }

  std::string_view baseTextureName() const {
    const vmt::Material& material = loose_.material();
    // A sky may have an HDR texture only, and an eye has its iris.
    for (const std::string_view key : {"$basetexture", "$hdrbasetexture", "$iris"}) {
      const std::string_view name = material.parameters.text(key);
      if (vmt::isEngineTexture(name)) fail("its base texture, {}, is drawn by the game", name);
      if (!name.empty()) return name;
    }
    if (material.missingInclude)
      refuseMissing("the material that it patches,",
                    assets::materialPath(*material.missingInclude, ".vmt") + ',');
    fail("the material has no $basetexture; `bsp-to-glb info` lists the textures that it has");
  }

  void buildLevel(level::Level& level) const override {
    const std::string_view name = baseTextureName();
    const std::string path = assets::materialPath(name, ".vtf");
    const std::optional<Blob> file = loose_.findTexture(name);
    if (!file) refuseMissing("its base texture", path);
    within(path, [&] { addImage(level, *file); });
  }

  assets::LooseMaterial loose_;
};

}  // namespace

std::unique_ptr<const Input> openTexture(const Blob& file, const ImportContext& context) {
  return std::make_unique<TextureInput>(file, context);
}

std::unique_ptr<const Input> openMaterial(const Blob& file, const ImportContext& context) {
  return std::make_unique<MaterialInput>(file, context);
}

}  // namespace bsp_to_glb::importers::source
