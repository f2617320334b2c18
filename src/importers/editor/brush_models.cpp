#include "bsp_to_glb/importers/editor/brush_models.hpp"

#include "bsp_to_glb/importers/editor/brush_meshes.hpp"
#include "bsp_to_glb/importers/editor/brush_shapes.hpp"
#include "bsp_to_glb/importers/editor/smoothing.hpp"
#include "bsp_to_glb/importers/quake/quake2_bits.hpp"

namespace bsp_to_glb::importers {
namespace {

using editor::Brush;
using editor::Side;
using geometry::Fill;

constexpr std::size_t kBrushesPerTask = 128;

constexpr WarningKind kSidesWithoutPlane{
    "sidesWithoutPlane", "brushes have a side whose points lie on a line, which was ignored"};
constexpr WarningKind kBadDisplacementFaces{
    "badDisplacementFaces", "displacements are on sides without four corners, and were left out"};

level::Look lookOfSides(std::span<const SideKind> kinds) {
  const auto has = [&](auto&& test) { return std::any_of(kinds.begin(), kinds.end(), test); };
  const auto hasFill = [&](Fill fill) {
    return has([&](const SideKind& kind) { return kind.fill == fill; });
  };
  const bool isDrawn = has(std::mem_fn(&SideKind::drawn));
  if (hasFill(Fill::Lava)) return level::Look::Lava;
  if (!isDrawn && has(std::mem_fn(&SideKind::isSky))) return level::Look::Sky;
  if (hasFill(Fill::Nothing)) return isDrawn ? level::Look::Bars : level::Look::Unseen;
  return hasFill(Fill::Glass) ? level::Look::Glass : level::Look::Opaque;
}

class ModelBuilder {
 public:
  ModelBuilder(level::Level& level, const editor::EditorMap& map, CompileRules& rules,
               const Input& input)
      : level_(level),
        map_(map),
        rules_(rules),
        game_(input.rules()),
        pool_(input.context().pool),
        warnings_(input.context().warnings) {}

  DrawnSides build(const ImportOptions& options) {
    for (const editor::Overlay& overlay : map_.overlays) {
      for (const std::uint32_t side : overlay.sides) underOverlays_.try_emplace(side);
    }
    kinds_.reserve(map_.sides.size());
    for (const Side& side : map_.sides) kinds_.push_back(rules_.kindOf(side));
    describeOwners(options.collision, options.bakesLight);

    pool_.forEach(solids_.size(), kBrushesPerTask, [&](std::size_t i) { shape(i); });
    for (std::size_t i = 0; i < solids_.size(); ++i)
      smoothing_.add(solids_[i].model, solids_[i].hull, map_.sidesOf(map_.brushes[i]));
    const std::vector<geometry::BrushFaces> visible =
        options.csg ? geometry::removeHiddenFaces(solids_, pool_) : drawnFaces();
    addBrushSurfaces(visible);
    for (std::size_t i = 0; i < solids_.size(); ++i) {
      if (isDisplaced(map_.brushes[i])) addDisplacements(i, options.needsBrushShapes());
    }
    for (std::size_t i = 0; i < map_.patches.size(); ++i) addPatch(i, options.needsBrushShapes());
    if (options.needsBrushShapes()) {
      for (std::size_t i = 0; i < solids_.size(); ++i) addHullCollider(i);
    }
    return std::move(underOverlays_);
  }

 private:
  struct Owner {
    bool inWorld = false;
    Hides hides = Hides::Any;
    game::BrushRole role;
    /// The point of the editor's world that is its node's origin.
    Vec3 pivot{0};
  };

  std::span<const SideKind> kindsOf(const Brush& brush) const {
    return std::span(kinds_).subspan(brush.firstSide, brush.sideCount);
  }
  bool isDisplaced(const Brush& brush) const {
    const std::span<const Side> sides = map_.sidesOf(brush);
    return std::any_of(sides.begin(), sides.end(),
                       [](const Side& side) { return side.displacement.has_value(); });
  }
  void warn(const WarningKind& kind, const Brush& brush, std::string_view cause = {}) const {
    const std::string place = map_.locate(brush.file, brush.line);
    warnings_.add(kind, cause.empty() ? place : fmt::format("{} ({})", place, cause));
  }

  void describeOwners(bool withLatent, bool bakesLight) {
    for (const Entity& entity : map_.entities) {
      const bool inWorld =
          editor::joinsWorld(entity) || (owners_.empty() && entity.classname().empty());

      owners_.push_back({.inWorld = inWorld,
                         .hides = rules_.hides(entity),
                         .role = game_.roleOf(entity, withLatent).value_or(game::BrushRole()),
                         .pivot = inWorld ? Vec3(0) : game_.builtPlacement(entity).origin});
      // Light would seep under a thin wall that stands on a whole floor.
      if (bakesLight && owners_.back().hides == Hides::Detail) owners_.back().hides = Hides::Any;
    }
  }

  void shape(std::size_t index) {
    const Brush& brush = map_.brushes[index];
    const Owner& owner = owners_[brush.entity];
    thread_local std::vector<HalfSpace> planes;
    planes.clear();
    for (const Side& side : map_.sidesOf(brush)) {
      planes.push_back(side.plane);
      if (side.plane.normal == DVec3(0)) warn(kSidesWithoutPlane, brush);
    }
    geometry::CsgBrush& solid = solids_[index];
    solid.hull = geometry::buildHull(planes);
    if (!solid.hull.fault.empty()) warn(kBadBrushes, brush, solid.hull.fault);
    solid.model = owner.inWorld ? 0 : brush.entity + 1;
    // The other sides of a displacement's brush are not compiled.
    const bool displaced = isDisplaced(brush);
    for (const geometry::BrushFaces::Face& face : solid.hull.faces) {
      const SideKind& kind = kindsOf(brush)[face.side];
      solid.drawn.push_back(kind.drawn && !displaced);
      solid.fill = std::min(solid.fill, kind.fill);
    }
    // What cannot be seen hides nothing from the eye.
    const bool seen = std::find(solid.drawn.begin(), solid.drawn.end(), true) != solid.drawn.end();
    if (!seen || owner.hides == Hides::None) solid.fill = Fill::Nothing;
    solid.detail = owner.hides != Hides::Any;
  }

  std::vector<geometry::BrushFaces> drawnFaces() const {
    std::vector<geometry::BrushFaces> drawn;
    drawn.reserve(solids_.size());
    for (const geometry::CsgBrush& solid : solids_) {
      drawn.push_back({{}, solid.hull.corners});
      for (std::size_t face = 0; face < solid.drawn.size(); ++face) {
        if (solid.drawn[face]) drawn.back().faces.push_back(solid.hull.faces[face]);
      }
    }
    return drawn;
  }

  std::size_t nodeOf(const editor::Provenance& shape) {
    const Owner& owner = owners_[shape.entity];
    const auto key = owner.inWorld ? std::pair(0U, shape.group) : std::pair(shape.entity + 1, 0U);
    const auto [found, added] = nodes_.try_emplace(key, level_.nodes.size());
    if (!added) return found->second;
    if (!owner.inWorld)
      return level_.add(game_.nodeOf(map_.entities[shape.entity], level::Group::Entities));
    level::Node node{.name = shape.group != 0 ? map_.groups[shape.group] : "worldspawn"};
    if (const Entity* world = map_.entities.find("worldspawn")) {
      node.source = {.entityIndex = map_.entities.indexOf(*world), .entity = world};
    }
    return level_.add(std::move(node));
  }

  SideMaterial materialOf(const Brush& brush, const Side& side) {
    return rules_.materialOf(side, map_.entities[brush.entity], brush.colour);
  }

  void moveToPivot(geometry::Mesh& mesh, const editor::Provenance& shape) const {
    for (geometry::Vertex& vertex : mesh.vertices) vertex.position -= owners_[shape.entity].pivot;
  }

  /// A surface for each material of each brush. One thread asks the rules for the materials, and
  /// then the pool fills the surfaces.
  void addBrushSurfaces(const std::vector<geometry::BrushFaces>& visible) {
    std::vector<std::optional<SideMaterial>> sideMaterials(map_.sides.size());
    std::vector<std::size_t> firstSurface{level_.surfaces.size()};
    for (std::size_t index = 0; index < visible.size(); ++index) {
      const Brush& brush = map_.brushes[index];
      const std::size_t node = nodeOf(brush);
      for (const geometry::BrushFaces::Face& face : visible[index].faces) {
        if (geometry::Mesh* mesh = keepForOverlays(brush, face)) {
          appendWinding(*mesh, visible[index].cornersOf(face), face.plane.normal, {{}, DVec2(1)});
        }
        std::optional<SideMaterial>& sideMaterial = sideMaterials[brush.firstSide + face.side];
        if (sideMaterial) continue;
        sideMaterial = materialOf(brush, map_.sidesOf(brush)[face.side]);
        if (sideMaterial->material &&
            findSurface(firstSurface.back(), *sideMaterial->material) == nullptr) {
          level_.surfaces.push_back({.material = *sideMaterial->material, .node = node});
        }
      }
      firstSurface.push_back(level_.surfaces.size());
    }
    pool_.forEach(visible.size(), kBrushesPerTask, [&](std::size_t index) {
      const Brush& brush = map_.brushes[index];
      for (const geometry::BrushFaces::Face& face : visible[index].faces) {
        const SideMaterial& sideMaterial = *sideMaterials[brush.firstSide + face.side];
        if (!sideMaterial.material) continue;
        level::Surface& surface = *findSurface(firstSurface[index], *sideMaterial.material);
        geometry::Mesh& mesh = surface.mesh;
        mesh.vertices.reserve(visible[index].corners.size());
        mesh.triangles.reserve(visible[index].corners.size());
        const Side& side = map_.sidesOf(brush)[face.side];
        surface.luxelSize =
            mesh.vertices.empty() ? side.luxelSize : std::min(surface.luxelSize, side.luxelSize);
        if ((side.flags & quake2::kSurfaceLight) != 0) surface.glowStrength = side.value;
        appendWinding(mesh, visible[index].cornersOf(face), face.plane.normal,
                      {side, sideMaterial.textureSize});
        smoothing_.apply(solids_[index].model, solids_[index].hull, face.side, side,
                         std::span(mesh.vertices).last(face.cornerCount));
      }
      for (std::size_t i = firstSurface[index]; i < firstSurface[index + 1]; ++i) {
        moveToPivot(level_.surfaces[i].mesh, brush);
      }
    });
  }

  /// Null unless the face has an overlay.
  geometry::Mesh* keepForOverlays(const Brush& brush, const geometry::BrushFaces::Face& face) {
    const auto found = underOverlays_.find(brush.firstSide + face.side);
    if (found == underOverlays_.end()) return nullptr;
    found->second.node = nodeOf(brush);
    found->second.pivot = owners_[brush.entity].pivot;
    return &found->second.mesh;
  }

  level::Surface* findSurface(std::size_t first, std::size_t material) const {
    for (level::Surface& surface : std::span(level_.surfaces).subspan(first)) {
      if (surface.material == material) return &surface;
    }
    return nullptr;
  }

  void addDisplacements(std::size_t index, bool collides) {
    const Brush& brush = map_.brushes[index];
    const geometry::Hull& hull = solids_[index].hull;
    for (const geometry::BrushFaces::Face& face : hull.faces) {
      const Side& side = map_.sidesOf(brush)[face.side];
      if (!side.displacement) continue;
      const SideMaterial sideMaterial =
          kindsOf(brush)[face.side].drawn ? materialOf(brush, side) : SideMaterial();
      std::optional<geometry::Mesh> mesh =
          meshDisplacement(map_.displacements[*side.displacement], hull.cornersOf(face),
                           face.plane.normal, {side, sideMaterial.textureSize});
      if (!mesh) {
        warn(kBadDisplacementFaces, brush);
        continue;
      }
      if (collides && map_.displacements[*side.displacement].stopsPlayers) {
        addCollider(
            level::surfaceCollider(fmt::format("displacement_{}", *side.displacement), *mesh),
            brush);
      }
      if (geometry::Mesh* kept = keepForOverlays(brush, face)) *kept = *mesh;
      addCurvedSurface(std::move(*mesh), sideMaterial, brush);
    }
  }

  void addPatch(std::size_t index, bool collides) {
    const editor::Patch& patch = map_.patches[index];
    const Side side{.axesInRepeats = true, .texture = patch.texture};
    const SideKind kind = rules_.kindOf(side);
    geometry::Mesh mesh = meshPatch(patch);
    if (collides && kind.stopsPlayers) {
      addCollider(level::surfaceCollider(fmt::format("patch_{}", index), mesh), patch);
    }
    if (!kind.drawn) return;
    addCurvedSurface(std::move(mesh), rules_.materialOf(side, map_.entities[patch.entity], {}),
                     patch);
  }

  void addCurvedSurface(geometry::Mesh mesh, const SideMaterial& sideMaterial,
                        const editor::Provenance& shape) {
    if (!sideMaterial.material) return;
    moveToPivot(mesh, shape);
    level_.surfaces.push_back({.mesh = std::move(mesh),
                               .material = *sideMaterial.material,
                               .node = nodeOf(shape),
                               .planar = false});
  }

  void addHullCollider(std::size_t index) {
    const Brush& brush = map_.brushes[index];
    const std::span<const SideKind> kinds = kindsOf(brush);
    const auto stopsPlayers = [](const SideKind& kind) { return kind.stopsPlayers; };
    const auto isLadder = [](const SideKind& kind) { return kind.isLadder; };
    const auto isLiquid = [](const SideKind& kind) { return kind.isLiquid(); };
    if (isDisplaced(brush) || marksOrigin(map_, brush)) return;
    std::optional<level::Contents> volume = owners_[brush.entity].role.volume;
    if (!volume && owners_[brush.entity].role.isSolid) {
      if (std::any_of(kinds.begin(), kinds.end(), isLiquid)) volume = level::Contents::Water;
      if (std::any_of(kinds.begin(), kinds.end(), isLadder)) volume = level::Contents::Ladder;
    }
    if (!volume && !std::all_of(kinds.begin(), kinds.end(), stopsPlayers)) return;
    level::Collider collider =
        level::hullCollider(fmt::format("brush_{}", index), solids_[index].hull);
    collider.contents = volume.value_or(level::Contents::Solid);
    collider.stopsPlayers = !volume;
    collider.look = lookOfSides(kinds);
    collider.hasOnlyDrawnSides =
        std::all_of(kinds.begin(), kinds.end(), std::mem_fn(&SideKind::drawn));
    addCollider(std::move(collider), brush);
  }

  void addCollider(level::Collider collider, const editor::Provenance& shape) {
    const Owner& owner = owners_[shape.entity];
    if (collider.stopsPlayers && !owner.role.isSolid) return;
    collider.isLatent = owner.role.isLatent;
    collider.move(level_.nodes[nodeOf(shape)].placement.transform() *
                  Transform{.origin = -owner.pivot});
    collider.entityIndex = shape.entity;
    level_.colliders.push_back(std::move(collider));
  }

  level::Level& level_;
  const editor::EditorMap& map_;
  CompileRules& rules_;
  const game::Rules& game_;
  ThreadPool& pool_;
  Warnings& warnings_;
  DrawnSides underOverlays_;
  SmoothingGroups smoothing_;
  std::vector<SideKind> kinds_;                                           // by side
  std::vector<Owner> owners_;                                             // by entity
  std::vector<geometry::CsgBrush> solids_{map_.brushes.size()};           // by brush
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> nodes_;  // by model and group
};

}  // namespace

DrawnSides addBrushModels(level::Level& level, const editor::EditorMap& map, CompileRules& rules,
                          const Input& input) {
  return ModelBuilder(level, map, rules, input).build(input.context().options);
}

}  // namespace bsp_to_glb::importers
