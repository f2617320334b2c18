#pragma once

#include "bsp_to_glb/geometry/csg.hpp"
#include "bsp_to_glb/scene/brush_options.hpp"
#include "bsp_to_glb/scene/colliders.hpp"
#include "bsp_to_glb/scene/level.hpp"

namespace bsp_to_glb::scene {

/// What a side's texture tells the compiler.
struct SideKind {
  bool drawn = true;
  /// A brush has the least fill of its sides, and stops players only if all of them do.
  geometry::Fill fill = geometry::Fill::Opaque;
  bool stopsPlayers = true;
  /// The brush only marks the point that its entity turns about.
  bool marksOrigin = false;
};

/// A texture's name is often the only clue to its kind.
inline bool mentions(std::string_view name, std::string_view word) {
  return name.find(word) != std::string_view::npos;
}

/// Whose faces the brushes of an entity may hide, within their model.
enum class Hides : std::uint8_t { Any, Detail, None };

struct Dressing {
  /// Nothing if the side is not to be drawn after all.
  std::optional<std::size_t> look;
  DVec2 textureSize{1};
};

/// How one family of games reads textures and entities. It is called from one thread.
class GameRules {
 public:
  GameRules() = default;
  GameRules(const GameRules&) = delete;
  GameRules& operator=(const GameRules&) = delete;
  virtual ~GameRules() = default;

  virtual SideKind kindOf(const editor::Side& side) = 0;
  /// Asked only for what is left to draw. `colour` is the editor's for the brush.
  virtual Dressing dress(const editor::Side& side, const Entity& owner,
                         const std::optional<Vec3>& colour) = 0;
  /// The node of a brush entity, placed at its `origin`.
  virtual Part partOf(const Entity& entity) const = 0;
  virtual Hides hides(const Entity& entity) const = 0;
};

/// What the builder of an uncompiled map works with besides the map and its game.
struct BrushSetting {
  const BrushOptions& options;
  ThreadPool& pool;
  Warnings& warnings;
  /// Filled if the options ask for them.
  std::vector<Collider>& colliders;
};

/// What is drawn of a side, in the editor's world.
struct DrawnSide {
  geometry::Mesh mesh;
  std::size_t part = 0;
  /// The origin of that part.
  Vec3 pivot{0};
};
using DrawnSides = std::map<std::uint32_t, DrawnSide>;

/// Adds the brushes, displacements and patches of a map to a level: a part for each brush entity,
/// and one for each visgroup of the world. Returns the sides that have overlays.
DrawnSides addBrushModels(Level& level, const editor::EditorMap& map, GameRules& rules,
                          const BrushSetting& setting);

}  // namespace bsp_to_glb::scene
