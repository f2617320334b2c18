#pragma once

#include <optional>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"

namespace bsp_to_glb {

/// A whole .bz2 file, of one stream or several. Throws if it holds more than `limit` bytes. With a
/// pool, blocks are decoded side by side; the result, or the error, is the same.
Blob decodeBzip2(ByteSpan file, std::size_t limit, ThreadPool* pool = nullptr);

/// What `decodeBzip2` tries first. It gives nothing if the file is damaged, unusual or over the
/// limit, or if the marker that starts a block also occurs by chance inside one.
std::optional<Blob> decodeBzip2Blocks(ByteSpan file, std::size_t limit, ThreadPool& pool);
/// What it falls back on: libbz2.
Blob decodeBzip2InOrder(ByteSpan file, std::size_t limit);

}  // namespace bsp_to_glb
