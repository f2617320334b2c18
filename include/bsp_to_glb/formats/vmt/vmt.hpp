#pragma once

#include <functional>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"
#include "bsp_to_glb/formats/vmt/metadata.hpp"
#include "bsp_to_glb/formats/vmt/parameters.hpp"

namespace bsp_to_glb::vmt {

/// One parsed .vmt file: a material, or a patch of another.
class File {
 public:
  explicit File(Blob text);

  /// Its key is the shader's name.
  const keyvalues::Node& body() const { return *document_.firstBlock(); }
  /// A slip in the text that the game reads past, or empty.
  std::string flaw() const;

 private:
  Blob text_;
  keyvalues::Document document_;
};

/// A material with its patches applied.
struct Material {
  Parameters parameters;
  /// Absent when an include is missing.
  std::optional<Metadata> metadata;
  /// As the patch wrote it. `parameters` then has no shader, and only what the patches insert.
  std::optional<std::string> missingInclude;
  /// What its patches include, as written, from the outermost inwards.
  std::vector<std::string> includes;
  /// The first flaw of its files, or its first unknown condition. Else empty.
  std::string flaw;
};

/// The file that a patch includes, or null. One path must give one pointer.
using IncludeLoader = std::function<const File*(std::string_view path)>;

Material resolve(const File& file, const IncludeLoader& load);

}  // namespace bsp_to_glb::vmt
