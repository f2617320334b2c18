#pragma once

#include "bsp_to_glb/core/warnings.hpp"
#include "bsp_to_glb/formats/editor/editor_map.hpp"

namespace bsp_to_glb::vmf {

/// Whether the text starts with one of the blocks that Hammer writes.
bool looksLikeVmf(std::string_view text);

/// A Hammer map as its compiler sees it: without hidden objects, and with the content of each
/// `func_instance` after that entity. The world is the first entity.
editor::EditorMap read(const editor::SourceFile& file, const editor::FileLoader& loader,
                       Warnings& warnings);

}  // namespace bsp_to_glb::vmf
