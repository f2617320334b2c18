#pragma once

#include <optional>

#include "builders/mdl_builder.hpp"

namespace bsp_to_glb::test {

/// A sequence with an animation of its own, which lifts one bone.
struct MdlSequence {
  std::string name;
  /// The bone's height above its bind position, at each frame.
  std::vector<std::int16_t> lifts{0};
  std::uint8_t bone = 0;
  std::uint32_t flags = 0;
  float framesPerSecond = 30;
  std::int32_t framesPerSection = 0;
};

/// Moves one vertex of the first mesh along x, in steps of 1/4096.
struct MdlFlex {
  std::int32_t descriptor = 0;
  std::int32_t pair = 0;
  std::uint16_t vertex = 0;
  std::uint8_t side = 0;
  std::int16_t steps = 4096;
};

/// Adds what can move to the .mdl file of an `MdlBuilder`.
struct RiggedMdl {
  /// Each is the child of the one before it, and 10 above it.
  std::vector<std::string> bones{"root"};
  std::vector<MdlSequence> sequences;
  std::vector<std::string> includes;
  /// Each is on the last bone, 1 along its x.
  std::vector<std::string> attachments;
  std::vector<std::string> flexDescriptors;
  std::vector<MdlFlex> flexes;
  /// If set, the first mesh is an eye at the origin that looks along +X, with an iris this wide.
  std::optional<float> irisWidth;

  Bytes addTo(ByteSpan mdl) const;
};

}  // namespace bsp_to_glb::test
