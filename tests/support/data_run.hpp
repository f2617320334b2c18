#pragma once

#include "bsp_to_glb/scene/data_scene.hpp"
#include "bsp_to_glb/scene/decal_records.hpp"
#include "support/read_map.hpp"

namespace bsp_to_glb::test {

/// The stages of the data preset, run on a built map with no game.
struct DataRun : ReadMap {
  using ReadMap::ReadMap;

  std::vector<scene::DecalRecord> decals(
      scene::UnknownSurfaces unknown = scene::UnknownSurfaces::Refuse) {
    return scene::placeDecals(faces, names, resolver, unknown, pool);
  }

  ThreadPool pool{2};
  assets::Mounts mounts;
  assets::MapFiles files{map.data(bsp::Lump::Pakfile), mounts, assets::OnBadMountedFile::Fail,
                         warnings};
  assets::MaterialResolver resolver{files, warnings};
  std::vector<std::string> names = scene::materialNamesWithDecals(map);
  assets::MaterialTable materials =
      buildMaterialTable(names, assets::MaterialTable::Depth::Names, resolver, pool, warnings);
  lighting::FaceLights lights{faces, chooseLightSet(map, lighting::LightSetChoice::Auto)};
  lighting::RawAtlas atlas{lights, 4096};
  lighting::AtlasMapping mapping = atlas.mapping(faces.size());
  bsp::PropReferences props = findPropReferences(map);
  scene::Scene scene = scene::buildDataScene(faces, mapping, props, pool);
};

}  // namespace bsp_to_glb::test
