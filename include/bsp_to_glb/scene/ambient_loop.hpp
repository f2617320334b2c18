#pragma once

#include <vector>

#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// Joins all that moves by itself into one animation, which repeats without a jump. Each part is
/// sped up or slowed a little, so that a whole number of its periods fits.
class AmbientLoop {
 public:
  /// One period, in which each track runs from time 0 to the same end, and ends as it began.
  void add(Animation cycle);
  /// A texture that moves by `velocity` repeats a second.
  void addScroll(Track::Property property, std::size_t material, const Vec2& velocity);

  /// `ambient`, unless it is empty. A cycle that is too slow to share it with the rest, which
  /// would have to be stored over and over, follows on its own.
  std::vector<Animation> finish() &&;

 private:
  struct Part {
    float period = 0;
    /// Of one period. A scroll has two keys, however long it runs.
    std::size_t bytes = 0;
    Animation cycle;
    std::optional<Vec2> velocity;
  };

  double bytesFor(std::size_t partCount, float duration) const;
  float chooseDuration(std::size_t partCount) const;

  std::vector<Part> parts_;
};

}  // namespace bsp_to_glb::scene
