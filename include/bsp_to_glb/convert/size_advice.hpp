#pragma once

#include <vector>

#include "bsp_to_glb/convert/settings.hpp"
#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/importers/input_kind.hpp"

namespace bsp_to_glb::convert {

/// Many browsers fail on a larger GLB, and GitHub refuses such a file.
constexpr std::size_t kLargeGlbBytes = 100'000'000;

/// The flags that would shrink a GLB, of those that are not in effect: "try --compress or ...".
std::string adviceOnSize(const Settings& settings, bool isModel);

/// Notes a main output among `files` that is a large GLB, with that advice.
void noteLargeGlb(const Request& request, importers::InputKind kind,
                  const std::vector<OutputSink::Written>& files, Warnings& warnings);

}  // namespace bsp_to_glb::convert
