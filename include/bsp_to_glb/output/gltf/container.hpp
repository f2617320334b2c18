#pragma once

#include <string_view>
#include <vector>

#include "bsp_to_glb/output/gltf/buffer.hpp"

// The GLB format: a header, a chunk of JSON and a chunk of binary data.
namespace bsp_to_glb::output {

/// A GLB of a document that is JSON already, and of its buffer.
void writeContainer(const std::vector<std::string_view>& jsonPieces, const GltfBuffer& buffer,
                    const OutputSink::Append& append);

struct GlbChunks {
  ByteSpan json;
  ByteSpan binary;  // may be empty
};

/// For a GLB that `writeContainer` wrote.
GlbChunks chunksOf(ByteSpan glb);

}  // namespace bsp_to_glb::output
