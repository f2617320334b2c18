#include "bsp_to_glb/core/output_sink.hpp"

#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb {

void OutputSink::write(const Path& path, ByteSpan bytes) {
  stream(path, [&](const Append& append) { append(bytes); });
}

void OutputSink::writeJson(const Path& path, const std::function<void(JsonWriter&)>& document) {
  stream(path, [&](const Append& append) {
    JsonWriter json(append);
    document(json);
    json.finish();
  });
}

}  // namespace bsp_to_glb
