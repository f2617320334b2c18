#pragma once

#include <optional>
#include <string>

#include "bsp_to_glb/core/byte_view.hpp"

namespace bsp_to_glb::sound {

/// A compiled `closecaption_<language>.dat`, as in captioncompiler.h of the Source SDK.
class Captions {
 public:
  /// `file` must outlive this.
  explicit Captions(ByteSpan file);

  /// That of a sound script's entry, in UTF-8 and without its tags. Empty if it has none.
  std::string find(std::string_view soundName) const;

 private:
  ByteView entries_;
  ByteView blocks_;
  std::size_t blockSize_ = 0;
};

}  // namespace bsp_to_glb::sound
