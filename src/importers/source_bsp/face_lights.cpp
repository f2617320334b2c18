#include "bsp_to_glb/importers/source_bsp/face_lights.hpp"

#include <algorithm>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/formats/bsp/lights.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using bsp::Lump;

constexpr WarningKind kNoHdrFaces{
    "hdrLightWithoutFaces", "the map has HDR light but no HDR faces; the LDR faces were used"};

constexpr WarningKind kLightPastLump{"damagedLightmap",
                                     "faces with damaged lightmaps are at full brightness"};

LightSet requirePair(const bsp::Map& map, Lump faces, Lump lighting) {
  for (const Lump lump : {faces, lighting}) {
    if (!map.has(lump)) {
      fail("the lightmap set is incomplete: {} is empty; try another --lightmap-set",
           bsp::lumpName(lump));
    }
    if (map.lumpVersion(lump) != 1 && !map.isWide(lump)) {
      fail(ErrorKind::Unsupported, "{}: version {} is not supported; try --lightmap-set none",
           bsp::lumpName(lump), map.lumpVersion(lump));
    }
  }
  return {faces, lighting};
}

bool isLit(const BspFaces::Face& face) {
  constexpr std::uint32_t kUnlit = bsp::kSurfaceAnySky | bsp::kSurfaceNoDraw | bsp::kSurfaceNoLight;
  return face.owned() && face.lightOffset >= 0 && face.styles[0] != bsp::kUnusedStyle &&
         (face.flags & kUnlit) == 0;
}

FaceLight describeLight(const BspFaces::Face& face, std::size_t index) {
  const glm::ivec2 size = face.lightmapSize;
  if (std::min(size.x, size.y) < 0 || std::max(size.x, size.y) >= int{limits::kLuxelsPerSide}) {
    fail("face {}: its lightmap has the size {} by {}", index, size.x, size.y);
  }
  const auto styleCount =
      std::find(face.styles.begin(), face.styles.end(), bsp::kUnusedStyle) - face.styles.begin();
  return {.face = static_cast<std::uint32_t>(index),
          .size = size + 1,
          .styleCount = static_cast<std::uint32_t>(styleCount),
          .bumped = (face.flags & bsp::kSurfaceBumpLight) != 0,
          .offset = static_cast<std::size_t>(face.lightOffset)};
}

/// CS:GO follows each style with a block of sun shadow, under the same version numbers as games
/// that do not. The spacing of the faces' data tells: each face's blocks end where the next one's
/// average colours, one for each style, begin.
bool hasSpareBlocks(const std::vector<FaceLight>& lights, std::size_t lumpSize) {
  std::ptrdiff_t votes = 0;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    const FaceLight& light = lights[i];
    const std::size_t end = i + 1 < lights.size()
                                ? lights[i + 1].offset - std::size_t{4} * lights[i + 1].styleCount
                                : lumpSize;
    const std::size_t perLayer = light.styleCount * light.blockBytes();
    if (end == light.offset + perLayer * (light.layerCount() + 1)) ++votes;
    if (end == light.offset + perLayer * light.layerCount()) --votes;
  }
  return votes > 0;
}

}  // namespace

LightSet chooseLightSet(const bsp::Map& map, LightSetChoice choice) {
  const auto complete = [&](Lump faces, Lump lighting) {
    return map.has(faces) && map.has(lighting);
  };
  const bool automatic = choice == LightSetChoice::Auto;
  if (choice == LightSetChoice::Hdr || (automatic && complete(Lump::FacesHdr, Lump::LightingHdr))) {
    return requirePair(map, Lump::FacesHdr, Lump::LightingHdr);
  }
  if (choice == LightSetChoice::Ldr || (automatic && map.has(Lump::Lighting))) {
    return requirePair(map, Lump::Faces, Lump::Lighting);
  }
  if (automatic && map.has(Lump::LightingHdr)) {
    map.warnings().add(kNoHdrFaces);
    return requirePair(map, Lump::Faces, Lump::LightingHdr);
  }
  return {map.has(Lump::Faces) ? Lump::Faces : Lump::FacesHdr, std::nullopt};
}

FaceLights::FaceLights(const BspFaces& faces, const LightSet& set)
    : map_(faces.map()), set_(set), placeOfFace_(faces.size(), -1) {
  if (!set.lighting) return;
  lights_.reserve(faces.size());
  for (std::size_t index = 0; index < faces.size(); ++index) {
    if (!isLit(faces[index])) continue;

    lights_.push_back(describeLight(faces[index], index));
  }
  const std::size_t lumpSize = map_.size(*set.lighting);
  spareBlocksPerStyle_ = hasSpareBlocks(lights_, lumpSize) ? 1 : 0;
  std::erase_if(lights_, [&](const FaceLight& light) {
    const std::size_t end = blockOffset(light, light.styleCount - 1, light.layerCount());
    if (end <= lumpSize) return false;
    const std::string fault = fmt::format("its light ends at byte {} of {}, which has {}", end,
                                          bsp::lumpName(*set.lighting), lumpSize);
    if (faces.onMalformed() == OnMalformedFace::Fail) fail("face {}: {}", light.face, fault);
    map_.warnings().add(kLightPastLump, fmt::format("face {} ({})", light.face, fault));
    return true;
  });

  std::size_t luxels = 0;
  for (const FaceLight& light : lights_) {
    placeOfFace_[light.face] = static_cast<std::int32_t>(&light - lights_.data());
    luxels += std::size_t{light.styleCount} * light.size.x * light.size.y;
  }
  requireAtMost(luxels, limits::kLuxels(lumpSize / 4), "luxels of faces");
}

std::optional<std::size_t> FaceLights::find(std::size_t face) const {
  if (placeOfFace_[face] < 0) return std::nullopt;
  return placeOfFace_[face];
}

std::size_t FaceLights::blockOffset(const FaceLight& light, std::size_t slot,
                                    std::size_t layer) const {
  return light.offset +
         (slot * (light.layerCount() + spareBlocksPerStyle_) + layer) * light.blockBytes();
}

ByteSpan FaceLights::block(const FaceLight& light, std::size_t slot, std::size_t layer) const {
  return map_.view(*set_.lighting)
      .slice(blockOffset(light, slot, layer), light.blockBytes())
      .bytes();
}

bool isBakedWithoutLights(const FaceLights& lights, const bsp::Map& map) {
  constexpr float kBlack = 0.001F;  // some compilers write 0.0004, and others 0
  if (map.has(Lump::WorldLights) || map.has(Lump::WorldLightsHdr)) return false;
  for (const FaceLight& light : lights.all()) {
    for (std::size_t slot = 0; slot < light.styleCount; ++slot) {
      const ByteView samples("lighting", lights.block(light, slot, 0));
      for (std::size_t at = 0; at < samples.size(); at += 4) {
        if (luminance(bsp::decodeLightSample(samples.u32(at))) > kBlack) return false;
      }
    }
  }
  return !lights.all().empty();
}

}  // namespace bsp_to_glb::importers::source
