// Detail props, which the compiler scatters over terrain as models or sprites, and ropes.
#include "bsp_to_glb/importers/source/ropes.hpp"
#include "bsp_to_glb/importers/source_bsp/detail_sprites.hpp"
#include "bsp_to_glb/importers/source_bsp/level_steps.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadDetailProps{"badDetailProps",
                                      "grass and other detail props were left out"};

void addDetailModels(level::Level& level, const bsp::DetailProps& details, const SourceMap& source,
                     MaterialImporter& materials) {
  std::vector<ModelPlacement> placements;
  for (const bsp::DetailProp& prop : details.props) {
    if (prop.shape != bsp::DetailProp::Shape::Model) continue;
    const auto evenLight = [colour = prop.light](const assets::LoadedModel& model, const Transform&,
                                                 const Box&) {
      level::ModelLight light;
      for (const SkinnedMesh& mesh : model.geometry.meshes)
        light.baked.emplace_back(mesh.positions.size(), colour);
      return light;
    };
    placements.push_back(
        {.node = {.name = fmt::format("detail_prop_{}", &prop - details.props.data()),
                  .group = level::Group::Details,
                  .placement = {.origin = prop.origin, .angles = prop.angles},
                  .source = {.modelPath = details.models[prop.index]}},
         .light = evenLight});
  }
  addModels(level, std::move(placements), source, materials);
}

void addDetailSprites(level::Level& level, const bsp::DetailProps& details, const SourceMap& source,
                      MaterialImporter& materials) {
  const auto isSprite = [](const bsp::DetailProp& prop) {
    return prop.shape != bsp::DetailProp::Shape::Model;
  };
  if (std::none_of(details.props.begin(), details.props.end(), isSprite)) return;
  const Entity* world = source.lumps().entities().find("worldspawn");
  std::string_view name = world != nullptr ? world->text("detailmaterial") : "";
  if (name.empty()) name = "detail/detailsprites";
  const std::optional<std::size_t> material =
      materials.find({.material = name, .usage = Usage::Sprite});
  const assets::Texture* sheet = source.resolver().baseTexture(name);
  if (!material || sheet == nullptr) return;

  const float aspect =
      static_cast<float>(sheet->header.width) / static_cast<float>(sheet->header.height);
  std::map<std::pair<level::Group, bool>, level::Surface> surfaces;
  for (const bsp::DetailProp& prop : details.props) {
    const auto group =
        isSprite(prop) ? source.groupAt(prop.origin, level::Group::Details) : std::nullopt;
    if (!group) continue;
    const bool turns = source.context().options.shading && prop.facesCamera &&
                       prop.shape == bsp::DetailProp::Shape::Sprite;
    addDetailSprite(surfaces[{*group, turns}], prop, details.sprites[prop.index], aspect, turns);
  }
  for (auto& [key, surface] : surfaces) {
    const auto [group, turns] = key;
    surface.material =
        turns
            ? materials.find({.material = name, .usage = Usage::TurningSprite}).value_or(*material)
            : *material;
    surface.node = level.add(level::Node{.name = "detail_sprites", .group = group});
    if (!source.isLit()) surface.vertexLight.clear();
    level.surfaces.push_back(std::move(surface));
  }
}

void addRopes(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  for (Rope& rope : hangRopes(source.rules(), materials)) {
    const Box bounds = rope.mesh.bounds();
    const std::optional<level::Group> group =
        source.groupAt(bounds.centre(), level::Group::Details);
    if (!group) continue;
    rope.node.group = *group;
    level::Surface surface{.mesh = std::move(rope.mesh),
                           .material = rope.material,
                           .node = level.add(std::move(rope.node))};
    if (source.isLit()) {
      const lighting::LightProbe probe = source.space().probe(std::array{bounds.centre()});
      for (const geometry::Vertex& vertex : surface.mesh.vertices) {
        surface.vertexLight.push_back(probe.shade(vertex.position, vertex.normal));
      }
    }
    level.surfaces.push_back(std::move(surface));
  }
}

}  // namespace

void addDetails(level::Level& level, const SourceMap& source, MaterialImporter& materials) {
  bsp::DetailProps details;
  try {
    if (const auto lump = source.lumps().gameLump("dprp")) details = bsp::decodeDetailProps(*lump);
  } catch (const Error& error) {
    source.lumps().warnings().add(kBadDetailProps, error.what());
  }
  if (source.context().options.props) addDetailModels(level, details, source, materials);
  addDetailSprites(level, details, source, materials);
  addRopes(level, source, materials);
}

}  // namespace bsp_to_glb::importers::source
