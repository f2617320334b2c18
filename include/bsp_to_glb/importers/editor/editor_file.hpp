#pragma once

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "bsp_to_glb/importers/input.hpp"

namespace bsp_to_glb::importers {

using EditorReader = editor::EditorMap (*)(const editor::SourceFile& file,
                                           const editor::FileLoader& loader, Warnings& warnings);

/// Parses an editor's file together with those that it includes, whose names end in `extension`.
editor::EditorMap readEditorFile(const Blob& file, EditorReader read, std::string_view extension,
                                 const ImportContext& context);

}  // namespace bsp_to_glb::importers
