#include "bsp_to_glb/output/image_names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::output {

std::string imageFileName(const EncodedImage& image, std::size_t index) {
  constexpr std::size_t kLongestName = 100;  // well inside every file system's limit
  std::string name = toLower(image.name.substr(0, kLongestName));
  const auto isUnsafe = [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); };
  std::replace_if(name.begin(), name.end(), isUnsafe, '_');
  return fmt::format("{}_{}{}", index, name, image.extension);
}

}  // namespace bsp_to_glb::output
