#include "builders/map_builder.hpp"

#include <algorithm>

namespace bsp_to_glb::test {
namespace {

Plane planeOf(const std::vector<Vec3>& corners) {
  DVec3 area(0);
  for (std::size_t k = 2; k < corners.size(); ++k) {
    area += glm::cross(DVec3(corners[k] - corners[0]), DVec3(corners[k - 1] - corners[0]));
  }
  const Vec3 normal = unitOr(area, Vec3(0, 0, 1));
  return {normal, glm::dot(normal, corners.at(0))};
}

std::array<Vec4, 2> worldAlignedAxes(const Vec3& normal, float step) {
  const Vec3 weight = glm::abs(normal);
  const float k = 1 / step;
  if (weight.z >= weight.x && weight.z >= weight.y) return {Vec4(k, 0, 0, 0), Vec4(0, -k, 0, 0)};
  return {weight.x >= weight.y ? Vec4(0, k, 0, 0) : Vec4(k, 0, 0, 0), Vec4(0, 0, -k, 0)};
}

MapTexinfo texinfoOf(const MapSurface& surface, const Vec3& normal, std::size_t material) {
  return {surface.textureAxes.value_or(worldAlignedAxes(normal, surface.texelSize)),
          worldAlignedAxes(normal, surface.luxelSize), surface.flags,
          static_cast<std::int32_t>(material)};
}

void fitLightmap(MapFace& face) {
  Box luxels;
  for (const Vec3& corner : face.corners) {
    const auto& axes = face.texinfo.lightmapAxes;
    luxels.add({glm::dot(axes[0], Vec4(corner, 1)), glm::dot(axes[1], Vec4(corner, 1)), 0});
  }
  face.lightmapMins = glm::floor(luxels.min);
  face.lightmapSize = glm::ivec2(glm::ceil(luxels.max)) - face.lightmapMins;
}

}  // namespace

std::vector<Vec3> boxSide(const Box& box, int side) {
  const int axis = side / 2;
  const bool positive = side % 2 == 0;
  const int first = (axis + (positive ? 2 : 1)) % 3;
  const int second = 3 - axis - first;
  std::vector<Vec3> corners(4, box.min);
  for (Vec3& corner : corners) corner[axis] = positive ? box.max[axis] : box.min[axis];
  corners[1][first] = corners[2][first] = box.max[first];
  corners[2][second] = corners[3][second] = box.max[second];
  return corners;
}

std::size_t MapBuilder::addMaterial(MapMaterial material) {
  materials.push_back(std::move(material));
  return materials.size() - 1;
}

std::size_t MapBuilder::materialIndex(const std::string& name) {
  for (std::size_t index = 0; index < materials.size(); ++index) {
    if (materials[index].name == name) return index;
  }
  return addMaterial({.name = name});
}

std::size_t MapBuilder::addPolygon(std::vector<Vec3> corners, const MapSurface& surface) {
  MapFace& face = faces.emplace_back();
  face.corners = std::move(corners);
  face.plane = planeOf(face.corners);
  face.texinfo = texinfoOf(surface, face.plane.normal, materialIndex(surface.material));
  fitLightmap(face);
  return faces.size() - 1;
}

std::size_t MapBuilder::addFloor(float size, const MapSurface& surface, const Vec3& origin) {
  return addPolygon(boxSide({origin, origin + Vec3(size, size, 0)}, 4), surface);
}

std::size_t MapBuilder::addBox(const Box& box, const MapSurface& surface) {
  addBrush({.bounds = box}, surface);
  for (int side = 0; side < 6; ++side) addPolygon(boxSide(box, side), surface);
  return faces.size() - 6;
}

std::size_t MapBuilder::addRoom(const Box& box, const MapSurface& surface) {
  cells.push_back({.bounds = box});
  for (int side = 0; side < 6; ++side) {
    std::vector<Vec3> corners = boxSide(box, side ^ 1);
    std::reverse(corners.begin() + 1, corners.end());
    addPolygon(std::move(corners), surface);
  }
  return faces.size() - 6;
}

std::size_t MapBuilder::addBrush(MapBrush brush, const MapSurface& surface) {
  brush.texinfo = texinfoOf(surface, Vec3(0, 0, 1), materialIndex(surface.material));
  brushes.push_back(std::move(brush));
  return brushes.size() - 1;
}

std::size_t MapBuilder::displace(std::size_t face, MapDisplacement displacement) {
  MapFace& base = faces.at(face);
  const float luxelsPerUnit = glm::length(Vec3(base.texinfo.lightmapAxes[0]));
  const auto luxelsTo = [&](std::size_t k) {
    const std::size_t start = displacement.startCorner;
    const Vec3 edge = base.corners.at((start + k) % base.corners.size()) - base.corners.at(start);
    return std::max(1, static_cast<int>(std::ceil(glm::length(edge) * luxelsPerUnit)));
  };
  base.lightmapSize = {luxelsTo(3), luxelsTo(1)};
  base.displacement = std::move(displacement);
  return face;
}

std::size_t MapBuilder::light(std::size_t face, const Vec3& colour, MapLightmap lightmap) {
  const auto everywhere = [&](const MapLuxel&) { return colour; };
  return light(face, everywhere, std::move(lightmap));
}

std::size_t MapBuilder::light(std::size_t face,
                              const std::function<Vec3(const MapLuxel&)>& colourAt,
                              MapLightmap lightmap) {
  MapFace& lit = faces.at(face);
  const int blocks = (lit.texinfo.flags & kSurfBumpLight) != 0 ? 4 : 1;
  lightmap.samples.reserve(blocks * (lit.lightmapSize.x + 1) * (lit.lightmapSize.y + 1));
  for (int block = 0; block < blocks; ++block) {
    for (int t = 0; t <= lit.lightmapSize.y; ++t) {
      for (int s = 0; s <= lit.lightmapSize.x; ++s) {
        const Vec3 colour = colourAt({s, t, block, lit.luxelPosition(Vec2(s, t))});
        lightmap.samples.push_back(encodeLightSample(colour));
      }
    }
  }
  lit.lightmaps.push_back(std::move(lightmap));
  return face;
}

std::size_t MapBuilder::addEntity(const std::string& classname, const MapEntity& keys) {
  MapEntity entity{{"classname", classname}};
  entity.insert(entity.end(), keys.begin(), keys.end());
  entities.push_back(std::move(entity));
  return entities.size() - 1;
}

std::size_t MapBuilder::beginModel(const std::string& classname, const MapEntity& keys) {
  const std::size_t model = models.size();
  models.push_back({faces.size(), brushes.size()});
  entities[addEntity(classname, keys)].emplace_back("model", '*' + std::to_string(model));
  return model;
}

std::size_t MapBuilder::addOverlay(MapOverlay overlay) {
  materialIndex(overlay.material);
  overlays.push_back(std::move(overlay));
  return overlays.size() - 1;
}

}  // namespace bsp_to_glb::test
