#include "bsp_to_glb/scene/source/texture_images.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/scene/pixels.hpp"

namespace bsp_to_glb::scene::source {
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
  const vtf::HdrImage hdr = vtf::decodeHdr(texture.bytes(), texture.header, selection);
  Image image(hdr.width, hdr.height);
  std::transform(hdr.pixels.begin(), hdr.pixels.end(), image.pixels.begin(), displayed);
  return image;
}

Image decodeCutOut(const Texture& texture, std::uint32_t maxSide) {
  Image image = decode(texture, maxSide);
  shrinkToFit(image, maxSide);
  if (image.width < texture.header.width || image.height < texture.header.height) {
    constexpr float kCutoff = 0.5F;
    restoreAlphaCoverage(image, kCutoff, alphaCoverage(decode(texture, UINT32_MAX), kCutoff));
  }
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

Image paint(const Texture& texture, Treatment treatment, const Texture* mask,
            std::uint32_t maxSide) {
  if (treatment == Treatment::CutOut) return decodeCutOut(texture, maxSide);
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
  bool keepsAlpha;
};

constexpr std::array<TreatmentFacts, 14> kTreatments{{
    {"", false},
    {"", true},
    {"", true},
    {" additive", true},
    {" additive by alpha", true},
    {" modulate", true},
    {" modulate 2x", true},
    {" normal", false},
    {" ssbump", false},
    {" ripples", false},
    {" emission", false},
    {"", true},
    {" blend", true},
    {" hdr", false},
}};

}  // namespace

scene::Texture TextureImages::use(const assets::Texture& texture, Treatment treatment,
                                  const assets::Texture* mask) {
  const vtf::Header& header = texture.header;
  const TreatmentFacts& facts = kTreatments[static_cast<std::size_t>(treatment)];
  const bool coverageRestored =
      treatment == Treatment::CutOut && std::max(header.width, header.height) > maxSide_;
  std::string name =
      fmt::format("{}{}", texture.file->path(), coverageRestored ? " cut-out" : facts.suffix);
  if (mask != nullptr) name += " by " + mask->file->path();
  const auto identity = [&texture, treatment, mask, maxSide = maxSide_] {
    return fmt::format("vtf {} {} {} {}", texture.file->digest().sha256,
                       mask != nullptr ? mask->file->digest().sha256 : "",
                       static_cast<int>(treatment), maxSide);
  };
  const std::size_t image =
      library_.add({std::move(name),
                    [&texture, treatment, mask, maxSide = maxSide_] {
                      return paint(texture, treatment, mask, maxSide);
                    },
                    std::size_t{header.width} * header.height, facts.keepsAlpha, false, identity});
  return {image, header.has(vtf::Flag::ClampS), header.has(vtf::Flag::ClampT),
          header.has(vtf::Flag::PointSample)};
}

float meanGlow(const assets::Texture& texture, const assets::Texture* mask) {
  constexpr std::uint32_t kSide = 64;
  try {
    return meanAlpha(paint(texture, Treatment::Glow, mask, kSide));
  } catch (const Error&) {
    return 0;  // and the warning comes when the image is made
  }
}

}  // namespace bsp_to_glb::scene::source
