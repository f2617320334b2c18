// A long pool in the garden, and the evening haze over it.
#include <fmt/core.h>

#include "builders/vtf_builder.hpp"
#include "level.hpp"
#include "masonry.hpp"
#include "noise.hpp"
#include "painters.hpp"

namespace bsp_to_glb::demo {
namespace {

Vec4 rippleNormals(const Vec2& uv) {
  const auto slope = [&](const Vec2& step) {
    return fractal(uv - step, 5, 71) - fractal(uv + step, 5, 71);
  };
  const Vec3 normal = glm::normalize(Vec3(slope({0.01F, 0}), slope({0, 0.01F}), 0.5F));
  return {normal * 0.5F + 0.5F, 1};
}

}  // namespace

void addBasin(std::vector<Solid>& solids) {
  constexpr float kRim = 10;
  const Vec3 low(Vec2(kPool.min) - kRim, -6);
  const Vec3 high(Vec2(kPool.max) + kRim, kPool.max.z + 4);
  solids.push_back(Solid::box({Vec2(kPool.min), low.z}, {Vec2(kPool.max), kPool.min.z}, kTiles));
  solids.push_back(Solid::box(low, {high.x, kPool.min.y, high.z}, kTrim));
  solids.push_back(Solid::box({low.x, kPool.max.y, low.z}, high, kTrim));
  solids.push_back(
      Solid::box({low.x, kPool.min.y, low.z}, {kPool.min.x, kPool.max.y, high.z}, kTrim));
  solids.push_back(
      Solid::box({kPool.max.x, kPool.min.y, low.z}, {high.x, kPool.max.y, high.z}, kTrim));
}

void addWaterAndHaze(Level& level) {
  const Image ripples = paint(128, rippleNormals);
  level.map.pak.add(
      "materials/demo/ripples.vtf",
      test::buildVtf(ripples, {.pixels = test::VtfPixels::Bgr888, .flags = test::kVtfNormalMap}),
      test::ZipMethod::Lzma);
  level.map.pak.add("materials/demo/pool.vmt", fmt::format(R"("Water"
{{
	"%compilewater" "1"
	"$normalmap" "demo/ripples"
	"$envmap" "{}"
	"$reflecttexture" "_rt_WaterReflection"
	"$refracttexture" "_rt_WaterRefraction"
	"$reflectamount" "0.3"
	"$refractamount" "0.3"
	"$fogcolor" "{{24 96 104}}"
	"$fogend" "90"
	"Proxies"
	{{
		"TextureScroll"
		{{
			"texturescrollvar" "$bumptransform"
			"texturescrollrate" "0.1"
			"texturescrollangle" "0"
		}}
	}}
}}
)",
                                                           kCubemap));
  level.map.addMaterial({"demo/pool", 128, 128, {0.01F, 0.1F, 0.12F}});
  const auto [low, high] = kPool;
  level.map.addPolygon(
      {{low.x, low.y, high.z}, {low.x, high.y, high.z}, high, {high.x, low.y, high.z}},
      {"demo/pool", test::kSurfWarp | test::kSurfNoLight, 1});
  level.map.addEntity("env_fog_controller", {{"origin", "0 0 300"},
                                             {"fogenable", "1"},
                                             {"fogcolor", "240 214 184"},
                                             {"fogstart", "100"},
                                             {"fogend", "3200"},
                                             {"fogmaxdensity", "0.6"}});
}

}  // namespace bsp_to_glb::demo
