#include "bsp_to_glb/importers/vmf/side_kinds.hpp"

#include <algorithm>
#include <array>

namespace bsp_to_glb::importers::source {
namespace {

using geometry::Fill;

constexpr SideKind kUnseenWall{.drawn = false};
constexpr SideKind kClip{.drawn = false, .fill = Fill::Nothing};
constexpr SideKind kMarker{.drawn = false, .fill = Fill::Nothing, .stopsPlayers = false};
constexpr SideKind kLadder{
    .drawn = false, .fill = Fill::Nothing, .stopsPlayers = false, .isLadder = true};
constexpr SideKind kWater{.fill = Fill::Water, .stopsPlayers = false};

struct Clue {
  std::string_view text;
  SideKind kind;
};

/// Words in the names of the materials under tools/, the first that applies. They are the same in
/// every game, and are needed most when no game is mounted.
constexpr std::array<Clue, 14> kToolNames{{
    {"black", {}},
    {"white", {}},
    {"nodraw", kUnseenWall},
    {"sky", kUnseenWall},
    {"origin", kMarker},
    {"npcclip", kMarker},
    {"grenadeclip", kMarker},
    {"ladder", kLadder},
    {"climb", kLadder},
    {"trigger", kMarker},
    {"volume", kMarker},
    {"clip", kClip},
    {"invisible", kClip},
    {"bullets", kClip},
}};

constexpr std::array<Clue, 16> kCompileFlags{{
    {"%compileorigin", kMarker},
    {"%compilesky", kUnseenWall},
    {"%compile2dsky", kUnseenWall},
    {"%compilehint", kMarker},
    {"%compileskip", kMarker},
    {"%compiletrigger", kMarker},
    {"%compileareaportal", kMarker},
    {"%compileblocklos", kMarker},
    {"%compilenpcclip", kMarker},
    {"%compileladder", kLadder},
    {"%compileclip", kClip},
    {"%playerclip", kClip},
    {"%compileinvisible", kClip},
    {"%compilewater", kWater},
    {"%compileslime", {.fill = Fill::Slime, .stopsPlayers = false}},
    {"%compilenodraw", kUnseenWall},
}};

}  // namespace

SideKind sideKindOfName(std::string_view name) {
  if (name.starts_with("tools/")) {
    for (const Clue& clue : kToolNames) {
      if (mentions(name, clue.text)) return clue.kind;
    }
    // The folder also holds a few signs that are drawn, such as tools/locked.
    if (name.starts_with("tools/tools")) return kMarker;
  }
  const std::string_view leaf = name.substr(name.find_last_of('/') + 1);
  if (name.starts_with("water/") || leaf.starts_with("water_") || leaf.starts_with("dev_water")) {
    return kWater;
  }
  // It is drawn opaque, but whoever supplies the material later needs the faces behind it.
  const bool seeThrough =
      mentions(name, "glass") || mentions(leaf, "fence") || mentions(leaf, "grate");
  return {.fill = seeThrough ? Fill::Nothing : Fill::Opaque};
}

SideKind sideKindOfMaterial(const vmt::Parameters& vmt) {
  SideKind kind;
  const bool translucent = vmt.flag("$translucent") || vmt.flag("$additive") ||
                           vmt.number("$alpha", 1) < 1 || vmt.shader == "refract";
  if (translucent) kind.fill = Fill::Glass;
  if (vmt.flag("$alphatest")) kind.fill = Fill::Nothing;
  // NOLINTNEXTLINE(readability-qualified-auto): MSVC's iterator is not a pointer
  const auto clue = std::find_if(kCompileFlags.begin(), kCompileFlags.end(),
                                 [&](const Clue& each) { return vmt.flag(each.text); });
  if (clue != kCompileFlags.end()) kind = clue->kind;
  if (vmt.flag("%compilenonsolid")) {
    kind.fill = Fill::Nothing;
    kind.stopsPlayers = false;
  }
  return kind;
}

}  // namespace bsp_to_glb::importers::source
