#pragma once

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb::output {

/// The reverse of `asBytes`, for bytes that are the memory of an array of `T`.
template <class T>
std::span<const T> valuesIn(ByteSpan bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

/// Chunks and buffer views start at multiples of four bytes.
constexpr std::size_t paddingAfter(std::size_t size) {
  return (4 - size % 4) % 4;
}

/// Throws unless all of these floats are finite, as glTF demands. Readers refuse what is not, but
/// sums and products of huge numbers can still overflow.
void requireFinite(ByteSpan floats);

}  // namespace bsp_to_glb::output
