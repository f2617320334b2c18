#pragma once

#include "bsp_to_glb/formats/editor/map_collector.hpp"
#include "bsp_to_glb/formats/map/tokens.hpp"

namespace bsp_to_glb::map {

/// `( a b ... )`.
template <std::size_t N>
std::array<double, N> readTuple(Tokens& tokens) {
  std::array<double, N> numbers{};
  tokens.expect('(');
  for (double& number : numbers) number = tokens.number();
  tokens.expect(')');
  return numbers;
}

/// One side of a brush, in whichever dialect it is written.
editor::Side readSide(Tokens& tokens, editor::MapCollector& collector, bool inBrushDef);

}  // namespace bsp_to_glb::map
