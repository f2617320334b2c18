#pragma once

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

// Each decoder that takes a `size` gives exactly that many bytes or throws. Check a size that a
// file claims against a limit first.

/// A raw LZMA stream and its five property bytes, as in lumps and ZIP method 14.
Blob decodeLzma(ByteSpan properties, ByteSpan stream, std::size_t size);
/// The same for a stream with an end marker. Throws if it holds more than `limit` bytes.
Blob decodeLzmaToItsEnd(ByteSpan properties, ByteSpan stream, std::size_t limit);
/// Raw deflate, as in ZIP method 8.
Blob decodeDeflate(ByteSpan stream, std::size_t size);
Blob decodeZlib(ByteSpan stream, std::size_t size);
Blob decodeZstd(ByteSpan stream, std::size_t size);

/// Whether `stream` unpacks to more than `size` bytes. It stops there, so a bomb costs no more.
bool zlibHoldsMoreThan(ByteSpan stream, std::size_t size);

/// `level` runs from 1 (fastest) to 12.
Blob encodeZlib(ByteSpan bytes, int level);

}  // namespace bsp_to_glb
