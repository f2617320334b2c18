#include "bsp_to_glb/core/temporary_names.hpp"

#include <atomic>
#include <random>

#include <fmt/core.h>

namespace bsp_to_glb {

const std::string& temporaryPrefix() {
  static const std::string prefix = fmt::format(".bsp-to-glb-{:08x}-", std::random_device()());
  return prefix;
}

std::string temporaryName() {
  static std::atomic<std::size_t> serial = 0;
  return fmt::format("{}{}.tmp", temporaryPrefix(), serial++);
}

}  // namespace bsp_to_glb
