#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb::mount_plan {

struct Entry {
  std::string id;
  bool isVpk = false;  // or else a folder
  std::string path;    // as written: either slash, and perhaps relative to the plan
};

/// The input of --material-mount-plan, in search order.
std::vector<Entry> parse(std::string_view text);

}  // namespace bsp_to_glb::mount_plan
