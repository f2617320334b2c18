#include <array>

#include "fuzz/conversion.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

constexpr std::array<std::string_view, 6> kProductFlags{
    "--out /out/map.png --size 32x32",
    "--out /out/map.jpg --size 32x32 --view best",
    "--out /out/map.schem",
    "--out /out/map.schem --block-size 16",
    "--out /out/map.html",
    "--relight --light-quality draft"};

/// What is made from a map's scene: a picture, a schematic, a page, or light that is baked anew.
/// The input's size chooses which.
Blob fuzzProducts(const Blob& input) {
  return convertMapInGame(input, kProductFlags[input.size() % kProductFlags.size()]);
}

const Registration productsTarget("products", fuzzProducts);

}  // namespace
}  // namespace bsp_to_glb::fuzz
