#pragma once

#include <cstdint>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// What a file that converts is. The first two become scenes, and the last an image.
enum class Subject : std::uint8_t { Map, Model, Texture };

/// By the extension, before any ".bz2". A material counts as a texture, and an unknown name as a
/// map. It serves where a file is not open yet; its content has the last word.
Subject subjectOf(const Path& input);

bool isMaterialName(const Path& input);
/// A VTF needs no other file, so no game is mounted for it.
bool isVtfName(const Path& input);

}  // namespace bsp_to_glb::assets
