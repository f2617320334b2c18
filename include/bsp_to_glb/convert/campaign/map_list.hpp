#pragma once

#include <string>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::convert {

struct ListedMap {
  std::string name;
  Path input;  // a file or an archive's member
  /// Why it cannot be converted, if `input` is an archive that could not be opened.
  std::string fault;
};

/// The maps that files, folders and archives stand for, by name. Throws if an input is absent, if
/// there is no map, or if two maps have one name.
std::vector<ListedMap> listMaps(const std::vector<Path>& inputs);

}  // namespace bsp_to_glb::convert
