#pragma once

#include "bsp_to_glb/app/pipeline.hpp"
#include "bsp_to_glb/lighting/raw_atlas.hpp"

namespace bsp_to_glb::app {

/// A compiled Source map and what is derived from it. Each stage runs once, when an output first
/// asks for it, so a run does no work that its outputs do not need. Any thread may ask.
class SourceStages {
 public:
  SourceStages(const bsp::Map& source, const Job& request) : map(source), job(request) {}

  const bsp::Map& map;
  const Job& job;

  const lighting::LightSet& lightSet() const;
  const geometry::BspFaces& faces() const;
  const lighting::FaceLights& lights() const;
  const lighting::RawAtlas& rawAtlas() const;
  const lighting::AtlasMapping& atlasMapping() const;
  const bsp::PropReferences& props() const;
  const assets::MaterialResolver& resolver() const;
  /// Those of texdata, and of decals if the decal sidecar is written.
  const std::vector<std::string>& materialNames() const;
  const assets::MaterialTable& materials() const;

 private:
  struct Assets {
    Assets(const bsp::Map& map, const Job& job);
    assets::MapFiles files;
    assets::MaterialResolver resolver;
  };
  template <class T, class Make>
  const T& once(const Lazy<T>& slot, std::string_view stage, Make&& make) const {
    return slot.get([&] { return job.timings.measure(stage, make); });
  }

  Lazy<lighting::LightSet> lightSet_;
  Lazy<geometry::BspFaces> faces_;
  Lazy<lighting::FaceLights> lights_;
  Lazy<lighting::RawAtlas> rawAtlas_;
  Lazy<lighting::AtlasMapping> atlasMapping_;
  Lazy<bsp::PropReferences> props_;
  Lazy<std::unique_ptr<Assets>> assets_;
  Lazy<std::vector<std::string>> materialNames_;
  Lazy<assets::MaterialTable> materials_;
};

}  // namespace bsp_to_glb::app
