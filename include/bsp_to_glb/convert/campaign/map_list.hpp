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

/// The maps that files, folders and archives stand for, by name. Of a map that is there in several
/// forms, it gives the best. Throws if an input is absent, or if there is no map.
std::vector<ListedMap> listMaps(const std::vector<Path>& inputs);

/// Says which of those maps would be written to the same file, and what to do. Empty if none would.
std::string describeSharedNames(const std::vector<ListedMap>& maps);

}  // namespace bsp_to_glb::convert
