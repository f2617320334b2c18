#pragma once

#include <functional>

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

// The entries of Source's sound scripts and soundscapes. A `Vec2` is a range from which the game
// draws at random.
namespace bsp_to_glb::sound {

struct Entry {
  /// One of them plays. They are as written.
  std::vector<std::string_view> waves;
  Vec2 volume{1};
  /// 1 is as recorded.
  Vec2 pitch{1};
  /// In decibels. 0 is heard everywhere.
  float level = 75;
};

Entry readEntry(const keyvalues::Node& block);

struct Layer {
  static constexpr std::int32_t kEverywhere = -1;
  static constexpr std::int32_t kAtRandom = -2;

  Entry entry;
  /// The seconds between plays. A layer without them loops.
  std::optional<Vec2> interval;
  /// One of the two above, or of the entity's eight positions.
  std::int32_t position = kEverywhere;
};

/// With the layers of the soundscapes that it includes, which `find` gives by name, or null.
std::vector<Layer> readSoundscape(
    const keyvalues::Node& block,
    const std::function<const keyvalues::Node*(std::string_view)>& find);

/// "sound/a/b.wav" for ")A\\b.wav": without the marks that say how it is mixed.
std::string pathOfWave(std::string_view written);

}  // namespace bsp_to_glb::sound
