#include "bsp_to_glb/importers/vmf/vmf_input.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/bsp/records.hpp"
#include "bsp_to_glb/formats/vmf/vmf.hpp"
#include "bsp_to_glb/importers/editor/brush_shapes.hpp"
#include "bsp_to_glb/importers/editor/editor_file.hpp"
#include "bsp_to_glb/importers/source/environment.hpp"
#include "bsp_to_glb/importers/source/model_placements.hpp"
#include "bsp_to_glb/importers/source/ropes.hpp"
#include "bsp_to_glb/importers/source/runtime_lights.hpp"
#include "bsp_to_glb/importers/source/sky.hpp"
#include "bsp_to_glb/importers/vmf/lights.hpp"
#include "bsp_to_glb/importers/vmf/overlays.hpp"
#include "bsp_to_glb/importers/vmf/side_kinds.hpp"
#include "bsp_to_glb/importers/vmf/skybox.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using geometry::Fill;

/// The commonest size of Source's textures.
constexpr double kGuessedTextureSize = 512;
/// Hammer colours brushes at random, and each pair of a colour and a material costs a draw call.
constexpr std::size_t kMaxEditorColours = 256;

class HammerRules : public CompileRules {
 public:
  HammerRules(const editor::EditorMap& map, const assets::MaterialResolver& resolver,
              const game::Rules& entityRules, MaterialImporter& materials)
      : map_(map), entityRules_(entityRules), importer_(materials) {
    for (const std::string& name : map.textures) materials_.push_back(describe(name, resolver));
  }

  bool isSky(const editor::Side& side) const { return materials_[side.texture].isSky; }

  SideKind kindOf(const editor::Side& side) override {
    SideKind kind = materials_[side.texture].kind;
    kind.isSky = isSky(side);
    return kind;
  }

  SideMaterial materialOf(const editor::Side& side, const Entity& owner,
                          const std::optional<Vec3>& colour) override {
    Material& material = materials_[side.texture];
    MaterialRequest request{map_.textures[side.texture]};
    if (!editor::joinsWorld(owner) && entityRules_.isSeen(owner)) {
      request.tint = game::tintOf(owner);
    }
    if (material.kind.fill == Fill::Water) request.surfaceFlags = bsp::kSurfaceWarp;
    if (material.isBlack) {
      request.standIn = Vec3(0);
    } else if (!material.size && request.surfaceFlags == 0) {
      request.standIn = Vec3(1);
      const Rgba8 shown = standInColour(side.texture, colour.value_or(Vec3(2.0F / 3)));
      request.tint.colour = {shown.r, shown.g, shown.b, request.tint.colour[3]};
    }
    return {importer_.find(request), material.size.value_or(DVec2(kGuessedTextureSize))};
  }

  Hides hides(const Entity& entity) const override {
    // The compiler keeps the walls behind detail whole.
    return entity.isA("func_detail") ? Hides::Detail : Hides::Any;
  }

 private:
  struct Material {
    SideKind kind;
    bool isSky = false;
    bool isBlack = false;
    /// Nothing if the texture is missing.
    std::optional<DVec2> size;
    std::optional<Rgba8> firstColour;
  };

  static Material describe(const std::string& written, const assets::MaterialResolver& resolver) {
    const std::string name = originalMaterialName(written);
    const vmt::Material* found = resolver.material(written);
    const vmt::Parameters* vmt =
        found != nullptr && !found->missingInclude ? &found->parameters : nullptr;
    const bool isTool = name.starts_with("tools/");
    Material material{.kind = sideKindOfName(name),
                      .isSky = isTool && mentions(name, "sky"),
                      .isBlack = isTool && mentions(name, "black")};
    if (vmt == nullptr) return material;
    if (!name.starts_with("tools/tools")) material.kind = sideKindOfMaterial(*vmt);
    material.isSky = vmt->flag("%compilesky") || vmt->flag("%compile2dsky");
    // A material without $basetexture is whole, and gets no stand-in colour.
    if (!vmt->has("$basetexture")) material.size = DVec2(kGuessedTextureSize);
    const assets::Texture* texture = resolver.baseTexture(written);
    if (texture == nullptr && material.size) texture = resolver.texture(vmt->text("$normalmap"));
    if (texture != nullptr) material.size = DVec2(texture->header.width, texture->header.height);
    return material;
  }

  Rgba8 standInColour(std::uint32_t texture, const Vec3& colour) {
    const Rgba8 own(toByte(colour.r), toByte(colour.g), toByte(colour.b), 255);
    std::optional<Rgba8>& first = materials_[texture].firstColour;
    if (!first) first = own;
    const std::array<std::uint32_t, 4> key{texture, own.r, own.g, own.b};
    if (colours_.size() < kMaxEditorColours) colours_.insert(key);
    return colours_.contains(key) ? own : *first;
  }

  const editor::EditorMap& map_;
  const game::Rules& entityRules_;
  MaterialImporter& importer_;
  std::vector<Material> materials_;
  std::set<std::array<std::uint32_t, 4>> colours_;
};

class VmfInput : public Input {
 public:
  VmfInput(const Blob& file, const ImportContext& context)
      : Input(context),
        map_(readEditorFile(file, vmf::read, ".vmf", context)),
        files_({}, context.mounts, assets::OnBadMountedFile::Warn, context.warnings),
        resolver_(files_, context.warnings),
        models_(files_, context.warnings, context.modelCache) {}

  InputKind kind() const override { return InputKind::Vmf; }
  const EntityList& entities() const override { return map_.entities; }

  const assets::MapFiles* gameFiles() const override { return &files_; }
  const assets::MaterialResolver* materialResolver() const override { return &resolver_; }

 private:
  game::Engine engine() const override { return game::Engine::Source; }
  game::BrushShapes brushShapes() const override { return brushShapesOf(map_); }

  void buildLevel(level::Level& level) const override {
    const ImportOptions& options = context().options;
    level.defaultLighting = level::Lighting::Dynamic;
    MaterialImporter materials(level, resolver_, {.shading = options.shading});
    materials.prefetch(map_.textures, context().pool);
    HammerRules compiler(map_, resolver_, rules(), materials);

    const DrawnSides sides = addBrushModels(level, map_, compiler, *this);
    addHammerOverlays(level, map_, sides, materials);
    addHammerDecals(level, map_.entities, materials);
    if (options.props)
      addPlacements(level, placeModelEntities(rules()), models_, materials, context());
    for (Rope& rope : hangRopes(rules(), materials)) {
      level.surfaces.push_back({.mesh = std::move(rope.mesh),
                                .material = rope.material,
                                .node = level.add(std::move(rope.node))});
    }
    level.lights = findHammerLights(rules().entities());
    addRuntimeLights(level.lights, rules());
    const auto isSky = [&](const editor::Side& side) { return compiler.isSky(side); };
    separateSkybox(level, map_, isSky, options.sky);
    if (options.sky && std::any_of(map_.sides.begin(), map_.sides.end(), isSky))
      addSky(level, map_.entities, materials, context().warnings);
    if (options.environment) addEntityEffects(level, rules(), {}, materials, files_);
  }

  editor::EditorMap map_;
  assets::MapFiles files_;
  assets::MaterialResolver resolver_;
  assets::ModelLoader models_;
};

}  // namespace

std::unique_ptr<const Input> openVmf(const Blob& file, const ImportContext& context) {
  return std::make_unique<VmfInput>(file, context);
}

}  // namespace bsp_to_glb::importers::source
