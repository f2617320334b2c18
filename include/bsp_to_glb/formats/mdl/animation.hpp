#pragma once

#include <functional>

#include "bsp_to_glb/formats/mdl/studio_records.hpp"

namespace bsp_to_glb::mdl {

/// Gives the bytes of the .ani file of that name, or throws.
using AniLoader = std::function<ByteSpan(std::string_view path)>;

/// The pose in which the vertices are stored.
Pose bindPose(const studio::Header& header);

/// The first frame of one animation. A delta animation gives changes, not places.
Pose firstFrame(const studio::Header& header, std::size_t index, const AniLoader& loadAni);

}  // namespace bsp_to_glb::mdl
