#pragma once

#include <vector>

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/convert/output_table.hpp"
#include "bsp_to_glb/core/warnings.hpp"

namespace bsp_to_glb::convert {

/// The format of the main output, which the request must have.
const SceneFormat& formatOf(const Request& request);

/// Nothing if the request has no main output.
std::optional<Product> productOf(const Request& request);

/// The extension of the main output where no name is given. Unless the settings have a format, it
/// is a GLB's, or for a texture an image's.
std::string_view defaultExtension(assets::Subject subject, const Settings& settings);

/// Adds the outputs and settings that the others imply. Throws a `Usage` error if they do not go
/// together, or if no output is asked for.
void settle(Request& request);

/// Each file that a request names or implies. The content of folders is not known beforehand.
std::vector<Path> outputFiles(const Request& request);

/// Throws a `Usage` error if an output would replace an input, a folder or another output.
void refuseOverwrites(const FileSource& files, const std::vector<Path>& inputs,
                      const std::vector<Path>& outputs);

/// Throws a `Usage` error unless each folder that must be new is, and has a parent.
void requireNewFolders(const FileSource& files, const OutputPaths& outputs);

/// The outputs that an input of this kind can give. Throws a `Usage` error for any other, unless
/// only `sidecars` asked for it.
OutputPaths outputsFor(importers::InputKind kind, const Request& request);

/// Notes the flags that do nothing for an input of this kind, and a misleading extension.
void noteMistakes(importers::InputKind kind, const Request& request, Warnings& warnings);

}  // namespace bsp_to_glb::convert
