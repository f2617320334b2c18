#include "bsp_to_glb/image/filters.hpp"

#include "builders/vtf_builder.hpp"
#include "support/catch.hpp"

namespace bsp_to_glb::test {
namespace {

template <class Edit>
Rgba8 edited(const Rgba8& pixel, Edit&& edit) {
  Image image = solidImage(1, 1, pixel);
  edit(image);
  return image.pixels[0];
}

}  // namespace

TEST_CASE("normal maps end up with green pointing up") {
  CHECK(edited({128, 200, 255, 255}, flipGreen) == Rgba8(128, 55, 255, 255));
  CHECK(edited({90, 90, 90, 255}, ssBumpToNormals).b == 255);
  // The second basis vector is (-0.41, 0.71, 0.58), in Source's green-down space.
  CHECK(edited({0, 255, 0, 255}, ssBumpToNormals) == Rgba8(75, 37, 201, 255));
}

TEST_CASE("what adds nothing, or multiplies by one, is clear") {
  const auto additive = [](Image& image) { additiveToBlended(image, false); };
  const auto twice = [](Image& image) { modulateToBlended(image, 2); };

  CHECK(edited({0, 0, 0, 255}, additive).a == 0);
  CHECK(edited({100, 20, 0, 255}, additive) == Rgba8(255, 51, 0, 100));
  CHECK(edited({128, 128, 128, 255}, twice).a == 0);
  CHECK(edited({0, 0, 0, 255}, twice) == Rgba8(0, 0, 0, 255));
}

TEST_CASE("a shrunken fence keeps its wires") {
  Image fence = solidImage(16, 16, Rgba8(0));
  for (std::uint32_t y = 0; y < 16; ++y)
    fence.at(0, y).a = fence.at(1, y).a = fence.at(2, y).a = 150;
  const float coverage = alphaCoverage(fence, 0.5F);

  shrinkToFit(fence, 4);
  CHECK(alphaCoverage(fence, 0.5F) == 0);
  restoreAlphaCoverage(fence, 0.5F, coverage);

  CHECK(alphaCoverage(fence, 0.5F) == 0.25F);
}

}  // namespace bsp_to_glb::test
