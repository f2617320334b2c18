#include "bsp_to_glb/importers/quake_map/quake_map_input.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/map/map.hpp"
#include "bsp_to_glb/game/quake_rules.hpp"
#include "bsp_to_glb/importers/editor/brush_models.hpp"
#include "bsp_to_glb/importers/editor/brush_shapes.hpp"
#include "bsp_to_glb/importers/editor/editor_file.hpp"
#include "bsp_to_glb/importers/quake/lights.hpp"
#include "bsp_to_glb/importers/quake/quake2_bits.hpp"
#include "bsp_to_glb/importers/quake/texture_library.hpp"
#include "bsp_to_glb/importers/quake_model/entity_models.hpp"

namespace bsp_to_glb::importers {
namespace {

using editor::Side;
using geometry::Fill;

bool isQuake3Tool(std::string_view name) {
  return startsWithNoCase(name, "common/");
}

bool isQuake3(const editor::EditorMap& map) {
  return !map.patches.empty() ||
         std::any_of(map.textures.begin(), map.textures.end(), isQuake3Tool);
}

/// A .map does not say which game it is for.
quake::Family guessFamily(const editor::EditorMap& map) {
  const Entity* world = map.entities.find("worldspawn");
  if (world == nullptr) return quake::Family::Quake;
  const auto inFolder = [](std::string_view name) { return mentions(name, "/"); };
  if (!world->first("wad") && !world->first("_wad") &&
      std::any_of(map.textures.begin(), map.textures.end(), inFolder)) {
    return quake::Family::Quake2;
  }
  const auto hasGoldSrcKey = [](const Entity& entity) {
    return entity.first("rendermode") || entity.first("skyname") || entity.first("MaxRange") ||
           entity.isAnyOf("infodecal func_wall_toggle func_tracktrain momentary_*");
  };
  return std::any_of(map.entities.begin(), map.entities.end(), hasGoldSrcKey)
             ? quake::Family::GoldSrc
             : quake::Family::Quake;
}

/// `name` is in lower case.
SideKind kindOfTool(std::string_view name) {
  const std::string_view leaf = name.substr(name.find_last_of('/') + 1);
  if (isOneOf(leaf, {"skip", "null", "bevel", "bevelbrush", "bevelhint", "caulk", "contentsolid",
                     "contentsky", "env_sky"}))
    return {.drawn = false};
  if (isOneOf(leaf, {"noclip", "nullnoclip"})) return {.drawn = false, .stopsPlayers = false};
  if (leaf == "contentwater") return {.drawn = false, .fill = Fill::Water, .stopsPlayers = false};
  const bool stopsOthers = isOneOf(leaf, {"clip_mon", "monsterclip", "botclip", "cliphull2"});
  const bool stopsPlayers = (mentions(leaf, "clip") && !stopsOthers) ||
                            isOneOf(leaf, {"invisible", "cushion", "slick", "solidhint"}) ||
                            (leaf == "nodraw" && !isQuake3Tool(name));
  return {.drawn = false, .fill = Fill::Nothing, .stopsPlayers = stopsPlayers};
}

Fill liquidOf(std::string_view name, std::uint32_t contents) {
  if ((contents & quake2::kContentsLava) != 0 || mentions(name, "lava")) return Fill::Lava;
  return (contents & quake2::kContentsSlime) != 0 || mentions(name, "slime") ? Fill::Slime
                                                                             : Fill::Water;
}

SideKind classify(std::string_view name, const QuakeTraits& traits, std::uint32_t contents,
                  std::uint32_t flags) {
  const auto holds = [&](std::uint32_t bits) { return (contents & bits) != 0; };
  if (holds(quake2::kContentsOrigin | quake2::kContentsPlayerClip | quake2::kContentsMonsterClip) ||
      (flags & quake2::kSurfaceHintOrSkip) != 0) {
    return {
        .drawn = false, .fill = Fill::Nothing, .stopsPlayers = holds(quake2::kContentsPlayerClip)};
  }
  if (traits.sky) return {.drawn = false, .isSky = true};
  if (traits.liquid || holds(quake2::kContentsLiquid) || name.starts_with("liquids/")) {
    return {.drawn = !traits.invisible, .fill = liquidOf(name, contents), .stopsPlayers = false};
  }
  if (traitsOfName(name, 0, quake::Family::Quake).invisible || isQuake3Tool(name))
    return kindOfTool(name);
  if (traits.fence || holds(quake2::kContentsMist)) {
    return {.drawn = !traits.invisible,
            .fill = Fill::Nothing,
            .stopsPlayers = !holds(quake2::kContentsMist)};
  }
  return {
      .drawn = !traits.invisible,
      .fill = traits.seeThrough() || holds(quake2::kContentsWindow) ? Fill::Glass : Fill::Opaque};
}

/// Half-Life's compilers know a tool by the start of its name. `name` is in lower case.
std::optional<SideKind> kindInGoldSrc(std::string_view name) {
  for (const std::string_view tool :
       {"nullnoclip", "noclip", "null", "bevel", "solidhint", "cliphull2", "clip", "hint",
        "splitface", "origin", "boundingbox"}) {
    if (name.starts_with(tool)) return kindOfTool(tool);
  }
  // Unlike in Quake, a brush of it is empty.
  if (name.starts_with("skip")) return kindOfTool("hint");
  if (name.starts_with("aaatrigger")) return kindOfTool("null");
  if (matchesAnyOf(name, "@* translucent*"))
    return SideKind{.fill = Fill::Glass, .stopsPlayers = false};
  // The game warps these, but to the compiler they are walls.
  if (matchesAnyOf(name, "water* laser*")) return SideKind();
  return std::nullopt;
}

class QuakeCompileRules : public CompileRules {
 public:
  QuakeCompileRules(const editor::EditorMap& map, const game::Rules& game,
                    QuakeTextureLibrary& textures)
      : map_(map), game_(game), textures_(textures), heedsBits_(!isQuake3(map)) {}

  /// The first that `kindOf` has met.
  const std::optional<std::uint32_t>& skyTexture() const { return skyTexture_; }

  SideKind kindOf(const Side& side) override {
    const auto [found, added] = kinds_.try_emplace(keyOf(side));
    if (!added) return found->second;
    const auto [texture, contents, flags] = found->first;
    const QuakeTraits traits = textures_.traits(map_.textures[texture], flags);
    if (traits.sky && !skyTexture_) skyTexture_ = texture;
    const std::string name = toLower(map_.textures[texture]);
    const std::optional<SideKind> special =
        game_.engine() == game::Engine::GoldSrc ? kindInGoldSrc(name) : std::nullopt;
    return found->second = special.value_or(classify(name, traits, contents, flags));
  }

  SideMaterial materialOf(const Side& side, const Entity& owner,
                          const std::optional<Vec3>& /*colour*/) override {
    if (&owner != owner_) {
      owner_ = &owner;
      const bool asItIs = editor::joinsWorld(owner) || !game_.isSeen(owner);
      rendering_ = asItIs ? game::QuakeRendering() : game::quakeRenderingOf(owner);
    }
    if (game_.engine() == game::Engine::GoldSrc && !editor::joinsWorld(owner) &&
        side.plane.normal.z < 0.999 && textures_.traits(map_.textures[side.texture], 0).liquid) {
      return {};  // the game draws only the top of an entity's liquid
    }
    const auto [found, added] =
        sideMaterials_.try_emplace({keyOf(side), side.axesInRepeats, rendering_});
    if (!added) return found->second;
    const std::string& name = map_.textures[side.texture];
    game::QuakeRendering rendering = rendering_;
    rendering.doubleSided = kindOf(side).isLiquid();
    return found->second = {textures_.material(name, keyOf(side).flags, rendering),
                            side.axesInRepeats ? Vec2(1) : textures_.size(name)};
  }

  Hides hides(const Entity& entity) const override {
    if (entity.isA("func_detail_illusionary") || entity.isA("func_detail_fence"))
      return Hides::None;
    return entity.isA("func_detail_wall") ? Hides::Detail : Hides::Any;
  }

 private:
  struct Key {
    std::uint32_t texture = 0;
    std::uint32_t contents = 0;
    std::uint32_t flags = 0;

    auto operator<=>(const Key&) const = default;
  };

  Key keyOf(const Side& side) {
    if (!heedsBits_) return {side.texture, 0, 0};
    if (side.statesBits || game_.engine() != game::Engine::Quake2)
      return {side.texture, side.contents, side.flags};
    const auto [flags, contents] = textures_.storedBits(map_.textures[side.texture]);
    return {side.texture, contents, flags};
  }

  const editor::EditorMap& map_;
  const game::Rules& game_;
  QuakeTextureLibrary& textures_;
  /// Quake 3's editors write leftovers where Quake II has its bits.
  bool heedsBits_;
  std::map<Key, SideKind> kinds_;
  std::map<std::tuple<Key, bool, game::QuakeRendering>, SideMaterial> sideMaterials_;
  std::optional<std::uint32_t> skyTexture_;
  // Of the entity that `materialOf` was last asked about.
  const Entity* owner_ = nullptr;
  game::QuakeRendering rendering_;
};

class QuakeMapInput : public QuakeInput {
 public:
  QuakeMapInput(const Blob& file, const ImportContext& context)
      : QuakeInput(context),
        map_(readEditorFile(file, map::read, ".map", context)),
        family_(guessFamily(map_)) {}

  InputKind kind() const override { return InputKind::QuakeMap; }
  quake::Family family() const override { return family_; }
  const EntityList& entities() const override { return map_.entities; }

 private:
  game::BrushShapes brushShapes() const override { return brushShapesOf(map_); }

  void buildLevel(level::Level& level) const override {
    QuakeTextureLibrary textures(*this, level);
    QuakeCompileRules compiler(map_, rules(), textures);
    addBrushModels(level, map_, compiler, *this);
    textures.addDecals();
    if (context().options.sky && compiler.skyTexture())
      textures.addSky(map_.textures[*compiler.skyTexture()]);
    level.lights = findQuakeLights(rules().entities());
    // The game shows a map without light at full brightness.
    if (!level.lights.empty()) level.defaultLighting = level::Lighting::Dynamic;
    addEntityModels(level, *this, textures);
  }

  editor::EditorMap map_;
  quake::Family family_;
};

}  // namespace

std::unique_ptr<const Input> openQuakeMap(const Blob& file, const ImportContext& context) {
  return std::make_unique<QuakeMapInput>(file, context);
}

}  // namespace bsp_to_glb::importers
