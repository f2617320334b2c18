#pragma once

#include <vector>

#include "bsp_to_glb/convert/settings.hpp"

// What keeps a run from destroying files.
namespace bsp_to_glb::convert {

/// Each file that a request names or implies. The content of folders is not known beforehand.
std::vector<Path> outputFiles(const Request& request);

/// Throws a `Usage` error if an output would replace an input, a folder or another output.
void refuseOverwrites(const FileSource& files, const std::vector<Path>& inputs,
                      const std::vector<Path>& outputs);

/// Throws a `Usage` error unless each folder that must be new is, and has a parent.
void requireNewFolders(const FileSource& files, const OutputPaths& outputs);

}  // namespace bsp_to_glb::convert
