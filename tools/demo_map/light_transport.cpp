#include "light_transport.hpp"

#include "bsp_to_glb/core/transform.hpp"
#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

using Triangles = std::vector<Tracer::Triangle>;

void addPolygon(Triangles& triangles, const test::MapFace& face, std::size_t owner) {
  const auto luxel = [&](const Vec3& point) {
    const auto& axes = face.texinfo.lightmapAxes;
    return Vec2(glm::dot(axes[0], Vec4(point, 1)), glm::dot(axes[1], Vec4(point, 1))) -
           Vec2(face.lightmapMins);
  };
  const std::vector<Vec3>& c = face.corners;
  for (std::size_t k = 2; k < c.size(); ++k) {
    triangles.push_back(
        {{c[0], c[k - 1], c[k]}, {luxel(c[0]), luxel(c[k - 1]), luxel(c[k])}, owner});
  }
}

void addDisplacement(Triangles& triangles, const test::MapFace& face, std::size_t owner) {
  const int cells = 1 << face.displacement->power;
  for (int index = 0; index < cells * cells * 2; ++index) {
    const glm::ivec2 cell(index / 2 % cells, index / 2 / cells);
    const int odd = (cell.x + cell.y) % 2;  // the diagonals alternate
    const std::array<glm::ivec2, 3> steps{
        {{odd, 0}, {1 - odd, 1}, {odd ^ index % 2, 1 - index % 2}}};
    Tracer::Triangle triangle{.owner = owner};
    for (std::size_t k = 0; k < 3; ++k) {
      const Vec2 along = Vec2(cell + steps[k]) / static_cast<float>(cells);
      triangle.corners[k] = face.displacedPoint(along);
      triangle.coordinates[k] = along * Vec2(face.lightmapSize);
    }
    triangles.push_back(triangle);
  }
}

void addProp(Triangles& triangles, const test::MdlBuilder& model, const Transform& placement) {
  for (const test::MdlMesh& mesh : model.meshes) {
    const auto corner = [&](std::size_t k) {
      return placement.point(mesh.vertices[mesh.indices[k]].position);
    };
    for (std::size_t k = 0; k < mesh.indices.size(); k += 3) {
      triangles.push_back({{corner(k), corner(k + 1), corner(k + 2)}, {}, LightTransport::kProp});
    }
  }
}

Triangles shadowCasters(const Level& level) {
  Triangles triangles;
  for (std::size_t index = 0; index < level.firstHiddenFace; ++index) {
    const test::MapFace& face = level.map.faces[index];
    if ((face.texinfo.flags & (test::kSurfSky | test::kSurfWarp)) != 0) continue;
    (face.displacement ? addDisplacement : addPolygon)(triangles, face, index);
  }
  for (const test::MapStaticProp& prop : level.map.staticProps) {
    if ((prop.flags & kCastsNoShadow) != 0) continue;
    addProp(triangles, level.model(prop.model), Transform::fromAngles(prop.origin, prop.angles));
  }
  return triangles;
}

/// One of `count` points that cover the unit disc across `axis` evenly, on a sunflower's spiral.
Vec3 onDisc(const Vec3& axis, int index, int count, float twist) {
  constexpr float kGoldenTurn = 0.381966F;
  const Vec3 u = unitOr(glm::cross(axis, Vec3(0, 0, 1)), Vec3(1, 0, 0));
  const auto k = static_cast<float>(index);
  const Vec2 point =
      onCircle(k * kGoldenTurn + twist) * std::sqrt((k + 0.5F) / static_cast<float>(count));
  return u * point.x + glm::cross(axis, u) * point.y;
}

}  // namespace

LightTransport::LightTransport(const Level& level) : level_(level), tracer_(shadowCasters(level)) {}

float LightTransport::unshadowed(const Vec3& from, const Vec3& toLight, float lightRadius) const {
  constexpr int kRays = 16;
  constexpr int kFirstRays = 3;  // from the rim: if they agree, this is no penumbra
  const float distance = glm::length(toLight);
  int open = 0;
  for (int ray = 0; ray < kRays; ++ray) {
    if (ray == kFirstRays && open % kFirstRays == 0) return open == 0 ? 0 : 1;
    const Vec3 aim = toLight + onDisc(toLight / distance, kRays - 1 - ray, kRays, 0) * lightRadius;
    open += tracer_.firstHit(from, aim / distance, distance) ? 0 : 1;
  }
  return static_cast<float>(open) / kRays;
}

Vec3 LightTransport::direct(const Receiver& receiver, std::int32_t style) const {
  using Type = test::MapLightType;
  constexpr float kSunDistance = 4000;
  constexpr float kFaintest = 0.004F;
  Vec3 sum(0);
  for (const test::MapWorldLight& light : level_.map.worldLights) {
    if (light.style != style || light.type == Type::SkyAmbient) continue;
    const bool isSun = light.type == Type::Sun;
    const Vec3 toLight = isSun ? -light.direction * kSunDistance : light.origin - receiver.position;
    const Vec3 direction = glm::normalize(toLight);
    float share = glm::dot(receiver.normal, direction) / (isSun ? 1 : glm::dot(toLight, toLight));
    if (light.type == Type::Spot) {
      share *= glm::smoothstep(light.outerCosine, light.innerCosine,
                               -glm::dot(direction, light.direction));
    }
    if (glm::length(light.intensity) * share < kFaintest) continue;
    sum += light.intensity * share * unshadowed(receiver.position, toLight, isSun ? 110 : 6);
  }
  return sum;
}

std::optional<Tracer::Hit> LightTransport::look(const Receiver& receiver, int ray,
                                                int count) const {
  // Lifting an even cover of the disc onto the hemisphere weights the rays by their cosine.
  const glm::ivec3 seed = glm::round(receiver.position);
  const Vec3 across = onDisc(receiver.normal, ray, count, random(seed.x, seed.y, seed.z));
  const float rise = std::sqrt(std::max(0.0F, 1 - glm::dot(across, across)));
  return tracer_.firstHit(receiver.position, across + receiver.normal * rise);
}

}  // namespace bsp_to_glb::demo
