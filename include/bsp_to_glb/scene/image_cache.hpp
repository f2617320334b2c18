#pragma once

#include <functional>
#include <string>

#include "bsp_to_glb/image/encoding.hpp"

namespace bsp_to_glb::scene {

/// Encoded images that several maps share. Any thread may call.
class ImageCache {
 public:
  virtual ~ImageCache() = default;

  /// What `encode` gives, or gave before. `key` is equal only for equal images. The name in the
  /// result means nothing.
  virtual EncodedImage get(const std::string& key, const std::function<EncodedImage()>& encode) = 0;
};

}  // namespace bsp_to_glb::scene
