#include "bsp_to_glb/formats/phy/lump_blocks.hpp"

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::phy {
namespace {

constexpr std::size_t kHeaderSize = 16;
constexpr std::int32_t kTerminatorIndex = -1;

LumpBlock readBlock(const ByteView& lump, std::size_t at) {
  const ByteView header = lump.slice(at, kHeaderSize);
  LumpBlock block{header.i32(0), header.i32(4), header.i32(8), header.i32(12)};
  block.raw = header.bytes();
  if (block.modelIndex == kTerminatorIndex) return block;
  if (block.modelIndex < 0 || block.dataSize < 0 || block.keyDataSize < 0 || block.solidCount < 0) {
    fail("physics lump: the block at {} has a negative index, size or count", at);
  }
  const std::size_t dataSize = block.dataSize;
  block.raw = lump.slice(at, kHeaderSize + dataSize + block.keyDataSize).bytes();
  block.collisionData = block.raw.subspan(kHeaderSize, dataSize);
  block.keyData = block.raw.subspan(kHeaderSize + dataSize);
  return block;
}

}  // namespace

LumpBlocks splitLump(ByteSpan lump) {
  const ByteView view("physics lump", lump);
  LumpBlocks result;
  for (std::size_t at = 0; at < view.size();) {
    const LumpBlock block = readBlock(view, at);
    at += block.raw.size();
    if (block.modelIndex == kTerminatorIndex) {
      result.terminator = block;
      result.trailingData = lump.subspan(at);
      break;
    }
    result.blocks.push_back(block);
  }
  return result;
}

}  // namespace bsp_to_glb::phy
