#pragma once

#include <functional>

#include <glm/ext/quaternion_float.hpp>

#include "bsp_to_glb/formats/mdl/records.hpp"

namespace bsp_to_glb::mdl {

/// Relative to the parent bone.
struct BonePose {
  Vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
};
using Pose = std::vector<BonePose>;

/// Gives the bytes of the .ani file of that name, or throws.
using AniLoader = std::function<ByteSpan(std::string_view path)>;

RecordArray bonesOf(const Record& header);
/// The pose in which the vertices are stored.
Pose bindPose(const Record& header);

/// The first frame of one animation of the model that `header` starts. A delta animation gives
/// changes, not places.
Pose firstFrame(const Record& header, std::size_t animation, const AniLoader& loadAni);

}  // namespace bsp_to_glb::mdl
