#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::level {

using Setting =
    std::variant<bool, float, Vec3, std::string, std::vector<float>, std::vector<std::string>>;

/// What one kind of entity or particle operator needs to run, with its defaults filled in. The
/// schemas in docs/schemas list the names of each kind.
using Settings = std::map<std::string_view, Setting>;

}  // namespace bsp_to_glb::level
