#pragma once

#include <array>
#include <functional>

#include "bsp_to_glb/formats/entities/entities.hpp"

// What a level editor's file holds, whichever editor wrote it. Everything is in the world's axes
// and units, with included files in place.
namespace bsp_to_glb::editor {

/// u and v are each dot(axis.xyz, point) + axis.w.
using TextureAxes = std::array<glm::dvec4, 2>;

struct Side {
  HalfSpace plane;
  TextureAxes axes{};
  bool axesInRepeats = false;  // otherwise in texels
  std::uint32_t texture = 0;
  /// Quake II's bits, where the file states them.
  std::uint32_t contents = 0;
  std::uint32_t flags = 0;
  bool statesBits = false;
  /// The strength of its light, if those flags say that it gives any.
  float value = 0;
  /// Hammer's, in units.
  float luxelSize = 16;
  /// A bit for each of Hammer's groups.
  std::uint32_t smoothingGroups = 0;
  std::optional<std::uint32_t> displacement;
};

struct Displacement {
  int power = 0;  // 2 to 4
  Vec3 start{0};
  /// For each vertex, row by row.
  std::vector<Vec3> offsets;
  std::vector<float> alphas;
  bool stopsPlayers = true;
};

/// Where a brush or patch was written, and what it belongs to.
struct Provenance {
  std::uint32_t entity = 0;
  std::uint32_t group = 0;
  std::uint32_t file = 0;
  std::uint32_t line = 0;
};

struct Brush : Provenance {
  std::uint32_t firstSide = 0;
  std::uint32_t sideCount = 0;
  std::optional<Vec3> colour;  // the editor's; sRGB, 0 to 1
};

/// A grid of quadratic Bézier control points.
struct Patch : Provenance {
  struct Point {
    DVec3 position;
    DVec2 uv;
  };
  std::uint32_t texture = 0;
  std::uint32_t rows = 0;  // odd and at least 3, like the columns
  std::uint32_t columns = 0;
  std::vector<Point> points;
};

/// An `info_overlay`, and the sides that it lies on.
struct Overlay {
  std::uint32_t entity = 0;
  std::vector<std::uint32_t> sides;
};

struct EditorMap {
  EntityList entities;
  std::vector<Brush> brushes;
  std::vector<Side> sides;
  std::vector<Displacement> displacements;
  std::vector<Patch> patches;
  std::vector<Overlay> overlays;
  /// Distinct without regard to case, with forward slashes.
  std::vector<std::string> textures;
  /// The names of visgroups and layers. The first, "", is for what is in none.
  std::vector<std::string> groups{""};
  /// The names of included files. The first, "", is the map itself.
  std::vector<std::string> files{""};

  std::span<const Side> sidesOf(const Brush& brush) const {
    return std::span(sides).subspan(brush.firstSide, brush.sideCount);
  }
  /// "line 12", or "instances/door.vmf, line 12".
  std::string locate(std::uint32_t file, std::uint32_t line) const;
};

/// Whether the compiler merges the entity's brushes into the world.
bool joinsWorld(const Entity& entity);

struct SourceFile {
  /// The same for every name of one file.
  std::string identity;
  Blob text;
};

/// Finds the file that `from` calls `name`.
using FileLoader =
    std::function<std::optional<SourceFile>(std::string_view name, const SourceFile& from)>;

}  // namespace bsp_to_glb::editor
