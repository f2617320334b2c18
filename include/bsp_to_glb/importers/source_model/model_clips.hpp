#pragma once

#include "bsp_to_glb/formats/mdl/sequences.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers::source {

/// The models that `--animations-from` names. Throws if one has no bone of `bones`.
std::vector<mdl::Model> readLendingModels(const ImportContext& context,
                                          std::span<const Bone> bones);

/// The sequences that `--sequences` asks for. One that is damaged is left out, with a warning.
std::vector<Clip> playSequences(const mdl::ModelFamily& family, const mdl::SequencePlayer& player,
                                const ImportContext& context);

}  // namespace bsp_to_glb::importers::source
