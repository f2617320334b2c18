#include <fmt/core.h>

#include "bsp_to_glb/core/transform.hpp"
#include "builders/map_tree.hpp"
#include "builders/vtf_builder.hpp"
#include "luxel_grid.hpp"
#include "painters.hpp"

namespace bsp_to_glb::demo {
namespace {

/// Direct light at every luxel. The sky's light and bounced light vary slowly, so they are
/// gathered at every second one.
struct FaceLight {
  LuxelGrid direct;
  LuxelGrid indirect;
};

/// The three directions of a bumped lightmap, from those of Valve's bumpvects.h.
Vec3 bumpNormal(const test::MapFace& face, int direction) {
  const std::array<Vec2, 3> lean{
      {{0.816497F, 0}, {-0.408248F, 0.707107F}, {-0.408248F, -0.707107F}}};
  const auto& axes = face.texinfo.textureAxes;
  return glm::normalize(Vec3(axes[0])) * lean[direction].x +
         glm::normalize(Vec3(axes[1])) * lean[direction].y + face.plane.normal * 0.57735F;
}

/// In the usual layout of a cubemap. `at` runs from -1 to 1, rightwards and downwards.
Vec3 cubeDirection(std::size_t face, const Vec2& at) {
  const std::array<Vec3, 6> directions{{{1, -at.y, -at.x},
                                        {-1, -at.y, at.x},
                                        {at.x, 1, at.y},
                                        {at.x, -1, -at.y},
                                        {at.x, -at.y, 1},
                                        {-at.x, -at.y, -1}}};
  return glm::normalize(directions[face]);
}

class Baker {
 public:
  Baker(Level& level, ThreadPool& pool)
      : level_(level), pool_(pool), transport_(level), faces_(level.map.faces.size()) {
    for (const test::MapWorldLight& light : level.map.worldLights) {
      if (light.type == test::MapLightType::SkyAmbient) sky_ = light.intensity;
    }
  }

  void addDirectLight() {
    forLitFaces([&](std::size_t index) {
      FaceLight& light = faces_[index];
      light = {{level_, level_.map.faces[index], 1}, {level_, level_.map.faces[index], 2}};
      light.direct.fill([&](const Receiver& at) { return transport_.direct(at, 0); });
    });
  }

  /// Each call lets light bounce once more.
  void gather(int rays) {
    std::vector<LuxelGrid> next(faces_.size());
    forLitFaces([&](std::size_t index) {
      next[index] = faces_[index].indirect;
      next[index].fill([&](const Receiver& at) { return indirect(at, rays); });
      next[index].blur();
    });
    for (std::size_t index = 0; index < faces_.size(); ++index) {
      faces_[index].indirect = std::move(next[index]);
    }
  }

  void writeLightmaps() {
    forLitFaces([&](std::size_t index) {
      writeStyle(index, 0);
      writeStyle(index, kFlickeringStyle);
      writeStyle(index, kSwitchedStyle);
    });
  }

  /// Samples on a lattice in each leaf. As in compiled maps, they leave direct light out.
  void writeAmbientCubes() {
    constexpr float kSpacing = 160;
    for (const test::MapTree::Leaf& leaf : test::MapTree(level_.map).leaves) {
      if (leaf.cluster < 0) continue;
      const glm::ivec3 count = glm::ceil(leaf.bounds.size() / kSpacing);
      for (int k = 0; k < count.x * count.y * count.z; ++k) {
        const Vec3 step(k % count.x, k / count.x % count.y, k / count.x / count.y);
        const Vec3 position = leaf.bounds.min + leaf.bounds.size() * (step + 0.5F) / Vec3(count);
        if (!isOpen(level_.map, level_.solids, position)) continue;
        level_.map.ambientSamples.push_back({position, ambientCube(position)});
      }
    }
  }

  void writePropLight() {
    for (std::size_t index = 0; index < level_.map.staticProps.size(); ++index) {
      const test::MapStaticProp& prop = level_.map.staticProps[index];
      if ((prop.flags & kNoVertexLight) != 0) continue;
      const Transform placement = Transform::fromAngles(prop.origin, prop.angles);
      const Bytes file = level_.model(prop.model).vhv([&](const test::MdlVertex& vertex) {
        const Receiver at{placement.point(vertex.position + vertex.normal * 1.5F),
                          placement.vector(vertex.normal)};
        return transport_.direct(at, 0) + indirect(at, 64);
      });
      level_.map.pak.add(fmt::format("sp_{}.vhv", index), file, test::ZipMethod::Lzma);
    }
  }

  void writeCubemap() {
    constexpr std::uint32_t kSide = 32;
    std::array<Image, 6> faces;
    for (std::size_t face = 0; face < faces.size(); ++face) {
      faces[face] = paint(kSide, [&](const Vec2& uv) {
        const Vec3 direction = cubeDirection(face, uv * 2.0F - 1.0F);
        const std::optional<Tracer::Hit> hit = transport_.lookAlong(kCubemapOrigin, direction);
        return hit ? Vec4(toSrgbPixel(seen(hit))) / 255.0F : skyColour(direction);
      });
    }
    level_.map.pak.add(fmt::format("materials/{}.vtf", kCubemap), test::buildCubemapVtf(faces),
                       test::ZipMethod::Lzma);
  }

 private:
  void forLitFaces(const std::function<void(std::size_t)>& work) {
    pool_.forEach(faces_.size(), [&](std::size_t index) {
      if ((level_.map.faces[index].texinfo.flags & test::kSurfNoLight) == 0) work(index);
    });
  }

  Vec3 seen(const std::optional<Tracer::Hit>& hit) const {
    if (!hit) return sky_;
    // Props are mostly leaves, and one dim green stands in for what they reflect.
    if (hit->owner == LightTransport::kProp) return {0.09F, 0.11F, 0.06F};
    const FaceLight& light = faces_[hit->owner];
    const std::int32_t material = level_.map.faces[hit->owner].texinfo.material;
    return (light.direct.at(hit->coordinates) + light.indirect.at(hit->coordinates)) *
           level_.map.materials[material].reflectivity;
  }

  Vec3 indirect(const Receiver& receiver, int rays) const {
    Vec3 sum(0);
    for (int ray = 0; ray < rays; ++ray) sum += seen(transport_.look(receiver, ray, rays));
    return sum / static_cast<float>(rays);
  }

  test::MapAmbientCube ambientCube(const Vec3& position) const {
    test::MapAmbientCube cube;
    for (int side = 0; side < 6; ++side) {
      Vec3 normal(0);
      normal[side / 2] = side % 2 == 0 ? 1 : -1;
      cube[side] = indirect({position, normal}, 64);
    }
    return cube;
  }

  /// A lamp with a style does not bounce, and the faces that it misses do not get that style.
  void writeStyle(std::size_t index, std::uint8_t style) {
    const test::MapFace& face = level_.map.faces[index];
    const bool bumped = (face.texinfo.flags & test::kSurfBumpLight) != 0;
    std::vector<LuxelGrid> blocks(bumped ? 4 : 1, faces_[index].direct);
    for (int block = style == 0 ? 1 : 0; block < static_cast<int>(blocks.size()); ++block) {
      blocks[block].fill([&](const Receiver& at) {
        const Vec3 normal = block == 0 ? at.normal : bumpNormal(face, block - 1);
        return transport_.direct({at.position, normal}, style);
      });
    }
    if (style != 0 && blocks[0].isDark()) return;
    const auto lightAt = [&](const test::MapLuxel& luxel) {
      const Vec2 at(luxel.s, luxel.t);
      return blocks[luxel.block].at(at) + (style == 0 ? faces_[index].indirect.at(at) : Vec3(0));
    };
    level_.map.light(index, lightAt, {.style = style});
  }

  Level& level_;
  ThreadPool& pool_;
  LightTransport transport_;
  std::vector<FaceLight> faces_;
  Vec3 sky_{0};
};

}  // namespace

void bakeLight(Level& level, ThreadPool& pool) {
  Baker baker(level, pool);
  baker.addDirectLight();
  // Only the last round is seen directly, so the earlier ones can be rough.
  for (const int rays : {8, 12, 96}) baker.gather(rays);
  baker.writeLightmaps();
  baker.writeAmbientCubes();
  baker.writePropLight();
  baker.writeCubemap();
}

}  // namespace bsp_to_glb::demo
