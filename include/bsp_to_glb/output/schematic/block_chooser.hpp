#pragma once

#include "bsp_to_glb/image/sampler.hpp"
#include "bsp_to_glb/output/schematic/palette.hpp"
#include "bsp_to_glb/output/schematic/section_samples.hpp"

namespace bsp_to_glb::output {

/// Turns the samples of a section into blocks. Any thread may call, each for a section of its own.
class BlockChooser {
 public:
  BlockChooser(const level::Level& level, const Palette& palette, bool fillsSolids,
               float blockSize);

  bool isFilled(const SectionSamples::SurfacePoint& point) const;
  /// Props leave the cells `keptClear` free.
  void build(const SectionSamples& samples, std::span<const glm::ivec3> keptClear,
             std::size_t section, BlockGrid& grid) const;

 private:
  struct MaterialBlocks {
    Palette::Traits traits;
    /// For its base and its blended layer, the kind of a cube and that of any other shape.
    std::array<std::array<std::size_t, 2>, 2> kinds;
  };

  const MaterialBlocks& blocksOf(const level::Material& material) const;
  Vec4 colourAt(const SectionSamples::SurfacePoint& point) const;
  Block solidBlock(const SectionSamples& samples, const glm::ivec3& cell) const;

  const level::Level& level_;
  const Palette& palette_;
  bool fillsSolids_;
  float blockSize_;
  ImageSampler textures_;
  std::vector<Lazy<MaterialBlocks>> materials_;
};

}  // namespace bsp_to_glb::output
