#pragma once

#include <optional>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

/// Decoded sound. A frame is one sample of each channel.
struct Audio {
  struct Loop {
    std::size_t start = 0;
    /// The frame after its last.
    std::size_t end = 0;
  };

  std::uint32_t framesPerSecond = 44'100;
  std::uint16_t channels = 1;
  std::vector<std::int16_t> samples;
  std::optional<Loop> loop;

  std::size_t frames() const { return samples.size() / channels; }
};

/// 16-bit PCM, with a `smpl` chunk if it loops.
Bytes encodeWav(const Audio& audio);

/// Ogg Vorbis, at about 60 kbit/s for each channel of 44.1 kHz. Unlike Opus, it takes the odd
/// rates that games have, so a loop keeps its exact length.
Bytes encodeVorbis(const Audio& audio);

}  // namespace bsp_to_glb
