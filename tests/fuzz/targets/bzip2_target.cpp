#include <cstdlib>

#include "bsp_to_glb/core/bzip2.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// Whatever our own decoder accepts, libbz2 must accept, with the same content.
Blob fuzzBzip2(const Blob& input) {
  const std::size_t limit = std::max(input.size(), 4 * kMiB);
  ThreadPool pool(1);
  const std::optional<Blob> byBlocks = decodeBzip2Blocks(input.bytes(), limit, pool);
  try {
    const Blob inOrder = decodeBzip2InOrder(input.bytes(), limit);
    if (byBlocks && byBlocks->text() != inOrder.text()) std::abort();
  } catch (const Error&) {
    if (byBlocks) std::abort();
    throw;
  }
  return {};
}

const Registration bzip2Target("bzip2", fuzzBzip2);

}  // namespace
}  // namespace bsp_to_glb::fuzz
