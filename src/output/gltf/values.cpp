#include "bsp_to_glb/output/gltf/values.hpp"

#include <cmath>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::output {

void requireFinite(ByteSpan floats) {
  // With no early exit, the loop is vectorised.
  unsigned faults = 0;
  for (const float value : valuesIn<float>(floats)) faults |= std::isfinite(value) ? 0 : 1;
  if (faults != 0) fail("its coordinates are too large for glTF's 32-bit numbers");
}

}  // namespace bsp_to_glb::output
