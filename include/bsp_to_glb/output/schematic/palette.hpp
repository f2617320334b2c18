#pragma once

#include <span>
#include <string>

#include "bsp_to_glb/formats/minecraft/block_map.hpp"
#include "bsp_to_glb/level/material.hpp"
#include "bsp_to_glb/output/schematic/block.hpp"

namespace bsp_to_glb::output {

enum class Substance : std::uint8_t { Plain, Wood, Brick, Rock, Metal, Soil, Grass, Snow, Cloth };

/// An opaque cube that is alike on all sides, and neither falls nor acts.
struct BuildingBlock {
  std::string_view name;
  /// Its slab and its stairs have this before "_slab" and "_stairs". Empty if it has neither.
  std::string_view stem;
  glm::u8vec3 colour;  // sRGB
  Substance substance;
};

std::span<const BuildingBlock> buildingBlocks();

/// Chooses blocks, and knows their names.
class Palette {
 public:
  /// What a material's name and parameters say.
  struct Traits {
    Substance substance = Substance::Plain;
    /// Of the user's rule for it, if it has one.
    std::optional<std::size_t> ruledKind;
    /// `Air` unless it is glass, bars, leaves or a lamp.
    Block::Kind special = Block::Air;
    bool hasTexture = false;
  };

  explicit Palette(std::vector<minecraft::BlockRule> rules);

  Traits traitsOf(const level::Material& material) const;
  /// The building block nearest to a linear colour, among those that have `shape`.
  Block choose(const Traits& traits, const Vec3& colour, std::size_t shape) const;
  /// A cube if that kind lacks the shape.
  Block shaped(std::size_t kind, std::size_t shape) const;
  static Block stone(std::size_t shape);

  std::string stateOf(Block block) const;
  /// Linear. A block of the user's that has no known colour is grey.
  Vec4 colourOf(Block block) const;

 private:
  std::size_t kindOfRule(std::size_t rule) const;

  std::vector<minecraft::BlockRule> rules_;
  std::vector<std::size_t> ruledKinds_;
  std::vector<Vec3> oklab_;
};

}  // namespace bsp_to_glb::output
