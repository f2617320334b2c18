#pragma once

#include <string>

namespace bsp_to_glb {

/// How the names of this process's temporary files start. It is random, so it differs between
/// processes that fill one folder, even from several machines.
const std::string& temporaryPrefix();

/// A new name each time.
std::string temporaryName();

}  // namespace bsp_to_glb
