#include "bsp_to_glb/importers/quake_bsp/quake_bsp_input.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/quake/lightmaps.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/quake/lights.hpp"
#include "bsp_to_glb/importers/quake/texture_library.hpp"
#include "bsp_to_glb/importers/quake_bsp/colliders.hpp"
#include "bsp_to_glb/importers/quake_bsp/stored_lightmaps.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadLit{"unusableLit", "the .lit file was left out, so light has no colour"};
constexpr WarningKind kBadLightmap{"damagedLightmap",
                                   "faces with damaged lightmaps are at full brightness"};
constexpr WarningKind kBadMiptex{"damagedMapTexture",
                                 "damaged textures in the map count as missing"};
constexpr WarningKind kEntityFile{"entityFile", "an .ent file replaces the map's own entities"};
constexpr WarningKind kBadEntityFile{
    "unusableEntityFile", "the .ent file was left out, so the map keeps its own entities"};
constexpr WarningKind kNoSuchModel{"missingBrushModel",
                                   "entities name brush models that the map does not have"};

/// A fan from the first corner that is in line with no edge but its own two. Compilers put
/// corners along edges to meet their neighbours', and dropping a flat triangle would undo that.
void triangulate(geometry::Mesh& mesh) {
  const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto isFlat = [&](const geometry::Triangle& triangle) {
    constexpr double kLeastArea = 0.01;  // doubled, in square units
    return glm::dot(mesh.areaVector(triangle), DVec3(mesh.vertices[0].normal)) < kLeastArea;
  };
  mesh.triangles.reserve(count);
  constexpr std::uint32_t kMostTries = 8;
  for (std::uint32_t apex = 0; apex < std::min(count, kMostTries); ++apex) {
    for (std::uint32_t k = 1; k + 1 < count; ++k) {
      mesh.triangles.push_back({apex, (apex + k) % count, (apex + k + 1) % count});
    }
    if (std::none_of(mesh.triangles.begin(), mesh.triangles.end(), isFlat)) return;
    mesh.triangles.clear();
  }
  // There is no such corner, so fan from the middle.
  geometry::Vertex middle = mesh.vertices[0];
  for (std::uint32_t k = 1; k < count; ++k) {
    middle = geometry::mix(middle, mesh.vertices[k], 1 / static_cast<float>(k + 1));
  }
  mesh.vertices.push_back(middle);
  for (std::uint32_t k = 0; k < count; ++k) {
    const geometry::Triangle triangle{count, k, (k + 1) % count};
    if (!geometry::isZeroArea(mesh.areaVector(triangle))) mesh.triangles.push_back(triangle);
  }
}

/// Zero where damaged axes give no usable number.
Vec2 projected(const std::array<Vec4, 2>& axes, const Vec3& point) {
  constexpr double kFarthest = 1e9;
  const DVec2 result = geometry::project(axes, point);
  return glm::length(result) < kFarthest ? Vec2(result) : Vec2(0);
}

std::optional<quake::LightSamples> readLit(const std::optional<Blob>& file, const quake::Bsp& bsp,
                                           Warnings& warnings) {
  try {
    if (file) return quake::readLit(file->bytes(), bsp);
  } catch (const Error& error) {
    warnings.add(kBadLit, error.what());
  }
  return std::nullopt;
}

/// One that is named for this version of the map comes first.
void applyEntityFile(quake::Bsp& bsp, const assets::QuakeFiles& files, Warnings& warnings) {
  std::optional<Blob> file =
      files.readCompanion(fmt::format("@{:04x}.ent", quake::entityLumpCrc(bsp)));
  if (!file) file = files.readCompanion(".ent");
  if (!file) return;
  try {
    refuseUtf16(file->text());
    EntityList entities = parseEntityLump(*file);
    if (entities.size() == 0 || !entities[0].isA("worldspawn"))
      fail("it does not start with worldspawn");
    bsp.entities = std::move(entities);
    warnings.note(kEntityFile);
  } catch (const Error& error) {
    warnings.add(kBadEntityFile, error.what());
  }
}

class LevelBuilder {
 public:
  LevelBuilder(const quake::Bsp& bsp, const QuakeInput& input, level::Level& level)
      : bsp_(bsp),
        rules_(input.rules()),
        warnings_(input.context().warnings),
        level_(level),
        textures_(input, level),
        litFile_(bsp.family == quake::Family::Quake ? input.files().readCompanion(".lit")
                                                    : std::nullopt),
        lightmaps_(bsp, readLit(litFile_, bsp, warnings_)) {}

  void build(const ImportOptions& options) {
    embedTextures();
    const EntityList& entities = bsp_.entities;
    level::Node world{.name = "worldspawn", .source = {.bspModel = 0}};
    if (entities.size() > 0)
      world.source = {.bspModel = 0, .entityIndex = 0, .entity = &entities[0]};
    addModel(0, level_.add(std::move(world)), {});
    for (std::size_t index = 1; index < entities.size(); ++index) addEntity(index);
    textures_.addDecals();
    if (skyTexture_ && options.sky) textures_.addSky(*skyTexture_);

    level_.lights = findQuakeLights(rules_.entities());
    // The game shows a map without light at full brightness.
    if (lit_.empty()) return;
    if (textures_.hasOverrides()) level_.defaultLighting = level::Lighting::Lightmap;
    level_.lightmaps =
        std::make_unique<QuakeLightmaps>(std::move(lit_), lightmaps_.samples(), litFile_, entities);
  }

 private:
  /// What the faces of one texinfo share, within one model.
  struct TextureUse {
    std::size_t node = SIZE_MAX;
    std::optional<std::size_t> material;  // none if they are not drawn
    std::array<Vec4, 2> uvAxes{};
    bool darkWithoutLight = false;
    bool liquid = false;
  };

  void embedTextures() {
    for (const ByteView& bytes : quake::splitTextureLump(bsp_.textures)) {
      const std::size_t index = textureNames_.size();
      const std::string_view name = bytes.holds(0, 16) ? bytes.text(0, 16) : "";
      textureNames_.push_back(name.empty() ? fmt::format("unnamed_{}", index) : std::string(name));
      try {
        if (bytes.empty()) continue;
        quake::IndexedTexture texture = quake::readMiptex(bytes);
        texture.name = textureNames_.back();
        textureNames_.back() = textures_.embed(texture);
      } catch (const Error& error) {
        warnings_.add(kBadMiptex, fmt::format("{} ({})", textureNames_.back(), error.what()));
      }
    }
  }

  void addEntity(std::size_t index) {
    const Entity& entity = bsp_.entities[index];
    std::optional<std::uint32_t> model = entity.brushModel();
    if (model && *model >= bsp_.models.size()) {
      warnings_.add(kNoSuchModel, fmt::format("entity {}", index));
      model.reset();
    }
    level::Node node = rules_.nodeOf(entity, level::Group::Entities);
    node.source.bspModel = model;
    const std::size_t nodeIndex = level_.add(std::move(node));
    if (model) addModel(*model, nodeIndex, game::quakeRenderingOf(entity));
  }

  void addModel(std::size_t index, std::size_t node, const game::QuakeRendering& rendering) {
    const quake::Model model = bsp_.models[index];
    if (model.faceCount == 0) return;
    within("model", index, [&] { bsp_.faces.require(model.firstFace, model.faceCount); });
    for (std::uint32_t i = 0; i < model.faceCount; ++i) {
      within("face", model.firstFace + i,
             [&] { addFace(model.firstFace + i, model, node, rendering); });
    }
  }

  const TextureUse& textureUseOf(std::size_t index, std::size_t node,
                                 const game::QuakeRendering& rendering) {
    const quake::Texinfo texinfo = bsp_.texinfos[index];
    TextureUse& use = textureUses_[index];
    if (use.node == node) return use;
    std::string name(texinfo.name);
    if (bsp_.family != quake::Family::Quake2) {
      name = texinfo.miptex < textureNames_.size() ? textureNames_[texinfo.miptex]
                                                   : fmt::format("unnamed_{}", texinfo.miptex);
    }
    const QuakeTraits traits = textures_.traits(name, texinfo.surfaceFlags);
    if (traits.sky && !skyTexture_) skyTexture_ = name;
    use = {.node = node};
    // A trigger keeps its shape, in the hidden layer.
    if (!traits.drawn() && !level_.nodes[node].hidden) return use;
    const Vec2 size = textures_.size(name);
    use.material = textures_.material(name, texinfo.surfaceFlags, rendering);
    use.uvAxes = {texinfo.axes[0] / size.x, texinfo.axes[1] / size.y};
    // Compilers store nothing for a face that no light reaches, nor for what they never light.
    use.darkWithoutLight = hasLight_ && !texinfo.special && !traits.liquid && traits.opacity == 1;
    use.liquid = traits.liquid;
    return use;
  }

  void addFace(std::uint32_t index, const quake::Model& model, std::size_t node,
               const game::QuakeRendering& rendering) {
    const quake::Face face = bsp_.faces[index];
    allCorners_.spend(1 + std::size_t{face.surfedgeCount});
    if (face.surfedgeCount < 3) return;
    const TextureUse& use = textureUseOf(face.texinfo, node, rendering);
    if (!use.material) return;
    bsp_.readCorners(face, corners_);
    level::Surface surface{.material = *use.material, .node = node, .face = index};
    const std::optional<quake::Lightmap> lightmap = lightmapOf(index, use);
    const Vec3 normal =
        unitOr(bsp_.planeNormals[face.plane], {0, 0, 1}) * (face.onBack ? -1.0F : 1.0F);
    const bool isLiquidOfEntity = use.liquid && bsp_.family == quake::Family::GoldSrc &&
                                  level_.nodes[node].group != level::Group::World;
    if (isLiquidOfEntity && !isLiquidTop(normal, corners_[0].z - model.bounds.min.z)) return;
    surface.mesh.vertices.reserve(corners_.size());
    for (const Vec3& corner : corners_) {
      surface.mesh.vertices.push_back({corner, normal, projected(use.uvAxes, corner),
                                       lightmap ? projected(lightmap->axes, corner) : Vec2(0)});
    }
    triangulate(surface.mesh);
    if (surface.mesh.triangles.empty()) return;
    if (lightmap) {
      allLuxels_.spend(std::size_t{lightmap->size.x} * lightmap->size.y);
      surface.lightmap = lit_.size();
      lit_.push_back(*lightmap);
    }
    level_.surfaces.push_back(std::move(surface));
  }

  std::optional<quake::Lightmap> lightmapOf(std::size_t face, const TextureUse& use) const {
    if (!hasLight_) return std::nullopt;
    try {
      const std::optional<quake::Lightmap> found = lightmaps_.find(face, corners_);
      return !found && use.darkWithoutLight ? quake::Lightmap{glm::uvec2(1)} : found;
    } catch (const Error& error) {
      warnings_.add(kBadLightmap, fmt::format("face {} ({})", face, error.what()));
      return std::nullopt;
    }
  }

  const quake::Bsp& bsp_;
  const game::Rules& rules_;
  Warnings& warnings_;
  level::Level& level_;
  QuakeTextureLibrary textures_;
  std::optional<Blob> litFile_;
  quake::Lightmaps lightmaps_;
  /// A compiler that found no lamp leaves every sample at 0.
  bool hasLight_ =
      asText(lightmaps_.samples().bytes.bytes()).find_first_not_of('\0') != std::string_view::npos;
  std::vector<std::string> textureNames_;
  std::vector<TextureUse> textureUses_{bsp_.texinfos.size()};
  std::optional<std::string> skyTexture_;
  std::vector<quake::Lightmap> lit_;  // one for each of the level's lightmaps
  std::vector<Vec3> corners_;
  Budget allCorners_{"corners of faces", limits::kQuakeCorners(bsp_.surfedges.size())};
  Budget allLuxels_{"luxels of faces", limits::kLuxels(lightmaps_.samples().size())};
};

class QuakeBspInput : public QuakeInput {
 public:
  QuakeBspInput(const Blob& file, const ImportContext& context)
      : QuakeInput(context), bsp_(quake::readBsp(file)) {
    applyEntityFile(bsp_, files(), context.warnings);
  }

  InputKind kind() const override {
    if (family() == quake::Family::GoldSrc) return InputKind::GoldSrcBsp;
    return family() == quake::Family::Quake2 ? InputKind::Quake2Bsp : InputKind::QuakeBsp;
  }
  quake::Family family() const override { return bsp_.family; }
  const EntityList& entities() const override { return bsp_.entities; }
  std::int32_t bspVersion() const override { return bsp_.version; }

 private:
  game::BrushShapes brushShapes() const override {
    const auto bounds = [this](const Entity& entity) {
      const std::size_t index = entity.brushModel().value_or(UINT32_MAX);
      if (index >= bsp_.models.size()) return Box();
      // Quake's compilers shrink the box by 1 on each side.
      return bsp_.models[index].bounds.grown(family() == quake::Family::Quake ? 1 : 0);
    };
    return {.bounds = bounds};
  }

  void buildLevel(level::Level& level) const override {
    // The compilers of the other two games keep no brushes.
    if (context().options.colliders && family() == quake::Family::Quake2) {
      level.colliders = findQuake2Colliders(bsp_, rules());
    }
    LevelBuilder(bsp_, *this, level).build(context().options);
  }

  quake::Bsp bsp_;
};

}  // namespace

std::unique_ptr<const Input> openQuakeBsp(const Blob& file, const ImportContext& context) {
  return std::make_unique<QuakeBspInput>(file, context);
}

}  // namespace bsp_to_glb::importers
