#include <fmt/core.h>

#include "builders/vtf_builder.hpp"
#include "level.hpp"
#include "noise.hpp"
#include "painters.hpp"

namespace bsp_to_glb::demo {
namespace {

using glm::mix;
using glm::smoothstep;

struct SkySide {
  const char* suffix;
  Vec3 forward;
  Vec3 right;
};

}  // namespace

Vec4 skyColour(const Vec3& direction) {
  const float height = std::max(direction.z, 0.0F);
  const float glow = smoothstep(-0.3F, 1.0F, glm::dot(direction, kTowardSun));
  const Vec4 horizon = mix(hex(0xE8D0C0), hex(0xFFDCA0), glow);
  Vec4 colour =
      mix(horizon, mix(hex(0x78AADC), hex(0xA0C4E0), glow), smoothstep(0.0F, 0.36F, height));
  colour = mix(colour, hex(0x3868B8), smoothstep(0.15F, 0.95F, height));

  const Vec2 overhead = Vec2(direction) / (height + 0.25F) * Vec2(0.08F, 0.14F);
  const float cloud = smoothstep(0.52F, 0.78F, fractal(overhead, 12, 104));
  colour = mix(colour, mix(hex(0xF8DCD0), hex(0xFFF0D8), glow),
               cloud * smoothstep(0.05F, 0.25F, height));
  colour = mix(colour, hex(0xFFF8E0), smoothstep(0.96F, 0.999F, glm::dot(direction, kTowardSun)));

  // Ranges of hills, the furthest and haziest first.
  const Vec2 bearing(std::atan2(direction.y, direction.x) / kTurn, 0);
  for (int range = 0; range < 3; ++range) {
    const float nearness = static_cast<float>(range) / 2;
    const float crest = fractal(bearing, 10, 110 + range * 4) * 0.13F - nearness * 0.06F;
    const Vec4 hill = mix(mix(horizon, hex(0x8890B8), 0.55F), hex(0x647C84), nearness);
    colour = mix(hill, colour, smoothstep(crest - 0.005F, crest + 0.005F, direction.z));
  }
  return colour;
}

void packSky(Level& level) {
  const std::array<SkySide, 6> sides{{{"rt", {1, 0, 0}, {0, -1, 0}},
                                      {"lf", {-1, 0, 0}, {0, 1, 0}},
                                      {"bk", {0, 1, 0}, {1, 0, 0}},
                                      {"ft", {0, -1, 0}, {-1, 0, 0}},
                                      {"up", {0, 0, 1}, {0, -1, 0}},
                                      {"dn", {0, 0, -1}, {0, -1, 0}}}};
  level.map.entities[0].emplace_back("skyname", "demo_evening");
  for (const SkySide& side : sides) {
    const Vec3 down = glm::cross(side.forward, side.right);
    const Image image = paint(side.forward.z == 0 ? 256 : 128, [&](const Vec2& uv) {
      const Vec2 place = uv * 2.0F - 1.0F;
      return skyColour(glm::normalize(side.forward + side.right * place.x + down * place.y));
    });
    // Block compression would show as bands in the gradient.
    const test::VtfOptions options{test::VtfPixels::Bgr888, false, test::kVtfClamp};
    const std::string name = fmt::format("skybox/demo_evening{}", side.suffix);
    level.map.pak.add("materials/" + name + ".vtf", buildVtf(image, options),
                      test::ZipMethod::Lzma);
    level.map.pak.add("materials/" + name + ".vmt",
                      fmt::format("\"UnlitGeneric\"\n{{\n\t\"$basetexture\" \"{}\"\n}}\n", name));
  }
}

}  // namespace bsp_to_glb::demo
