#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/assets/game_content.hpp"
#include "bsp_to_glb/importers/import_options.hpp"
#include "bsp_to_glb/output/output_options.hpp"

namespace bsp_to_glb::convert {

using output::OutputPaths;
using output::Preset;

/// What decides the content of a map's outputs, by the stage that reads it.
struct Settings {
  assets::MountOptions mounts;
  importers::ImportOptions importer;
  output::OutputOptions output;
  /// Whether to write each usual sidecar that applies to the input.
  bool sidecars = false;
  /// Whether a warning is a failure.
  bool strict = false;
  /// Whether the main output is a GLB under any name but that of an OBJ, as in the Rust exporter.
  bool glbUnderAnyName = false;
  /// The extension of a main output that has no name, or none of a known format. It may be empty.
  std::string_view format;
};

/// A preset is a set of defaults, which flags then change.
Settings defaultsOf(Preset preset);

/// One map to convert.
struct Request {
  Path input;
  OutputPaths outputs;
  Settings settings;
  /// The flags that were given for this map alone. One that does nothing for it earns a note.
  std::vector<std::string> flags;
};

}  // namespace bsp_to_glb::convert
