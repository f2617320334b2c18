#include "bsp_to_glb/importers/source_bsp/detail_sprites.hpp"

#include "bsp_to_glb/geometry/polygon.hpp"

namespace bsp_to_glb::importers::source {

void addDetailSprite(level::Surface& surface, const bsp::DetailProp& prop,
                     const bsp::DetailSprite& sprite, float aspect, bool turns) {
  using Shape = bsp::DetailProp::Shape;
  const int quads = prop.shape == Shape::Triangle                    ? 3
                    : prop.shape == Shape::Cross || prop.facesCamera ? 2
                                                                     : 1;
  const Vec3 angles = prop.facesCamera ? Vec3(0, prop.angles.y, 0) : prop.angles;
  const Transform pose = Transform::fromAngles(prop.origin, angles, Vec3(prop.scale));
  // Texture coordinates are stored as if the sheet were square.
  const Vec2 stretch(1, std::max(aspect, 1.0F));
  for (int quad = 0; quad < quads; ++quad) {
    const float yaw = 180.0F * static_cast<float>(quad) / static_cast<float>(quads);
    const Transform turned = pose * Transform::fromAngles(Vec3(0), {0, yaw, 0});
    geometry::Polygon corners;
    std::vector<Vec4> waysToAxis;
    for (const Vec2 at : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)}) {
      const Vec2 offset = glm::mix(sprite.upperLeft, sprite.lowerRight, at);
      const Vec3 position = turned.point({0, -offset.x, offset.y});
      if (!isFinite(position)) return;
      // A renderer that turns the first quad shrinks the second to a line.
      const float across = quad == 0 ? offset.x * prop.scale : 0;
      waysToAxis.emplace_back(Vec2(prop.origin - position), 0, across);
      // Facing up, grass takes light as the ground under it does.
      corners.push_back(
          {position, {0, 0, 1}, glm::mix(sprite.uvUpperLeft, sprite.uvLowerRight, at) * stretch});
    }
    append(surface.mesh, corners);
    if (turns)
      surface.shaderInputs.insert(surface.shaderInputs.end(), waysToAxis.begin(), waysToAxis.end());
    surface.vertexLight.resize(surface.mesh.vertices.size(), prop.light);
  }
}

}  // namespace bsp_to_glb::importers::source
