#pragma once

#include <functional>
#include <optional>

#include "bsp_to_glb/formats/mdl/mdl.hpp"

namespace bsp_to_glb::mdl {

/// Finds an included .mdl, or an .ani file, by its path in the game.
using FileLoader = std::function<std::optional<Blob>(std::string_view path)>;

/// The first frame of a sequence, for each bone of the model. `sequence` is the name of a sequence
/// or an activity, in any case; empty means the default one. Nothing if neither the model nor
/// those that it includes have it. Throws if its data is damaged or absent.
///
/// Pose parameters are 0. Layers, inverse kinematics and procedural bones are not applied.
std::optional<Pose> firstFrameOfSequence(const Model& model, std::string_view sequence,
                                         const FileLoader& load);

}  // namespace bsp_to_glb::mdl
