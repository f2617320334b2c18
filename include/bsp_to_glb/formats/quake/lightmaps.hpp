#pragma once

#include "bsp_to_glb/formats/quake/bsp.hpp"

namespace bsp_to_glb::quake {

/// Light samples, from the map or from its .lit file.
struct LightSamples {
  enum class Encoding { Grey, Rgb, SharedExponent };
  ByteView bytes;
  Encoding encoding = Encoding::Grey;

  std::size_t stride() const;
  std::size_t size() const { return bytes.size() / stride(); }
  /// As displayed, not linear. 1 shows a texture as it is, and 8-bit samples reach 2.
  Vec3 operator[](std::size_t index) const;
};

/// Throws if it is not a .lit file, or was made for another compile of the map.
LightSamples readLit(ByteSpan file, const Bsp& bsp);

/// Where one face's light is.
struct Lightmap {
  glm::uvec2 size{0};
  /// From a position to luxels. Whole numbers are the centres of samples.
  std::array<Vec4, 2> axes{};
  /// One block of samples follows another, for each of the first `styleCount` styles.
  std::size_t firstSample = 0;
  std::array<std::uint16_t, 16> styles{};
  std::size_t styleCount = 0;
};

class Lightmaps {
 public:
  /// Takes the best light there is: `lit`, then BSPX, then the lighting lump.
  Lightmaps(const Bsp& bsp, const std::optional<LightSamples>& lit);

  const LightSamples& samples() const { return samples_; }
  /// Nothing if the face has no light. Throws if what it claims lies outside the samples.
  std::optional<Lightmap> find(std::size_t face, std::span<const Vec3> corners) const;

 private:
  void readStyles(std::size_t face, Lightmap& lightmap) const;

  const Bsp& bsp_;
  LightSamples samples_;
  // BSPX lumps, each with a record for every face that replaces what the face says.
  ByteView decoupled_;
  ByteView shifts_;
  ByteView offsets_;
  ByteView styles_;
  ByteView wideStyles_;
};

}  // namespace bsp_to_glb::quake
