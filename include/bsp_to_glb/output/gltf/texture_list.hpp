#pragma once

#include <map>
#include <vector>

#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// Numbers distinct textures in the order of their first use.
class TextureList {
 public:
  std::size_t indexOf(const level::Texture& texture) {
    const auto [found, added] = indices_.try_emplace(texture, inOrder_.size());
    if (added) inOrder_.push_back(texture);
    return found->second;
  }
  const std::vector<level::Texture>& inOrder() const { return inOrder_; }

 private:
  std::map<level::Texture, std::size_t> indices_;
  std::vector<level::Texture> inOrder_;
};

}  // namespace bsp_to_glb::output
