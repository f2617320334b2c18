#pragma once

#include <cstdint>

namespace bsp_to_glb::assets {

/// Which build of the Rust exporter the material manifest and the texture package follow: the one
/// that was released, or the later head of its repository.
enum class Contract : std::uint8_t { Baseline, Head };

}  // namespace bsp_to_glb::assets
