#pragma once

#include "bsp_to_glb/core/audio.hpp"

namespace bsp_to_glb::sound {

bool isWav(ByteSpan file);

/// By its ID3 tag or the header of its first frame.
bool isMp3(ByteSpan file);

/// PCM of 8 to 32 bits or Microsoft ADPCM, in one or two channels. Others are `Unsupported`. Like
/// the game, it ignores the size that the file states for itself. The result has a frame at least.
Audio readWav(ByteSpan bytes);

}  // namespace bsp_to_glb::sound
