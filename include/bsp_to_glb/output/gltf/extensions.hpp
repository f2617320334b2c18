#pragma once

#include <mutex>
#include <string_view>
#include <vector>

#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::output {

/// A glTF extension. Declare each as a constant beside the code that writes it.
struct GltfExtension {
  std::string_view name;

  /// Whether a viewer that does not know it must refuse the file.
  bool required = false;
};

/// The extensions of one document. An extension registers itself by being written, so the lists in
/// the document's head cannot fall out of step with its body. Any thread may call.
class GltfExtensions {
 public:
  /// Writes the extension's member of an `extensions` object.
  template <class Fields>
  void write(JsonWriter& json, const GltfExtension& extension, Fields&& fields) {
    use(extension);
    json.object(extension.name, fields);
  }

  /// For an extension that has no object of its own.
  void use(const GltfExtension& extension);

  /// `extensionsUsed` and `extensionsRequired`, where they are not empty. Call it last.
  void writeLists(JsonWriter& json) const;

 private:
  std::mutex mutex_;
  std::vector<GltfExtension> used_;
};

}  // namespace bsp_to_glb::output
