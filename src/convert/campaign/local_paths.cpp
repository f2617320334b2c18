#include "bsp_to_glb/convert/campaign/local_paths.hpp"

#include <algorithm>

#include "bsp_to_glb/core/disk.hpp"

namespace bsp_to_glb::convert {

void LocalPaths::hide(const Path& folder) {
  for (const Path& spelling : {folder, disk().resolve(folder)}) {
    if (spelling.has_relative_path()) add((spelling / "").string(), "");
  }
}

void LocalPaths::rename(const Path& place, const std::string& name) {
  for (const Path& spelling : {place, disk().resolve(place)}) {
    add(spelling.string() + ':', name + ':');
    add((spelling / "").string(), name + '/');
    hide(spelling.parent_path());
  }
}

void LocalPaths::add(const std::string& local, const std::string& neutral) {
  const auto isShorter = [&](const auto& other) { return other.first.size() < local.size(); };
  longestFirst_.insert(std::find_if(longestFirst_.begin(), longestFirst_.end(), isShorter),
                       {local, neutral});
}

std::string LocalPaths::removedFrom(std::string message) const {
  for (const auto& [local, neutral] : longestFirst_) {
    for (std::size_t at = message.find(local); at != std::string::npos;
         at = message.find(local, at + 1)) {
      // Only where a path starts: the folder "/maps/" is no part of "materials/maps/x.vmt".
      const bool startsPath = at == 0 || message[at - 1] == ' ' || message[at - 1] == '(';
      if (startsPath) message.replace(at, local.size(), neutral);
    }
  }
  return message;
}

}  // namespace bsp_to_glb::convert
