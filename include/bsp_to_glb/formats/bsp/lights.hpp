#pragma once

#include <algorithm>

#include "bsp_to_glb/formats/bsp/records.hpp"

namespace bsp_to_glb::bsp {

/// Three mantissas and a signed exponent, as linear light where 1 shows a texture as it is.
inline Vec3 decodeLightSample(std::uint32_t sample) {
  // The bits of the float 2^exponent. Nothing real comes near the clamp, which keeps sums finite.
  const int exponent = std::clamp<int>(static_cast<std::int8_t>(sample >> 24), -100, 40);
  const auto scale = std::bit_cast<float>(static_cast<std::uint32_t>(exponent + 127) << 23);
  return Vec3(sample & 255, sample >> 8 & 255, sample >> 16 & 255) * (scale / 255);
}

/// A light as the light compiler saw it. Every number is finite.
struct WorldLight {
  enum class Kind : std::uint8_t { Surface, Point, Spot, Sun, Quake, SkyAmbient };
  Kind kind;
  Vec3 origin;
  Vec3 intensity;
  Vec3 direction;  // in which it shines
  std::int32_t style;
  float innerCosine;
  float outerCosine;
  float exponent;
  float radius;      // 0 for no limit
  Vec3 attenuation;  // constant, linear, quadratic
  bool inAmbientCubes;
};

/// Those of the wanted range, or else of the other.
std::vector<WorldLight> decodeWorldLights(const BspFile& file, bool hdr);

/// The indirect light from +X, -X, +Y, -Y, +Z and -Z.
using AmbientCube = std::array<Vec3, 6>;

struct AmbientSample {
  Vec3 position;
  AmbientCube cube;
};

/// The ambient light of the leaves, wherever the map's version keeps it.
class LeafAmbience {
 public:
  LeafAmbience(const BspFile& file, bool hdr);

  /// Solid leaves have none.
  std::vector<AmbientSample> samples(std::size_t index, const Leaf& leaf) const;

 private:
  ByteView index_;
  bool wideIndex_ = false;
  ByteView samples_;
  /// Without an index there is one cube for each leaf, at this place in records of this size.
  std::size_t cubeAt_ = 0;
  std::size_t cubeStride_ = 24;
};

}  // namespace bsp_to_glb::bsp
