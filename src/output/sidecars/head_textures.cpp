#include "bsp_to_glb/output/sidecars/head_textures.hpp"

#include <algorithm>
#include <array>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::output {

void checkHeadResources(const std::vector<vtf::Resource>& resources) {
  if (resources.size() > limits::kPackagedVtfResources) {
    fail("{} resources exceed the limit of {}", resources.size(), limits::kPackagedVtfResources);
  }
  const auto byTag = [](const vtf::Resource& a, const vtf::Resource& b) { return a.tag < b.tag; };
  if (!std::is_sorted(resources.begin(), resources.end(), byTag))
    fail("its resources are not sorted by tag");
}

std::vector<vtf::Selection> everyImageOf(const vtf::Header& header) {
  const auto require = [](std::size_t count, std::size_t limit, std::string_view noun) {
    if (count > limit)
      fail(ErrorKind::Unsupported, "{} {} exceed the limit of {}", count, noun, limit);
  };
  const std::size_t layers = std::size_t{header.frames} * header.faces;
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (std::uint32_t mip = 0; mip < header.mipCount; ++mip) {
    const std::size_t inMip = layers * header.depthAt(mip);
    count += inMip;
    bytes += inMip * header.widthAt(mip) * header.heightAt(mip) * sizeof(Rgba8);
  }
  require(header.frames, limits::kPackagedVtfFrames, "frames");
  require(count, limits::kPackagedVtfImages, "images");
  require(bytes, limits::kTextureBytes, "decoded bytes");

  std::vector<vtf::Selection> images;
  for (std::uint32_t layer = 0; layer < layers; ++layer) {
    for (std::uint32_t mip = 0; mip < header.mipCount; ++mip) {
      for (std::uint32_t slice = 0; slice < header.depthAt(mip); ++slice) {
        images.push_back({.mip = mip,
                          .frame = layer / header.faces,
                          .face = layer % header.faces,
                          .slice = slice});
      }
    }
  }
  return images;
}

void applyHeadChannels(Image& image, const vtf::Format& format) {
  const std::string name = format.name();
  if (name == "A8") {
    for (Rgba8& pixel : image.pixels) pixel = Rgba8(pixel[3]);
  } else if (isOneOf(name, {"UV88", "ATI1N", "ATI2N"})) {
    for (Rgba8& pixel : image.pixels) pixel[3] = 0;
  }
}

std::string headFormatName(const vtf::Format& format) {
  constexpr std::int32_t kFirstCode = 30;
  constexpr std::array kDepthFormats{"NV_DST16",  "NV_DST24",  "NV_INTZ", "NV_RAWZ",
                                     "ATI_DST16", "ATI_DST24", "NV_NULL"};
  // Later games gave two of these codes to formats that we decode.
  const bool isDepth = !format.isSupported() && format.code >= kFirstCode &&
                       format.code < kFirstCode + std::ssize(kDepthFormats);
  return isDepth ? kDepthFormats[format.code - kFirstCode] : format.name();
}

}  // namespace bsp_to_glb::output
