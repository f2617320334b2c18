#pragma once

#include <map>
#include <optional>

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/geometry/csg.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "bsp_to_glb/level/level.hpp"

namespace bsp_to_glb::importers {

constexpr WarningKind kBadBrushes{"badBrushes", "brushes have no shape, and were left out"};

/// What a side's texture tells the compiler.
struct SideKind {
  bool drawn = true;
  /// A brush has the least fill of its sides, and stops players only if all of them do.
  geometry::Fill fill = geometry::Fill::Opaque;
  bool stopsPlayers = true;
  /// One such side makes its brush a ladder.
  bool isLadder = false;
  bool isSky = false;

  bool isLiquid() const {
    using enum geometry::Fill;
    return fill == Water || fill == Slime || fill == Lava;
  }
};

/// A texture's name is often the only clue to its kind.
inline bool mentions(std::string_view name, std::string_view word) {
  return name.find(word) != std::string_view::npos;
}

/// Whose faces the brushes of an entity may hide, within their model.
enum class Hides : std::uint8_t { Any, Detail, None };

struct SideMaterial {
  /// Nothing if the side is not to be drawn after all.
  std::optional<std::size_t> material;
  DVec2 textureSize{1};
};

/// How the map compiler of one family of games reads textures and entities. It is called from one
/// thread.
class CompileRules {
 public:
  CompileRules() = default;
  CompileRules(const CompileRules&) = delete;
  CompileRules& operator=(const CompileRules&) = delete;
  virtual ~CompileRules() = default;

  virtual SideKind kindOf(const editor::Side& side) = 0;
  /// Asked only for what is left to draw. `colour` is the editor's for the brush.
  virtual SideMaterial materialOf(const editor::Side& side, const Entity& owner,
                                  const std::optional<Vec3>& colour) = 0;

  virtual Hides hides(const Entity& entity) const = 0;
};

/// What is drawn of a side, in the editor's world.
struct DrawnSide {
  geometry::Mesh mesh;
  std::size_t node = 0;
  /// The origin of that node.
  Vec3 pivot{0};
};
using DrawnSides = std::map<std::uint32_t, DrawnSide>;

/// Adds the brushes, displacements and patches of a map to a level: a node for each brush entity,
/// and one for each visgroup of the world. Returns the sides that have overlays.
DrawnSides addBrushModels(level::Level& level, const editor::EditorMap& map, CompileRules& rules,
                          const Input& input);

}  // namespace bsp_to_glb::importers
