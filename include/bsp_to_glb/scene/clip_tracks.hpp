#pragma once

#include "bsp_to_glb/scene/skeleton.hpp"

namespace bsp_to_glb::scene {

/// The clip's own rate, or the default in place of one at which a float's times would overflow or
/// run together.
float frameRateOf(const Clip& clip);

/// The tracks that play the poses of `clip` on `skeleton`. Keys that interpolation would give
/// anyway are dropped, and so are the tracks of joints that stay at rest. If the clip has a pose,
/// there is at least one track, and the longest lasts as long as the clip.
std::vector<Track> jointTracks(const Skeleton& skeleton, const Clip& clip);

/// The track that shows each of the clip's morph targets in turn, on `nodes`, whose meshes have
/// `targetCount` targets. The clip has at least one such frame.
Track morphTrack(const Clip& clip, std::size_t targetCount, std::vector<std::size_t> nodes);

}  // namespace bsp_to_glb::scene
