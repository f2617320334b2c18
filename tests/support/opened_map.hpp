#pragma once

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/importers/input.hpp"
#include "builders/map_builder.hpp"

namespace bsp_to_glb::test {

/// A built map, opened as an input with no game.
struct OpenedMap {
  explicit OpenedMap(const MapBuilder& builder)
      : input(importers::openInput(Blob(builder.file().bytes()), {.path = path,
                                                                  .options = importOptions,
                                                                  .mounts = mounts,
                                                                  .pool = pool,
                                                                  .timings = timings,
                                                                  .warnings = warnings})) {}

  Path path = "built.bsp";
  importers::ImportOptions importOptions;
  assets::Mounts mounts{disk()};
  ThreadPool pool{2};
  Timings timings;
  Warnings warnings;
  std::unique_ptr<const importers::Input> input;
};

}  // namespace bsp_to_glb::test
