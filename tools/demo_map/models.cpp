#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "builders/phy_builder.hpp"
#include "level.hpp"
#include "noise.hpp"

namespace bsp_to_glb::demo {
namespace {

using test::MdlBuilder;
using test::MdlMesh;

struct Lathe {
  std::int32_t skinSlot = 0;
  int sides = 16;
  float lumps = 0;      // how far the radius varies, as a share of it
  Vec2 repeats{1};      // of the texture, around and along
  bool planar = false;  // textured from above
};

/// Turns a profile of (radius, height) around Z. Going up, the outside is the front.
MdlMesh turned(const std::vector<Vec2>& profile, const Lathe& lathe) {
  const int rings = static_cast<int>(profile.size());
  const auto point = [&](int side, int ring) {
    const int around = (side + lathe.sides) % lathe.sides;
    const int along = std::clamp(ring, 0, rings - 1);
    const float radius = profile[along].x * (1 + (random(around, along) - 0.5F) * lathe.lumps);
    const float turns = static_cast<float>(around) / static_cast<float>(lathe.sides);
    return Vec3(onCircle(turns) * radius, profile[along].y);
  };
  MdlMesh mesh{.skinSlot = lathe.skinSlot};
  const int stride = lathe.sides + 1;
  for (int index = 0; index < rings * stride; ++index) {
    const int side = index % stride;
    const int ring = index / stride;
    const Vec3 normal = glm::cross(point(side + 1, ring) - point(side - 1, ring),
                                   point(side, ring + 1) - point(side, ring - 1));
    const Vec2 uv = lathe.planar ? Vec2(point(side, ring)) / 64.0F
                                 : Vec2(side, ring) / Vec2(lathe.sides, rings - 1) * lathe.repeats;
    mesh.vertices.push_back({point(side, ring), glm::normalize(normal), uv});
    if (side == lathe.sides || ring == rings - 1) continue;
    for (const int step : {0, stride, stride + 1, 0, stride + 1, 1}) {
      mesh.indices.push_back(static_cast<std::uint16_t>(index + step));
    }
  }
  return mesh;
}

/// The profile of a crown of leaves. With a `taper` of 0 it is a ball, and with 1 a flame.
std::vector<Vec2> crown(float radius, float bottom, float top, float taper, int rings) {
  std::vector<Vec2> profile;
  for (int ring = 0; ring <= rings; ++ring) {
    const Vec2 arc = onCircle(static_cast<float>(ring) / static_cast<float>(rings) / 2);
    const float rise = (1 - arc.x) / 2;
    profile.emplace_back(0.2F + radius * arc.y * (1 - taper * rise), glm::mix(bottom, top, rise));
  }
  return profile;
}

MdlBuilder modelOf(const std::string& name, std::vector<std::string> textures,
                   std::vector<MdlMesh> meshes, std::vector<std::vector<std::int16_t>> skins = {}) {
  return {.path = "models/demo/" + name + ".mdl",
          .materialFolder = "models/demo/",
          .textures = std::move(textures),
          .skins = std::move(skins),
          .meshes = std::move(meshes)};
}

MdlBuilder fountain() {
  const std::vector<Vec2> basin{{70, -6}, {70, 3},  {65, 5},  {65, 14}, {69, 16},
                                {70, 20}, {68, 22}, {60, 22}, {58, 20}, {58, 14}};
  const std::vector<Vec2> stem{{15, 14}, {14, 20}, {8, 24},  {6, 34},  {8, 42}, {20, 46},
                               {29, 53}, {31, 57}, {28, 58}, {26, 55}, {5, 55}, {3, 68},
                               {11, 74}, {14, 79}, {11, 80}, {2, 80},  {4, 86}, {0.2F, 93}};
  const Lathe pool{.skinSlot = 1, .sides = 24, .planar = true};
  return modelOf("fountain", {"marble", "water"},
                 {turned(basin, {.sides = 24, .repeats{6, 1}}), turned(stem, {.repeats{2, 2}}),
                  turned({{59, 17}, {44, 17}, {28, 17}, {12, 17}}, pool),
                  turned({{28, 56.5F}, {4, 56.5F}}, pool)});
}

MdlBuilder pottedShrub() {
  const std::vector<Vec2> pot{{7, 0}, {10, 5}, {13, 13}, {12, 19}, {14, 21}, {14, 23}, {9, 23}};
  const Lathe leaves{.skinSlot = 1, .sides = 12, .lumps = 0.25F, .repeats{2, 1}};
  return modelOf("potted_shrub", {"clay", "leaves", "blossom"},
                 {turned(pot, {.sides = 12}), turned(crown(17, 20, 50, 0, 8), leaves)},
                 {{0, 1}, {0, 2}});
}

/// It hangs from its origin, and its flame is 32 below.
MdlBuilder lantern() {
  return modelOf("lantern", {"iron", "amber_glass", "teal_glass", "rose_glass"},
                 {turned({{8, -26}, {3, -21}, {0.5F, -19}, {0.5F, 0}}, {.sides = 6}),
                  turned({{0.2F, -43}, {2, -40}, {5, -38}}, {.sides = 6}),
                  turned({{4.5F, -38}, {6.5F, -26}}, {.skinSlot = 1, .sides = 6})},
                 {{0, 1}, {0, 2}, {0, 3}});
}

}  // namespace

/// It swings about its origin, once in two seconds.
MdlBuilder bell() {
  constexpr int kFrames = 30;
  const std::vector<Vec2> profile{{0.2F, -40}, {17, -48}, {14, -42}, {11, -32},
                                  {9, -20},    {5, -16},  {1, -15},  {1, 0}};
  MdlBuilder model = modelOf("bell", {"bronze"}, {turned(profile, {.sides = 12})});
  for (int frame = 0; frame <= kFrames; ++frame)
    model.swing.push_back(0.45F * onCircle(static_cast<float>(frame) / kFrames).y);
  return model;
}

void packModels(Level& level) {
  const Lathe needles{.sides = 14, .lumps = 0.3F, .repeats{2, 4}};
  const Lathe leaves{.sides = 14, .lumps = 0.35F, .repeats{3, 1}};

  level.models = {
      fountain(),
      pottedShrub(),
      lantern(),
      modelOf("cypress", {"needles"}, {turned(crown(38, -6, 250, 0.75F, 26), needles)}),
      modelOf("bush", {"leaves", "blossom"}, {turned(crown(28, -8, 32, 0.15F, 9), leaves)},
              {{0}, {1}}),
      bell(),
  };
  for (const MdlBuilder& model : level.models) model.addTo(level.map.pak, test::ZipMethod::Lzma);
  const Bytes basinAndStem =
      test::phySolid({{{-56, -56, 0}, {56, 56, 22}}, {{-20, -20, 22}, {20, 20, 80}}});
  level.map.pak.add(
      "models/demo/fountain.phy",
      test::phyFile({.solids = {basinAndStem}, .keyText = "solid {\n\"index\" \"0\"\n}\n"},
                    level.models.front().checksum));
}

const MdlBuilder& Level::model(std::string_view path) const {
  for (const MdlBuilder& candidate : models) {
    if (candidate.path == path) return candidate;
  }
  fail("the level has no model {}", path);
}

}  // namespace bsp_to_glb::demo
