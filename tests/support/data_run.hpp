#pragma once

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/importers/source_bsp/decal_records.hpp"
#include "bsp_to_glb/output/data/data_scene.hpp"
#include "support/read_map.hpp"

namespace bsp_to_glb::test {

/// The stages of the data preset, run on a built map with no game.
struct DataRun : ReadMap {
  using ReadMap::ReadMap;

  std::vector<importers::source::DecalRecord> decals(
      importers::source::UnknownSurfaces unknown = importers::source::UnknownSurfaces::Refuse) {
    return importers::source::placeDecals(faces, names, resolver, unknown, pool);
  }

  ThreadPool pool{2};
  assets::Mounts mounts{disk()};
  assets::MapFiles files{map.data(bsp::Lump::Pakfile), mounts, assets::OnBadMountedFile::Fail,
                         warnings};
  assets::MaterialResolver resolver{files, warnings};
  std::vector<std::string> names = importers::source::materialNamesWithDecals(map);
  assets::MaterialTable materials =
      buildMaterialTable(names, assets::MaterialTable::Depth::Names, resolver, pool, warnings);
  importers::source::FaceLights lights{
      faces, importers::source::chooseLightSet(map, importers::LightSetChoice::Auto)};
  output::RawAtlas atlas{lights, 4096};
  output::AtlasMapping mapping = atlas.mapping(faces.size());
  bsp::PropReferences props = findPropReferences(map);
  scene::Scene scene = output::buildDataScene(faces, mapping, props, pool);
};

}  // namespace bsp_to_glb::test
