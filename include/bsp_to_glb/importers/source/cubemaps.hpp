#pragma once

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/level/environment.hpp"

namespace bsp_to_glb::importers::source {

/// Adds each cubemap to an environment once.
class CubemapImporter {
 public:
  /// With `prefersHdr`, "NAME.hdr.vtf" comes before "NAME.vtf".
  CubemapImporter(level::Environment& environment, const assets::MaterialResolver& resolver,
                  bool prefersHdr)
      : environment_(environment), resolver_(resolver), prefersHdr_(prefersHdr) {}

  /// `reference` is as in `$envmap`. Nothing if there is no such cubemap.
  std::optional<std::size_t> find(std::string_view reference);

 private:
  level::Environment& environment_;
  const assets::MaterialResolver& resolver_;
  bool prefersHdr_;
  std::map<const assets::Texture*, std::size_t> added_;
};

}  // namespace bsp_to_glb::importers::source
