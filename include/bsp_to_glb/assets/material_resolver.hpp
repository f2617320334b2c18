#pragma once

#include "bsp_to_glb/assets/map_files.hpp"
#include "bsp_to_glb/formats/vmt/vmt.hpp"
#include "bsp_to_glb/formats/vtf/vtf.hpp"

namespace bsp_to_glb::assets {

/// A VTF whose structure is sound. Pass `bytes()` and `header` to `vtf::decode`, which can
/// still refuse its pixel format.
struct Texture {
  const AssetFile* file = nullptr;
  vtf::Header header;

  ByteSpan bytes() const { return file->content().bytes(); }
};

/// Finds the materials and textures of one map. Each file is parsed once, and one file always
/// gives one pointer, which lives as long as the resolver. Any thread may call. What is absent is
/// null; what is damaged is null with a warning.
class MaterialResolver {
 public:
  /// Both must outlive this.
  MaterialResolver(const MapFiles& files, Warnings& warnings)
      : files_(files), warnings_(warnings) {}

  const MapFiles& files() const { return files_; }

  /// `name` is as in texdata, with or without "materials/" and ".vmt".
  const vmt::Material* material(std::string_view name) const;
  /// `reference` is as in a material. Null too for an empty one, and for a texture that the
  /// engine makes, such as env_cubemap.
  const Texture* texture(std::string_view reference) const;
  /// The $basetexture of a material; its header has the size. No pixels are decoded.
  const Texture* baseTexture(std::string_view materialName) const;

 private:
  const vmt::File* parsed(std::string_view name) const;

  const MapFiles& files_;
  Warnings& warnings_;
  LazyMap<const AssetFile*, vmt::File> parsed_;
  LazyMap<const AssetFile*, std::optional<vmt::Material>> materials_;
  LazyMap<const AssetFile*, std::optional<Texture>> textures_;
};

}  // namespace bsp_to_glb::assets
