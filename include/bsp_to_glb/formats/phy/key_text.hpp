#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::phy {

/// A key with a value, or else a block of entries.
struct KeyEntry {
  std::string key;
  std::optional<std::string> value;
  std::vector<KeyEntry> entries;
};

/// A block named "solid". Values are as written, in the file's own units.
struct SolidKeys {
  std::optional<std::int32_t> index;
  std::optional<std::string> name;
  std::optional<std::string> parent;
  std::optional<std::string> surfaceProp;
  std::optional<Vec3> massCenterOverride;
  std::optional<float> mass;
  std::optional<float> damping;
  std::optional<float> rotationDamping;
  std::optional<float> drag;
  std::optional<float> inertia;
  std::optional<float> rotationInertiaLimit;
  std::optional<float> volume;
  /// Other keys, and any number that the compiler could not work out.
  std::vector<KeyEntry> unknown;
};

/// Each list is in text order.
struct KeyData {
  std::vector<SolidKeys> solids;
  std::vector<KeyEntry> unknownBlocks;
};

/// Reads the text that follows the solids. It is not KeyValues: it has the escape \" and no
/// conditions, and broken syntax or a bad number throws.
KeyData readKeyText(std::string_view text);

}  // namespace bsp_to_glb::phy
