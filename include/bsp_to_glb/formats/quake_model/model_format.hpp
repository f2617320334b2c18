#pragma once

#include <optional>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::quake {

/// The files that an entity of Quake, Quake II or GoldSrc can be drawn with, maps aside.
enum class ModelFormat : std::uint8_t {
  GoldSrc,
  GoldSrcTextures,   // xT.mdl, a part of x.mdl
  GoldSrcSequences,  // x01.mdl and onwards, likewise
  Quake,
  Md2,
  Sprite,  // .spr of Quake or GoldSrc
  Sp2,
};

/// By the first 244 bytes. Nothing for any other file, such as a model of Source.
std::optional<ModelFormat> identifyModel(ByteSpan file);

/// Whether it holds only the textures or some sequences of another GoldSrc model.
bool isModelPart(ByteSpan file);

}  // namespace bsp_to_glb::quake
