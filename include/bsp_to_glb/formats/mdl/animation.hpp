#pragma once

#include <functional>

#include "bsp_to_glb/formats/mdl/studio_records.hpp"

namespace bsp_to_glb::mdl {

/// Gives the bytes of the .ani file of that name, or throws.
using AniLoader = std::function<ByteSpan(std::string_view path)>;

/// The pose in which the vertices are stored.
Pose bindPose(const studio::Header& header);

/// At least 1. Throws if it is over the limit.
std::size_t countFrames(const studio::Animation& animation);

/// The frames of one animation, up to `most` of them. A delta animation gives changes, not places.
/// Throws if its data is damaged, or gives a number that is out of range.
std::vector<Pose> readFrames(const studio::Header& header, const studio::Animation& animation,
                             const AniLoader& loadAni, std::size_t most = SIZE_MAX);

}  // namespace bsp_to_glb::mdl
