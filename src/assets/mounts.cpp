#include "bsp_to_glb/assets/mounts.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {

std::optional<Mounts::Hit> Mounts::read(std::string_view path) const {
  const std::optional<std::string> canonical = canonicalPath(path);
  if (!canonical) return std::nullopt;
  for (const Mount& mount : mounts_) {
    try {
      if (auto content = mount.tree->read(*canonical)) return Hit{&mount, std::move(*content)};
    } catch (const Error& error) {
      fail(ErrorKind::Io, "{} in {}: {}", printable(*canonical), mount.location.string(),
           error.what());
    }
  }
  return std::nullopt;
}

std::vector<std::string> Mounts::list(std::string_view prefix, std::string_view suffix) const {
  std::vector<std::string> paths;
  for (const Mount& mount : mounts_) {
    mount.tree->list(toLower(withForwardSlashes(prefix)), [&](std::string_view path) {
      if (endsWithNoCase(path, suffix)) paths.emplace_back(path);
    });
  }
  sortDistinct(paths);
  return paths;
}

}  // namespace bsp_to_glb::assets
