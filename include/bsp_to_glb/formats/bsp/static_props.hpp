#pragma once

#include <array>
#include <optional>

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/bsp/bsp_file.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::bsp {

constexpr std::uint32_t kPropUsesLightingOrigin = 0x2;
constexpr std::uint32_t kPropNoShadow = 0x10;
constexpr std::uint32_t kPropNoVertexLight = 0x40;

/// A field that the lump's layout lacks has no value.
struct StaticProp {
  Vec3 origin;
  Vec3 angles;
  std::uint16_t model;  // into the dictionary
  std::uint16_t firstLeaf;
  std::uint16_t leafCount;
  std::uint8_t solidity;  // 0: none; 2: box; 6: physics hull
  std::uint32_t flags;
  std::int32_t skin;
  float fadeMinDistance;
  float fadeMaxDistance;
  Vec3 lightingOrigin;
  std::optional<float> forcedFadeScale;
  std::optional<std::array<std::uint16_t, 2>> dxLevels;     // min, max
  std::optional<std::array<std::uint8_t, 4>> cpuGpuLevels;  // min and max CPU, min and max GPU
  std::optional<Rgba8> tint;
  std::optional<bool> disableX360;
  std::optional<std::array<std::uint16_t, 2>> lightmapResolution;
  std::optional<std::uint32_t> flagsEx;
  std::optional<float> uniformScale;
  std::optional<Vec3> axisScales;

  /// What to draw it with: 1 in place of a stored scale that is zero or not a number.
  Vec3 scale() const;
};

struct StaticProps {
  std::uint16_t version = 0;
  std::string_view layout;
  std::vector<std::string> dictionary;
  std::vector<std::uint32_t> leaves;
  std::vector<StaticProp> props;

  std::size_t solidCount() const;
  std::span<const std::uint32_t> leavesOf(const StaticProp& prop) const {
    return std::span(leaves).subspan(prop.leafCount == 0 ? 0 : prop.firstLeaf, prop.leafCount);
  }
};

/// `bspVersion` tells Black Mesa's version 11 from that of CS:GO.
StaticProps decodeStaticProps(const GameLump& lump, std::int32_t bspVersion, Warnings& warnings);

}  // namespace bsp_to_glb::bsp
