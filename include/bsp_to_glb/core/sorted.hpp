#pragma once

#include <algorithm>
#include <vector>

namespace bsp_to_glb {

/// Sorts, and drops repeats.
template <class T>
void sortDistinct(std::vector<T>& values) {
  std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

}  // namespace bsp_to_glb
