#pragma once

#include "bsp_to_glb/formats/editor/editor_map.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {

/// The input is an editor file, and the file that stands for every one that it includes.
Blob fuzzEditorFile(const Blob& input, auto looksLike, auto read) {
  const std::vector<Blob> files = splitFiles(input, 2);
  const editor::FileLoader load = [&](std::string_view, const editor::SourceFile&) {
    return editor::SourceFile{"included", files[1]};
  };
  Warnings warnings;
  looksLike(files[0].text());
  read(editor::SourceFile{"map", files[0]}, load, warnings);
  return {};
}

}  // namespace bsp_to_glb::fuzz
