#include "bsp_to_glb/lighting/raw_atlas.hpp"

#include <algorithm>

namespace bsp_to_glb::lighting {

RawAtlas::RawAtlas(const FaceLights& lights, std::uint32_t maxWidth) : lights_(lights) {
  std::vector<glm::uvec2> sizes;
  sizes.reserve(lights.all().size());
  firstRectangle_.reserve(lights.all().size());
  for (const FaceLight& light : lights.all()) {
    firstRectangle_.push_back(static_cast<std::uint32_t>(sizes.size()));
    sizes.insert(sizes.end(), light.styleCount, light.size);
  }
  layout_ = packAtlas(sizes, maxWidth);
}

bool RawAtlas::hasBumpedFaces() const {
  return std::any_of(lights_.all().begin(), lights_.all().end(),
                     [](const FaceLight& light) { return light.bumped; });
}

Image RawAtlas::paint(std::size_t layer) const {
  Image image(size().x, size().y);
  for (std::size_t i = 0; i < lights_.all().size(); ++i) {
    const FaceLight& light = lights_.all()[i];
    if (layer >= light.layerCount()) continue;
    const std::size_t rowBytes = sizeof(Rgba8) * light.size.x;
    for (std::size_t slot = 0; slot < light.styleCount; ++slot) {
      const ByteSpan samples = lights_.block(light, slot, layer);
      const glm::uvec2 at = corner(i, slot);
      for (std::size_t row = 0; row < light.size.y; ++row) {
        std::memcpy(&image.at(at.x, at.y + row), &samples[row * rowBytes], rowBytes);
      }
    }
  }
  return image;
}

AtlasMapping RawAtlas::mapping(std::size_t faceCount) const {
  AtlasMapping mapping{size()};
  mapping.faces.resize(faceCount);
  for (std::size_t i = 0; i < lights_.all().size(); ++i) {
    mapping.faces[lights_.all()[i].face] = {Vec2(corner(i, 0))};
  }
  return mapping;
}

}  // namespace bsp_to_glb::lighting
