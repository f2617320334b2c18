#include "bsp_to_glb/output/gltf/extensions.hpp"

#include <algorithm>

namespace bsp_to_glb::output {

void GltfExtensions::use(const GltfExtension& extension) {
  const std::lock_guard lock(mutex_);
  const auto comesFirst = [](const GltfExtension& a, const GltfExtension& b) {
    return a.name < b.name;
  };
  const auto place = std::lower_bound(used_.begin(), used_.end(), extension, comesFirst);
  if (place == used_.end() || place->name != extension.name) used_.insert(place, extension);
}

void GltfExtensions::writeLists(JsonWriter& json) const {
  std::vector<std::string_view> required;
  for (const GltfExtension& extension : used_) {
    if (extension.required) required.push_back(extension.name);
  }
  if (!used_.empty()) json.values("extensionsUsed", used_, &GltfExtension::name);
  if (!required.empty()) json.field("extensionsRequired", required);
}

}  // namespace bsp_to_glb::output
