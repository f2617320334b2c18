#pragma once

#include <cstdint>

namespace bsp_to_glb::lighting {

enum class Quality : std::uint8_t { None, Draft, Normal, Final };

}  // namespace bsp_to_glb::lighting
