#include "bsp_to_glb/output/gltf/container.hpp"

#include <algorithm>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr std::size_t kFileHeaderSize = 12;
/// Its length, and then its type.
constexpr std::size_t kChunkHeaderSize = 8;

}  // namespace

void writeContainer(const std::vector<std::string_view>& jsonPieces, const GltfBuffer& buffer,
                    const OutputSink::Append& append) {
  std::size_t jsonSize = 0;
  for (const std::string_view piece : jsonPieces) jsonSize += piece.size();
  const std::string padding(paddingAfter(jsonSize), ' ');
  jsonSize += padding.size();
  const std::size_t total = kFileHeaderSize + kChunkHeaderSize + jsonSize +
                            (buffer.size() == 0 ? 0 : kChunkHeaderSize + buffer.size());
  if (total > UINT32_MAX) fail("the GLB would have {} bytes, and the format holds 4 GiB", total);

  const auto u32 = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  append(ByteWriter().text("glTF").put(u32(2), u32(total), u32(jsonSize)).text("JSON").bytes());
  for (const std::string_view piece : jsonPieces) append(asBytes(piece));
  append(asBytes(padding));
  if (buffer.size() == 0) return;
  append(ByteWriter().put(u32(buffer.size())).text("BIN").zeros(1).bytes());
  buffer.writeBytes(append);
}

GlbChunks chunksOf(ByteSpan glb) {
  constexpr std::size_t kJsonAt = kFileHeaderSize + kChunkHeaderSize;
  const ByteView view("GLB", glb);
  const ByteSpan json = view.slice(kJsonAt, view.u32(kFileHeaderSize)).bytes();
  return {.json = json,
          .binary = glb.subspan(std::min(glb.size(), kJsonAt + json.size() + kChunkHeaderSize))};
}

}  // namespace bsp_to_glb::output
