#include "bsp_to_glb/output/schematic/palette.hpp"

#include <fmt/format.h>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/formats/minecraft/block_states.hpp"

namespace bsp_to_glb::output {
namespace {

struct SpecialBlock {
  std::string_view name;
  Rgba8 colour;
};

/// By `Block::Kind`.
constexpr std::array<SpecialBlock, Block::FirstBuilding> kSpecialBlocks{{
    {"air", {0, 0, 0, 0}},
    {"air", {0, 0, 0, 0}},
    {"light", {0, 0, 0, 0}},
    {"water", {52, 100, 220, 170}},
    {"lava", {220, 96, 20, 255}},
    {"ladder", {140, 110, 64, 255}},
    {"iron_bars", {137, 139, 136, 255}},
    {"glass", {190, 220, 228, 70}},
    {"azalea_leaves[persistent=true]", {90, 115, 44, 255}},
    {"sea_lantern", {215, 232, 225, 255}},
}};

constexpr std::array kBearingNames{"north", "east", "south", "west"};

/// The first that applies. They are tried on the surface property, and then on the name.
constexpr std::array<std::pair<std::string_view, Substance>, 8> kSubstanceClues{{
    {"*brick*", Substance::Brick},
    {"*wood* *plank* *crate* *timber* *bark*", Substance::Wood},
    {"*metal* *steel* *iron* *rust*", Substance::Metal},
    {"*snow* ice* */ice* *_ice*", Substance::Snow},
    {"*grass* *moss*", Substance::Grass},
    {"*dirt* *mud* *sand* *gravel*", Substance::Soil},
    {"*rock* *stone* *cliff* *boulder*", Substance::Rock},
    {"*carpet* *cloth* *fabric*", Substance::Cloth},
}};

/// Ottosson, "A perceptual color space for image processing", 2020.
Vec3 toOklab(const Vec3& linear) {
  const auto cone = [&](const Vec3& weights) {
    return std::cbrt(glm::dot(saturate(linear), weights));
  };
  const Vec3 cones(cone({0.41222147F, 0.53633254F, 0.05144599F}),
                   cone({0.21190350F, 0.68069955F, 0.10739696F}),
                   cone({0.08830246F, 0.28171884F, 0.62997870F}));
  return {glm::dot(cones, {0.21045426F, 0.79361779F, -0.00407205F}),
          glm::dot(cones, {1.97799850F, -2.42859221F, 0.45059371F}),
          glm::dot(cones, {0.02590404F, 0.78277177F, -0.80867577F})};
}

Vec3 linearOf(const glm::u8vec3& colour) {
  return {decodedSrgb(colour.r), decodedSrgb(colour.g), decodedSrgb(colour.b)};
}

/// "brick/wall" for the compiler's "maps/de_a/brick/wall_64_-8_120" and its "_wvt_patch".
std::string nameBeforeCompiling(std::string name) {
  while (name.starts_with("maps/") && name.find('/', 5) != std::string::npos) {
    name.erase(0, name.find('/', 5) + 1);
    if (name.ends_with("_wvt_patch")) name.erase(name.rfind("_wvt_patch"));
    const std::vector<std::string_view> parts = split(name, '_');
    const auto isNumber = [](std::string_view part) { return parseInt(part).has_value(); };
    const std::size_t count = parts.size();
    if (count > 3 && std::all_of(parts.end() - 3, parts.end(), isNumber))
      name.erase(parts[count - 3].data() - name.data() - 1);
  }
  return name;
}

Block::Kind specialKindOf(const level::Material& material, const std::string& name) {
  const level::Pbr& pbr = material.base.pbr;
  const bool isSeenThrough = pbr.alphaMode != level::AlphaMode::Opaque;
  if (material.surface() == "foliage" ||
      (isSeenThrough &&
       matchesAnyOf(name, "*foliage* *leaf* *leaves* *tree* *bush* *hedge* *ivy*")))
    return Block::Leaves;
  if (pbr.alphaMode == level::AlphaMode::Mask ||
      (isSeenThrough && matchesAnyOf(name, "*fence* *grate* *bars*")))
    return Block::Bars;
  if (isSeenThrough) return Block::Glass;
  return matchesAnyOf(name, "lights/* light? light?_* tlight* *~light*") ? Block::Lamp : Block::Air;
}

}  // namespace

Palette::Palette(std::vector<minecraft::BlockRule> rules) : rules_(std::move(rules)) {
  for (const BuildingBlock& block : buildingBlocks())
    oklab_.push_back(toOklab(linearOf(block.colour)));
  // A block that is known here keeps its slabs, its stairs and its connections.
  std::map<std::string, std::size_t> known;
  for (std::size_t kind = 0; kind < kindOfRule(0); ++kind) {
    if (kind != Block::Light && kind != Block::Ladder)
      known.try_emplace(stateOf(Block(kind)), kind);
  }
  for (std::size_t i = 0; i < rules_.size(); ++i)
    ruledKinds_.push_back(known.try_emplace(rules_[i].state, kindOfRule(i)).first->second);
}

std::size_t Palette::kindOfRule(std::size_t rule) const {
  return Block::FirstBuilding + oklab_.size() + rule;
}

Palette::Traits Palette::traitsOf(const level::Material& material) const {
  const std::string name = nameBeforeCompiling(toLower(
      withForwardSlashes(material.sourceName.empty() ? material.name : material.sourceName)));
  Traits traits{.special = specialKindOf(material, name),
                .hasTexture = material.base.pbr.baseTexture.has_value()};
  for (const std::string& text : {material.surface(), name}) {
    for (const auto& [patterns, substance] : kSubstanceClues) {
      if (traits.substance == Substance::Plain && matchesAnyOf(text, patterns))
        traits.substance = substance;
    }
  }
  for (std::size_t i = 0; i < rules_.size() && !traits.ruledKind; ++i) {
    if (matchesPattern(name, rules_[i].pattern)) traits.ruledKind = ruledKinds_[i];
  }
  return traits;
}

Block Palette::choose(const Traits& traits, const Vec3& colour, std::size_t shape) const {
  // A wrong hue is seen sooner than a wrong brightness.
  constexpr Vec3 kWeights(1, 2.2F, 2.2F);
  // Another substance must be this much nearer, as for a wooden wall that is painted blue.
  const bool heedsColour = traits.hasTexture && traits.substance != Substance::Grass;
  const float headStart = traits.substance == Substance::Plain ? 0.02F
                          : heedsColour                        ? 0.05F
                                                               : 0.12F;
  // A mean is duller than its texture looks.
  const Vec3 wanted = toOklab(colour) * Vec3(1, 1.2F, 1.2F);
  std::pair<float, std::size_t> best{INFINITY, 0};
  for (std::size_t i = 0; i < oklab_.size(); ++i) {
    const BuildingBlock& block = buildingBlocks()[i];
    if (shape != Block::Cube && block.stem.empty()) continue;
    const float distance = glm::length((oklab_[i] - wanted) * kWeights);
    best = std::min(best, {distance + (block.substance == traits.substance ? 0 : headStart), i});
  }
  return {Block::FirstBuilding + best.second, shape};
}

Block Palette::shaped(std::size_t kind, std::size_t shape) const {
  const std::size_t index = kind - Block::FirstBuilding;
  return {kind, index < oklab_.size() && !buildingBlocks()[index].stem.empty() ? shape : 0};
}

Block Palette::stone(std::size_t shape) {
  static const auto kIndex =
      std::find_if(buildingBlocks().begin(), buildingBlocks().end(),
                   [](const BuildingBlock& block) { return block.name == "stone"; }) -
      buildingBlocks().begin();
  return {Block::FirstBuilding + static_cast<std::size_t>(kIndex), shape};
}

std::string Palette::stateOf(Block block) const {
  using minecraft::completeState;
  const std::size_t kind = block.kind();
  const std::size_t variant = block.variant();
  if (kind >= kindOfRule(0)) return rules_[kind - kindOfRule(0)].state;
  if (kind == Block::Light) return completeState(fmt::format("light[level={}]", variant));
  if (kind == Block::Ladder)
    return completeState(fmt::format("ladder[facing={}]", kBearingNames[(variant + 2) % 4]));
  if (kind == Block::Bars) {
    return completeState(fmt::format("iron_bars[north={},east={},south={},west={}]",
                                     (variant & 1) != 0, (variant & 2) != 0, (variant & 4) != 0,
                                     (variant & 8) != 0));
  }
  if (kind < Block::FirstBuilding) return completeState(kSpecialBlocks[kind].name);
  const BuildingBlock& building = buildingBlocks()[kind - Block::FirstBuilding];
  const std::size_t shape = variant % Block::Waterlogged;
  if (shape == Block::Cube) return completeState(building.name);
  const std::string form =
      shape >= Block::Stairs
          ? fmt::format("stairs[facing={}", kBearingNames[shape - Block::Stairs])
          : fmt::format("slab[type={}", shape == Block::TopSlab ? "top" : "bottom");
  return completeState(fmt::format("{}_{},waterlogged={}]", building.stem, form, shape != variant));
}

Vec4 Palette::colourOf(Block block) const {
  if (block.kind() >= kindOfRule(0)) return {0.3F, 0.3F, 0.3F, 1};
  if (block.kind() >= Block::FirstBuilding)
    return {linearOf(buildingBlocks()[block.kind() - Block::FirstBuilding].colour), 1};
  const Rgba8& colour = kSpecialBlocks[block.kind()].colour;
  return {linearOf(colour), static_cast<float>(colour.a) / 255};
}

}  // namespace bsp_to_glb::output
