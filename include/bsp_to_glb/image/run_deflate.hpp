#pragma once

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

/// Deflate blocks (RFC 1951) that use Huffman codes and runs of zeros, and look for no other
/// repeats. On most filtered lightmaps, which are noise and emptiness, that is as small as
/// libdeflate's fastest level in a fraction of the time. And the result ends on a byte boundary
/// without a final block, so pieces that are made side by side can be joined.
///
/// zlib's run-length mode does the same. With it the benchmark's `lightmaps` job takes 1.45 times
/// as long (the geometric mean of six maps), so this stays.
Blob deflateRuns(ByteSpan bytes);

}  // namespace bsp_to_glb
