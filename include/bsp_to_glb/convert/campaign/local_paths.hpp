#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::convert {

/// Takes a machine's folders out of messages, so that they read the same on any other.
class LocalPaths {
 public:
  /// What lies in `folder` will be named from there.
  void hide(const Path& folder);
  /// `place` will be called `name`, and what lies beside it by its own name.
  void rename(const Path& place, const std::string& name);

  std::string removedFrom(std::string message) const;

 private:
  void add(const std::string& local, const std::string& neutral);

  std::vector<std::pair<std::string, std::string>> longestFirst_;
};

}  // namespace bsp_to_glb::convert
