#include "bsp_to_glb/scene/source/sky.hpp"

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/geometry/polygon.hpp"

namespace bsp_to_glb::scene::source {
namespace {

struct Side {
  std::string_view suffix;
  Vec3 direction;
  Vec3 right;  // of the image
  Vec3 top;
};

constexpr std::array<Side, 6> kSides{{
    {"rt", {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
    {"lf", {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {"bk", {0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {"ft", {0, -1, 0}, {-1, 0, 0}, {0, 0, 1}},
    {"up", {0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
    {"dn", {0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
}};

geometry::Mesh meshOf(const Side& side) {
  geometry::Polygon quad;
  for (const Vec2 uv : {Vec2(0, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, 0)}) {
    quad.push_back({side.direction + side.right * (2 * uv.x - 1) + side.top * (1 - 2 * uv.y),
                    -side.direction, uv});
  }
  geometry::Mesh mesh;
  append(mesh, quad);
  return mesh;
}

}  // namespace

void addSky(Level& level, const EntityList& entities, Looks& looks) {
  const Entity* world = entities.find("worldspawn");
  const std::string_view name = world != nullptr ? trim(world->text("skyname")) : "";
  if (name.empty()) return;
  std::optional<std::size_t> part;
  for (const Side& side : kSides) {
    const auto look = looks.find({fmt::format("skybox/{}{}", name, side.suffix), Usage::Sky});
    if (!look) continue;
    if (!part) part = level.add(Part{std::string(name), Role::Sky});
    level.surfaces.push_back({meshOf(side), *look, *part});
  }
}

}  // namespace bsp_to_glb::scene::source
