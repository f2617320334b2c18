#include "bsp_to_glb/importers/quake/quake_image.hpp"

#include "bsp_to_glb/image/image_file.hpp"

namespace bsp_to_glb::importers {
namespace {

/// Gives each hole the colour of the pixels around it. Its own is pink or blue, and filtering
/// would show that at the edges.
void fillHoles(Image& image) {
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      if (image.at(x, y).a != 0) continue;
      glm::uvec4 sum(0);
      for (std::uint32_t k = 0; k < 9; ++k) {
        const Rgba8& near = image.at((x + image.width + k % 3 - 1) % image.width,
                                     (y + image.height + k / 3 - 1) % image.height);
        if (near.a != 0) sum += glm::uvec4(near.r, near.g, near.b, 1);
      }
      image.at(x, y) = Rgba8(glm::uvec3(sum) / std::max(sum.a, 1U), 0);
    }
  }
}

}  // namespace

bool QuakeImage::hasQuakePalette() const {
  return texture.kind == assets::QuakeTexture::Kind::Miptex && texture.indexed.palette.empty();
}

ImageRecipe QuakeImage::recipe() const {
  return {.name = name,
          .decode = [image = *this](std::uint32_t /*maxSide*/) { return image.decode(); },
          .size = texture.size};
}

Image QuakeImage::decode(bool holes) const {
  if (texture.kind == assets::QuakeTexture::Kind::ImageFile)
    return decodeImageFile(texture.file.bytes());
  quake::Palette colours = palette;
  if (holes) colours[quake::kClearIndex].a = 0;
  Image image = quake::paint(texture.indexed, colours);
  if (holes) fillHoles(image);
  return image;
}

void QuakeImage::takeIndexAsAlpha() {
  const Rgba8 last = palette.back();
  for (std::size_t index = 0; index < palette.size(); ++index)
    palette[index] = {last.r, last.g, last.b, index};
}

}  // namespace bsp_to_glb::importers
