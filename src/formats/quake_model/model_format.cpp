#include "bsp_to_glb/formats/quake_model/model_format.hpp"

#include "bsp_to_glb/core/byte_view.hpp"

namespace bsp_to_glb::quake {

std::optional<ModelFormat> identifyModel(ByteSpan file) {
  const ByteView bytes("model", file);
  if (bytes.startsWith("IDPO")) return ModelFormat::Quake;
  if (bytes.startsWith("IDP2")) return ModelFormat::Md2;
  if (bytes.startsWith("IDSP")) return ModelFormat::Sprite;
  if (bytes.startsWith("IDS2")) return ModelFormat::Sp2;
  if (bytes.startsWith("IDSQ")) return ModelFormat::GoldSrcSequences;
  // GoldSrc's models are version 10 of the format that Source went on with.
  constexpr std::uint32_t kGoldSrcVersion = 10;
  if (!bytes.startsWith("IDST") || !bytes.holds(4, 4) || bytes.u32(4) != kGoldSrcVersion)
    return std::nullopt;

  constexpr std::size_t kBoneCountAt = 140;
  constexpr std::size_t kTextureCountAt = 180;
  const bool hasOnlyTextures = bytes.holds(kTextureCountAt, 4) && bytes.u32(kBoneCountAt) == 0 &&
                               bytes.u32(kTextureCountAt) != 0;
  return hasOnlyTextures ? ModelFormat::GoldSrcTextures : ModelFormat::GoldSrc;
}

bool isModelPart(ByteSpan file) {
  const std::optional<ModelFormat> format = identifyModel(file);
  return format == ModelFormat::GoldSrcTextures || format == ModelFormat::GoldSrcSequences;
}

}  // namespace bsp_to_glb::quake
