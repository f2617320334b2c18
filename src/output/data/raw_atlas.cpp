#include "bsp_to_glb/output/data/raw_atlas.hpp"

#include <algorithm>

namespace bsp_to_glb::output {

using importers::source::FaceLight;
using importers::source::FaceLights;

RawAtlas::RawAtlas(const FaceLights& lights, std::uint32_t maxWidth) : lights_(lights) {
  std::vector<glm::uvec2> sizes;
  std::vector<Rectangle> rectangles;
  rectangles.reserve(lights.all().size());
  sizes.reserve(lights.all().size());
  firstRectangle_.reserve(lights.all().size());
  for (const FaceLight& light : lights.all()) {
    firstRectangle_.push_back(static_cast<std::uint32_t>(sizes.size()));
    for (std::uint32_t slot = 0; slot < light.styleCount; ++slot) {
      sizes.push_back(light.size);
      rectangles.push_back({static_cast<std::uint32_t>(firstRectangle_.size() - 1), slot});
    }
  }
  layout_ = lighting::packAtlas(sizes, maxWidth);

  byRow_.reserve(rectangles.size());
  std::uint32_t shelfEnd = 0;
  for (const std::uint32_t index : layout_.order) {
    shelfEnd = std::max(shelfEnd, layout_.corners[index].y + sizes[index].y);
    byRow_.push_back({rectangles[index].light, rectangles[index].slot, shelfEnd});
  }
}

bool RawAtlas::hasBumpedFaces() const {
  return std::any_of(lights_.all().begin(), lights_.all().end(),
                     [](const FaceLight& light) { return light.bumped; });
}

void RawAtlas::paint(std::size_t layer, std::uint32_t firstRow, Image& rows) const {
  const auto shelfEnds = [&](const Rectangle& each) { return each.shelfEnd <= firstRow; };
  for (auto each = std::partition_point(byRow_.begin(), byRow_.end(), shelfEnds);
       each != byRow_.end(); ++each) {
    const FaceLight& light = lights_.all()[each->light];
    const glm::uvec2 at = corner(each->light, each->slot);
    if (at.y >= firstRow + rows.height) break;
    if (layer >= light.layerCount()) continue;
    const ByteSpan samples = lights_.block(light, each->slot, layer);
    const std::size_t rowBytes = sizeof(Rgba8) * light.size.x;
    const std::uint32_t end = std::min(at.y + light.size.y, firstRow + rows.height);
    for (std::uint32_t y = std::max(at.y, firstRow); y < end; ++y) {
      std::memcpy(&rows.at(at.x, y - firstRow), &samples[(y - at.y) * rowBytes], rowBytes);
    }
  }
}

AtlasMapping RawAtlas::mapping(std::size_t faceCount) const {
  AtlasMapping mapping{size()};
  mapping.faces.resize(faceCount);
  for (std::size_t i = 0; i < lights_.all().size(); ++i) {
    mapping.faces[lights_.all()[i].face] = {Vec2(corner(i, 0))};
  }
  return mapping;
}

}  // namespace bsp_to_glb::output
