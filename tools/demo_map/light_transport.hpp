#pragma once

#include "level.hpp"
#include "tracer.hpp"

namespace bsp_to_glb::demo {

/// A small piece of surface that receives light.
struct Receiver {
  Vec3 position;
  Vec3 normal;
};

/// Where light can go in a level. Amounts of light are in lightmap units.
class LightTransport {
 public:
  /// The owner of hits on props. Other hits have a face's index and its luxel coordinates.
  static constexpr std::size_t kProp = ~std::size_t{0};

  explicit LightTransport(const Level& level);

  /// What the sun and the lamps of one style shine straight onto `receiver`, with soft shadows.
  Vec3 direct(const Receiver& receiver, std::int32_t style) const;
  /// What `receiver` sees along one of `count` rays, which each count the same. Nothing is sky.
  std::optional<Tracer::Hit> look(const Receiver& receiver, int ray, int count) const;

  std::optional<Tracer::Hit> lookAlong(const Vec3& from, const Vec3& direction) const {
    return tracer_.firstHit(from, direction);
  }

 private:
  float unshadowed(const Vec3& from, const Vec3& toLight, float lightRadius) const;

  const Level& level_;
  Tracer tracer_;
};

}  // namespace bsp_to_glb::demo
