#pragma once

#include <map>
#include <string>

#include "bsp_to_glb/core/audio.hpp"
#include "bsp_to_glb/core/math.hpp"

// docs/schemas/sounds.schema.json says how each member is played. A `Vec2` is a random range.
namespace bsp_to_glb::level {

struct SoundFile {
  std::string path;
  /// An MP3 stays as it is. Anything else is decoded.
  Blob mp3;
  Audio audio;
};

struct Sound {
  /// One of them plays. Never empty, unless it has a caption.
  std::vector<std::size_t> files;
  Vec2 volume{1};
  Vec2 pitch{1};
  /// In decibels. 0 is heard everywhere.
  float level = 75;
  /// A script's volume, pitch and level go before those of the entity that plays it.
  bool isFromScript = false;
  std::string caption;
};

struct SoundscapeLayer {
  Sound sound;
  /// Without one, it loops.
  std::optional<Vec2> interval;
  /// Among its entity's; -1 for everywhere, and -2 for anywhere near the listener.
  std::int32_t position = -1;
};

/// All that a map can play, as far as the files were found. The names are in lower case.
struct Sounds {
  std::vector<SoundFile> files;
  std::map<std::string, Sound> named;
  std::map<std::string, std::vector<SoundscapeLayer>> soundscapes;
  /// For each surface, the names of the sounds of a left and a right step.
  std::map<std::string, std::array<std::string, 2>> footsteps;
};

}  // namespace bsp_to_glb::level
