#pragma once

#include <optional>

#include "bsp_to_glb/assets/map_files.hpp"
#include "bsp_to_glb/assets/nearby_files.hpp"
#include "bsp_to_glb/formats/vmt/vmt.hpp"

namespace bsp_to_glb::assets {

/// A .vmt file that is an input itself, and so need not lie in any mount.
class LooseMaterial {
 public:
  /// Throws if it is damaged. `path`, `mounts`, `warnings` and `log`, which may be null, must
  /// outlive this.
  LooseMaterial(const Blob& text, const Path& path, const Mounts& mounts, Warnings& warnings,
                NearbyFiles* log);

  const vmt::Material& material() const { return material_; }
  const MapFiles& files() const { return files_; }

  /// A texture by its name in the material: from the mounts, or else, with a note, a file of that
  /// name near the material.
  std::optional<Blob> findTexture(std::string_view reference) const;

 private:
  const Path& path_;
  const Mounts& mounts_;
  Warnings& warnings_;
  NearbyFiles* log_;
  MapFiles files_;
  vmt::Material material_;
};

}  // namespace bsp_to_glb::assets
