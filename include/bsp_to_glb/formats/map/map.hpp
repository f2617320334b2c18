#pragma once

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"

namespace bsp_to_glb::map {

/// Whether the text starts with an entity, or holds only comments, as an empty map does.
bool looksLikeMap(std::string_view text);

/// A .map in the standard Quake, Valve 220, Quake II or Quake 3 dialect, or any mix of them. A
/// `misc_external_map` gets the brushes of its file. Layers that TrenchBroom is told to omit from
/// export are left out.
editor::EditorMap read(const editor::SourceFile& file, const editor::FileLoader& loader,
                       Warnings& warnings);

}  // namespace bsp_to_glb::map
