#include "bsp_to_glb/importers/source/texture_images.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using assets::Texture;

Rgba8 displayed(const Vec3& light) {
  return toSrgbPixel(lighting::expose(light, 1));
}

Image decode(const Texture& texture, std::uint32_t maxSide, std::uint32_t frame = 0) {
  const vtf::Selection selection{.mip = mipFor(texture.header, maxSide), .frame = frame};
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

glm::uvec2 sizeOf(const Texture& texture) {
  return {texture.header.width, texture.header.height};
}

/// A detail texture that is finer than its base makes the result larger, within reason.
glm::uvec2 editedSize(const TextureEdit& edit) {
  constexpr std::uint32_t kLargestEnlarged = 1024;
  glm::uvec2 size = sizeOf(*edit.texture);
  if (edit.detail == nullptr) return size;
  const Vec2 wanted = Vec2(sizeOf(*edit.detail)) * glm::abs(edit.layering.repeats);
  for (int axis = 0; axis < 2; ++axis) {
    while (static_cast<float>(size[axis]) < wanted[axis] && 2 * size[axis] <= kLargestEnlarged)
      size[axis] *= 2;
  }
  return size;
}

void addDetail(Image& image, const TextureEdit& edit, std::uint32_t maxSide) {
  glm::uvec2 size = editedSize(edit);
  while (std::max(size.x, size.y) > std::max(maxSide, 1U)) size = glm::max(size / 2U, 1U);
  if (size.x > image.width || size.y > image.height)
    image = enlarged(image, glm::max(size, {image.width, image.height}));
  // A detail with more texels than it covers would alias.
  const Vec2 covered =
      Vec2(image.width, image.height) / glm::max(glm::abs(edit.layering.repeats), 1.0F);
  const auto detailSide = static_cast<std::uint32_t>(std::max(covered.x, covered.y));
  Image detail = decode(*edit.detail, detailSide);
  shrinkToFit(detail, detailSide);
  layerOnto(image, detail, edit.layering);
}

void addTint(Image& image, const TextureEdit& edit, const TextureEdit::MaskedTint& tint,
             std::uint32_t maxSide) {
  Image mask = tint.mask != nullptr ? decode(*tint.mask, maxSide)
                                    : decode(*edit.texture, maxSide, edit.frame);
  if (tint.mask != nullptr) {
    for (Rgba8& pixel : mask.pixels) pixel.a = pixel.g;
  }
  tintThroughAlpha(image, mask, tint.colour, tint.replacing);
}

Image decodeEdited(const TextureEdit& edit, std::uint32_t maxSide) {
  const Treatment treatment = edit.treatment;
  Image image = decode(*edit.texture, maxSide, edit.frame);
  if (edit.detail != nullptr) addDetail(image, edit, maxSide);
  if (edit.tint) addTint(image, edit, *edit.tint, maxSide);
  if (edit.mask != nullptr) {
    takeAlpha(image, decode(*edit.mask, maxSide),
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

/// Equal for equal pixels, if `nameOf` is equal for equal files.
template <class NameOf>
std::string describeEdit(const TextureEdit& edit, NameOf&& nameOf) {
  std::string text = nameOf(*edit.texture) + std::string(factsOf(edit.treatment).suffix);
  if (edit.mask != nullptr) text += " by " + nameOf(*edit.mask);
  if (edit.frame != 0) text += fmt::format(" frame {}", edit.frame);
  if (edit.detail != nullptr) {
    const auto& [mode, repeats, strength, tint] = edit.layering;
    text += fmt::format(" with {} (mode {}, {} by {} times, strength {}, tint {} {} {})",
                        nameOf(*edit.detail), static_cast<int>(mode), repeats.x, repeats.y,
                        strength, tint.r, tint.g, tint.b);
  }
  if (edit.tint) {
    const auto& [colour, replacing, mask] = *edit.tint;
    text += fmt::format(" tinted {} {} {} by {}", colour.r, colour.g, colour.b, replacing);
    if (mask != nullptr) text += " through " + nameOf(*mask);
  }
  return text;
}

}  // namespace

std::uint32_t mipFor(const vtf::Header& header, std::uint32_t maxSide) {
  std::uint32_t mip = 0;
  while (mip + 1 < header.mipCount && std::max(header.widthAt(mip), header.heightAt(mip)) > maxSide)
    ++mip;
  return mip;
}

ImageRecipe textureRecipe(const TextureEdit& edit) {
  const auto identity = [edit] {
    return "vtf " +
           describeEdit(edit, [](const Texture& each) { return each.file->digest().sha256; });
  };
  return {.name = describeEdit(edit, [](const Texture& each) { return each.file->path(); }),
          .decode = [edit](std::uint32_t maxSide) { return decodeEdited(edit, maxSide); },
          .size = editedSize(edit),
          .keepsAlpha = edit.keepsAlpha || factsOf(edit.treatment).keepsAlpha,
          .cutOut = edit.treatment == Treatment::CutOut,
          .cutoff = edit.cutoff,
          .identity = identity};
}

level::Texture useTexture(ImageLibrary& library, const TextureEdit& edit) {
  const vtf::Header& header = edit.texture->header;
  return {.image = library.add(textureRecipe(edit)),
          .clampU = header.has(vtf::Flag::ClampS),
          .clampV = header.has(vtf::Flag::ClampT),
          .pointSampled = header.has(vtf::Flag::PointSample)};
}

Rgba8 meanPixel(const assets::Texture& texture) {
  // The smallest mips of a compressed texture are too coarse in colour.
  constexpr std::uint32_t kSide = 16;
  try {
    Image image = decode(texture, kSide);
    shrinkToFit(image, 1);
    return image.pixels.front();
  } catch (const Error&) {
    return {128, 128, 128, 255};
  }
}

float meanGlow(const assets::Texture& texture, const assets::Texture* mask) {
  constexpr std::uint32_t kSide = 64;
  try {
    return meanAlpha(
        decodeEdited({.texture = &texture, .treatment = Treatment::Glow, .mask = mask}, kSide));
  } catch (const Error&) {
    return 0;  // and the warning comes when the image is made
  }
}

}  // namespace bsp_to_glb::importers::source
