#include "bsp_to_glb/importers/source/cubemaps.hpp"

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/importers/source/texture_images.hpp"

namespace bsp_to_glb::importers::source {
namespace {

bool isCubemap(const assets::Texture* texture) {
  return texture != nullptr && texture->header.faces >= 6 &&
         texture->header.width == texture->header.height && texture->header.format.isSupported();
}

HdrImage decodeCubeFace(const assets::Texture& texture, std::uint32_t face, std::uint32_t maxSide) {
  const vtf::Header& header = texture.header;
  const vtf::Selection selection{.mip = mipFor(header, maxSide), .face = face};
  if (header.format.isHdr()) return vtf::decodeHdr(texture.bytes(), header, selection);
  const Image stored = vtf::decode(texture.bytes(), header, selection);
  HdrImage image{.width = stored.width, .height = stored.height};
  for (const Rgba8& pixel : stored.pixels)
    image.pixels.emplace_back(decodedSrgb(pixel.r), decodedSrgb(pixel.g), decodedSrgb(pixel.b), 1);
  return image;
}

}  // namespace

std::optional<std::size_t> CubemapImporter::find(std::string_view reference) {
  if (reference.empty()) return std::nullopt;
  const assets::Texture* texture =
      prefersHdr_ ? resolver_.texture(fmt::format("{}.hdr", reference)) : nullptr;
  if (!isCubemap(texture)) texture = resolver_.texture(reference);
  if (!isCubemap(texture)) return std::nullopt;
  if (const auto found = added_.find(texture); found != added_.end()) return found->second;
  if (added_.size() == limits::kCubemaps) return std::nullopt;
  environment_.cubemaps.push_back({.path = texture->file->path(),
                                   .side = texture->header.width,
                                   .isHdr = texture->header.format.isHdr(),
                                   .decode = [texture](std::uint32_t face, std::uint32_t maxSide) {
                                     return decodeCubeFace(*texture, face, maxSide);
                                   }});
  return added_[texture] = environment_.cubemaps.size() - 1;
}

}  // namespace bsp_to_glb::importers::source
