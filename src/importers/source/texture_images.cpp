#include "bsp_to_glb/importers/source/texture_images.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using assets::Texture;

/// The largest that fits, or else the smallest there is.
std::uint32_t mipFor(const vtf::Header& header, std::uint32_t maxSide) {
  std::uint32_t mip = 0;
  while (mip + 1 < header.mipCount && std::max(header.widthAt(mip), header.heightAt(mip)) > maxSide)
    ++mip;
  return mip;
}

Rgba8 displayed(const Vec3& light) {
  return toSrgbPixel(lighting::expose(light, 1));
}

Image decode(const Texture& texture, std::uint32_t maxSide) {
  const vtf::Selection selection{mipFor(texture.header, maxSide)};
  if (!texture.header.format.isHdr())
    return vtf::decode(texture.bytes(), texture.header, selection);
  const HdrImage hdr = vtf::decodeHdr(texture.bytes(), texture.header, selection);
  Image image(hdr.width, hdr.height);
  std::transform(hdr.pixels.begin(), hdr.pixels.end(), image.pixels.begin(), displayed);
  return image;
}

std::uint8_t red(const Rgba8& pixel) {
  return pixel.r;
}

/// The game shows the second texture where the vertex's alpha exceeds the mask's green. This alpha
/// times the vertex's exceeds the cutoff in the same places.
std::uint8_t inverseGreen(const Rgba8& pixel) {
  return toByte(kBlendMaskCutoff * 255 / static_cast<float>(std::clamp<int>(pixel.g, 1, 250)));
}

Image decodeTreated(const Texture& texture, Treatment treatment, const Texture* mask,
                    std::uint32_t maxSide) {
  Image image = decode(texture, maxSide);
  if (mask != nullptr) {
    takeAlpha(image, decode(*mask, maxSide),
              treatment == Treatment::BlendMask ? inverseGreen : red);
  }
  switch (treatment) {
    case Treatment::Additive:
    case Treatment::AdditiveByAlpha:
      additiveToBlended(image, treatment == Treatment::AdditiveByAlpha);
      break;
    case Treatment::Modulate:
    case Treatment::ModulateTwice:
      modulateToBlended(image, treatment == Treatment::Modulate ? 1 : 2);
      break;
    case Treatment::NormalMap:
      flipGreen(image);
      break;
    case Treatment::SsBump:
      ssBumpToNormals(image);
      break;
    case Treatment::Ripples:
      normalsToRipples(image);
      break;
    case Treatment::Emission:
      multiplyByAlpha(image);
      break;
    case Treatment::CompressedHdr:
      for (Rgba8& pixel : image.pixels) {
        pixel = displayed(Vec3(pixel) * (static_cast<float>(pixel.a) * 8 / (255 * 255)));
      }
      break;
    default:
      break;
  }
  return image;
}

struct TreatmentFacts {
  std::string_view suffix;  // equal for treatments that give equal pixels
  bool keepsAlpha = false;
};

TreatmentFacts factsOf(Treatment treatment) {
  switch (treatment) {
    case Treatment::Opaque:
      return {};
    case Treatment::Translucent:
    case Treatment::CutOut:
    case Treatment::Glow:
      return {.keepsAlpha = true};
    case Treatment::Additive:
      return {.suffix = " additive", .keepsAlpha = true};
    case Treatment::AdditiveByAlpha:
      return {.suffix = " additive by alpha", .keepsAlpha = true};
    case Treatment::Modulate:
      return {.suffix = " modulate", .keepsAlpha = true};
    case Treatment::ModulateTwice:
      return {.suffix = " modulate 2x", .keepsAlpha = true};
    case Treatment::BlendMask:
      return {.suffix = " blend", .keepsAlpha = true};
    case Treatment::NormalMap:
      return {.suffix = " normal"};
    case Treatment::SsBump:
      return {.suffix = " ssbump"};
    case Treatment::Ripples:
      return {.suffix = " ripples"};
    case Treatment::Emission:
      return {.suffix = " emission"};
    case Treatment::CompressedHdr:
      return {.suffix = " hdr"};
  }
  return {};
}

}  // namespace

ImageRecipe textureRecipe(const assets::Texture& texture, Treatment treatment,
                          const assets::Texture* mask) {
  const TreatmentFacts facts = factsOf(treatment);
  std::string name = texture.file->path() + std::string(facts.suffix);
  if (mask != nullptr) name += " by " + mask->file->path();
  const auto decodeImage = [&texture, treatment, mask](std::uint32_t maxSide) {
    return decodeTreated(texture, treatment, mask, maxSide);
  };
  const auto identity = [&texture, treatment, mask] {
    return fmt::format("vtf {} {} {}", texture.file->digest().sha256,
                       mask != nullptr ? mask->file->digest().sha256 : "",
                       static_cast<int>(treatment));
  };
  return {.name = std::move(name),
          .decode = decodeImage,
          .size = {texture.header.width, texture.header.height},
          .keepsAlpha = facts.keepsAlpha,
          .cutOut = treatment == Treatment::CutOut,
          .identity = identity};
}

level::Texture useTexture(ImageLibrary& library, const assets::Texture& texture,
                          Treatment treatment, const assets::Texture* mask) {
  const vtf::Header& header = texture.header;
  return {.image = library.add(textureRecipe(texture, treatment, mask)),
          .clampU = header.has(vtf::Flag::ClampS),
          .clampV = header.has(vtf::Flag::ClampT),
          .pointSampled = header.has(vtf::Flag::PointSample)};
}

float meanGlow(const assets::Texture& texture, const assets::Texture* mask) {
  constexpr std::uint32_t kSide = 64;
  try {
    return meanAlpha(decodeTreated(texture, Treatment::Glow, mask, kSide));
  } catch (const Error&) {
    return 0;  // and the warning comes when the image is made
  }
}

}  // namespace bsp_to_glb::importers::source
