#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/formats/bsp/blend_weights.hpp"
#include "bsp_to_glb/game/source_rules.hpp"
#include "bsp_to_glb/importers/source/decal_layout.hpp"
#include "bsp_to_glb/importers/source_bsp/decal_records.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"
#include "bsp_to_glb/importers/source_bsp/stored_lightmaps.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using Face = BspFaces::Face;

/// A trigger is kept, in the hidden scene.
bool isNeverSeen(const Face& face) {
  return (face.flags & bsp::kSurfaceHidden & ~bsp::kSurfaceTrigger) != 0;
}

/// Flags decide, not the tools/ folder, where toolsblack is a wall like any other. But a tool that
/// lets light through is unseen without saying so, and TF2's no-entry signs are triggers, yet seen.
bool isHidden(const Face& face, bool isTool, bool isTextured) {
  if ((face.flags & bsp::kSurfaceTrigger) != 0) return isTool || !isTextured;
  return isTool && (face.flags & bsp::kSurfaceTranslucent) != 0;
}

class BrushBuilder {
 public:
  BrushBuilder(level::Level& level, const SourceMap& source, MaterialImporter& materials)
      : level_(level),
        source_(source),
        faces_(source.faces()),
        lights_(source.shownLights()),
        importer_(materials) {}

  void build() {
    pool_.run({[&] { meshFaces(); }, [&] { readEntities(); },
               [&] { importer_.prefetch(bsp::materialNames(map_), pool_); }});
    placeSurfaces();
    if (usedLights_.empty()) return;
    level_.lightmaps = std::make_unique<StoredLightmaps>(faces_, lights_, std::move(usedLights_));
  }

 private:
  /// What a decal takes from the face under it.
  struct Drawn {
    std::size_t node;
    std::optional<std::size_t> lightmap;
  };

  void meshFaces() {
    meshes_.resize(faces_.size());
    pool_.forEach(faces_.size(), 128, [&](std::size_t index) {
      if (faces_[index].owned() && !isNeverSeen(faces_[index]))
        meshes_[index] = faces_.triangulate(index);
    });
  }

  void readEntities() {
    materials_ = materialNamesWithDecals(map_);
    for (const std::string& name : materials_) originalNames_.push_back(originalMaterialName(name));
    source_.rules();
    source_.space();
  }

  void placeSurfaces() {
    level_.surfaces.reserve(faces_.size());
    drawn_.resize(faces_.size());
    for (std::size_t model = 0; model < map_.placedModels().size(); ++model) addModel(model);
    addDecals();
    trimSkybox();
  }

  std::optional<std::size_t> materialOf(const Face& face, const level::Tint& tint) {
    const auto [found, added] = levelMaterials_.try_emplace({face.material, tint});
    if (added) found->second = importMaterial(face, tint);
    return found->second;
  }

  std::optional<std::size_t> importMaterial(const Face& face, const level::Tint& tint) {
    // The compiler writes no reflectivity for a texture that it could not find either.
    MaterialRequest request{.material = materials_[face.material], .tint = tint};
    const Vec3 reflectivity = saturate(texDatas_[face.material].reflectivity);
    if (reflectivity != Vec3(0) ||
        originalNames_[face.material].find("black") != std::string::npos) {
      request.standIn = reflectivity;
    }
    request.surfaceFlags = face.flags;
    request.sourceIndex = face.material;
    return importer_.find(request);
  }

  /// The map states the size of the editor's preview, and the game goes by the texture's own.
  void fitToTexture(geometry::Mesh& mesh, const Face& face, const level::Material& material) const {
    if (!material.mappingSize) return;
    const Vec2 stretch = faces_.textureSize(face) / Vec2(*material.mappingSize);
    for (geometry::Vertex& vertex : mesh.vertices) vertex.uv *= stretch;
  }

  void addShaderInputs(level::Surface& surface, const Face& face) {
    const auto [cubemap, isNew] = cubemaps_.try_emplace(face.material);
    if (isNew) cubemap->second = importer_.cubemapOf(materials_[face.material]);
    surface.cubemap = cubemap->second;
    const std::optional<level::Shading>& shading = level_.materials[surface.material].base.shading;
    if (!shading || !shading->features.contains("fourWay") || surface.planar) return;
    if (!blendWeights_) blendWeights_.emplace(map_);
    surface.shaderInputs = blendWeights_->of(face.dispInfo);
  }

  level::Node nodeOf(std::size_t index) const {
    const bsp::PlacedModel& model = map_.placedModels()[index];
    // The game draws a model only through its entity.
    level::Node node{
        .name = fmt::format("model_{}", index), .group = level::Group::Entities, .hidden = true};
    node.placement.origin = model.origin;
    if (model.entity != nullptr)
      node = source_.rules().nodeOf(*model.entity, level::Group::Entities);
    node.source.bspModel = index;
    if (index == 0) return {.name = "worldspawn", .source = node.source};
    return node;
  }

  void addModel(std::size_t index) {
    const bsp::PlacedModel& model = map_.placedModels()[index];
    const level::Node whole = nodeOf(index);
    const level::Tint tint = index != 0 && model.entity != nullptr && !whole.hidden
                                 ? game::tintOf(*model.entity)
                                 : level::Tint();
    std::map<std::pair<level::Group, bool>, std::size_t> nodes;
    const auto nodeFor = [&](level::Group group, bool hidden) {
      const auto [found, added] = nodes.try_emplace({group, hidden}, level_.nodes.size());
      if (added)
        level_.add(level::Node{.name = whole.name,
                               .group = group,
                               .hidden = hidden,
                               .placement = whole.placement,
                               .source = whole.source});
      return found->second;
    };
    const std::optional<level::Group> group =
        index == 0 ? level::Group::World
                   : source_.groupAt(
                         whole.placement.transform().bounds({model.record.mins, model.record.maxs}),
                         whole.group);
    if (!group) return;

    for (std::int32_t k = 0; k < model.record.faceCount; ++k) {
      const std::size_t face = model.record.firstFace + k;
      level::Surface surface{.mesh = std::move(meshes_[face]),
                             .planar = faces_[face].triangulation != Triangulation::Displacement,
                             .face = face};
      if (surface.mesh.triangles.empty()) continue;
      const bool isTool = originalNames_[faces_[face].material].starts_with("tools/");
      const std::optional<level::Group> own =
          index == 0 ? source_.groupAt(surface.mesh.bounds(), *group) : group;
      const std::optional<std::size_t> material =
          own ? materialOf(faces_[face], tint) : std::nullopt;
      if (!material) continue;
      const bool isTextured = level_.materials[*material].base.pbr.baseTexture.has_value();
      fitToTexture(surface.mesh, faces_[face], level_.materials[*material]);
      surface.material = *material;
      if (source_.context().options.shading) addShaderInputs(surface, faces_[face]);
      surface.node = nodeFor(*own, whole.hidden || isHidden(faces_[face], isTool, isTextured));
      if (const std::optional<std::size_t> light = lights_.find(face)) {
        surface.lightmap = usedLights_.size();
        usedLights_.push_back(*light);
      }
      drawn_[face] = {surface.node, surface.lightmap};
      level_.surfaces.push_back(std::move(surface));
    }
    if (nodes.empty()) nodeFor(*group, whole.hidden);
  }

  void addDecals() {
    std::vector<DecalRecord> records =
        placeDecals(faces_, materials_, source_.resolver(), UnknownSurfaces::Accept, pool_);
    for (std::size_t index = 0; index < records.size(); ++index) {
      const DecalRecord& record = records[index];
      if (!record.material) continue;
      MaterialRequest request{.material = materials_[*record.material],
                              .usage = Usage::Decal,
                              .sourceIndex = record.material};
      if (record.overlay)
        request.tint.colour = std::bit_cast<std::array<std::uint8_t, 4>>(record.overlay->tint);

      const std::optional<std::size_t> material = importer_.find(request);
      // A named decal waits for a trigger.
      if (!material || (record.entity != nullptr && !record.entity->text("targetname").empty()))
        continue;
      const float lift =
          record.overlay ? overlayLift(record.overlay->renderOrder, index) : decalLift(index);
      for (const Fragment& fragment : record.fragments) {
        const std::optional<Drawn>& under = drawn_[fragment.face];
        if (!under) continue;
        level::Surface surface{.material = *material,
                               .node = under->node,
                               .lightmap = under->lightmap,
                               .lift = lift,
                               .face = fragment.face};
        append(surface.mesh, fragment.polygon);
        level_.surfaces.push_back(std::move(surface));
      }
    }
  }

  void trimSkybox() {
    for (level::Surface& surface : level_.surfaces) {
      const level::Node& node = level_.nodes[surface.node];
      // Cutting adds vertices, which would have no weights.
      if (node.group == level::Group::Skybox && node.source.bspModel == 0 &&
          surface.shaderInputs.empty())
        source_.space().trimSkybox(surface.mesh);
    }
  }

  level::Level& level_;
  const SourceMap& source_;
  const BspFaces& faces_;
  const FaceLights& lights_;
  MaterialImporter& importer_;
  const bsp::Map& map_ = source_.lumps();
  ThreadPool& pool_ = source_.context().pool;
  std::vector<std::string> materials_;
  const Table<bsp::TexData> texDatas_ = bsp::texDatas(map_);
  std::vector<std::string> originalNames_;
  std::map<std::pair<std::uint32_t, level::Tint>, std::optional<std::size_t>> levelMaterials_;
  std::map<std::uint32_t, std::optional<std::size_t>> cubemaps_;  // by the map's material
  std::optional<bsp::BlendWeights> blendWeights_;
  std::vector<std::optional<Drawn>> drawn_;
  std::vector<geometry::Mesh> meshes_;
  std::vector<std::size_t> usedLights_;  // for each lightmap, its place among the faces' lights
};

}  // namespace

void addBrushes(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  BrushBuilder(level, source, materials).build();
}

}  // namespace bsp_to_glb::importers::source
