// A page is the player's script, and then the GLB in parts. Each part is deflated by itself and
// written in Base64, so that the player can unpack them while the rest of the file arrives.
#include "bsp_to_glb/core/compression.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/output/gltf/glb.hpp"
#include "bsp_to_glb/output/page/html.hpp"
#include "bsp_to_glb/output/page/player_script.hpp"

namespace bsp_to_glb::output {
namespace {

/// It lets nothing in the page, nor a file that is dropped on it, reach any host.
constexpr std::string_view kPagePolicy =
    "script-src 'unsafe-inline' 'wasm-unsafe-eval'; img-src blob: data:; connect-src blob: data:";

/// Gathers bytes into parts, and packs several parts side by side.
class PartWriter {
 public:
  PartWriter(ThreadPool& pool, const OutputSink::Append& append) : pool_(pool), append_(append) {}

  void add(ByteSpan bytes) {
    while (!bytes.empty()) {
      const ByteSpan taken =
          bytes.first(std::min(bytes.size(), kPartsAtOnce * kPartSize - waiting_.size()));
      waiting_.insert(waiting_.end(), taken.begin(), taken.end());
      bytes = bytes.subspan(taken.size());
      if (waiting_.size() == kPartsAtOnce * kPartSize) flush();
    }
  }

  void flush() {
    std::vector<std::string> parts((waiting_.size() + kPartSize - 1) / kPartSize);
    pool_.forEach(parts.size(), [&](std::size_t i) {
      const ByteSpan rest = ByteSpan(waiting_).subspan(i * kPartSize);
      const Blob packed = encodeZlib(rest.first(std::min(rest.size(), kPartSize)), 1);
      parts[i] = jsonText([&](JsonWriter& json) { json.base64(packed.bytes()); });
    });
    for (const std::string& part : parts)
      append_(asBytes(
          fmt::format("<script type=\"application/json\" class=\"part\">{}</script>\n", part)));
    waiting_.clear();
  }

 private:
  static constexpr std::size_t kPartSize = 512 * kKiB;
  static constexpr std::size_t kPartsAtOnce = 16;

  ThreadPool& pool_;
  const OutputSink::Append& append_;
  Bytes waiting_;
};

}  // namespace

void writePageFile(const Job& job, const Path& path) {
  job.sink().stream(path, [&](const OutputSink::Append& append) {
    append(asBytes(htmlHead(titleOf(job.input().context().path), kPagePolicy, job.generator()) +
                   "<body>\n<noscript>This page needs JavaScript.</noscript>\n<script>"));
    append(asBytes(playerScript()));
    append(asBytes(std::string_view("</script>\n")));
    PartWriter parts(job.pool(), append);
    streamGlb(job, {}, [&](ByteSpan bytes) { parts.add(bytes); });
    parts.flush();
  });
}

}  // namespace bsp_to_glb::output
