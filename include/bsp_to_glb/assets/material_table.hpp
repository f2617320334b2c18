#pragma once

#include "bsp_to_glb/assets/contract.hpp"
#include "bsp_to_glb/assets/material_resolver.hpp"

namespace bsp_to_glb::assets {

/// The materials of a run as the manifest, the data preset's GLB and the statistics report them.
/// It points into the resolver and its files.
struct MaterialTable {
  /// How much of the files is read. Each level adds to the one before.
  enum class Depth {
    Names,     // textures in the pakfile are not touched, and nothing is hashed
    Textures,  // `textureSources` is filled, for a texture package
    Manifest,  // every file is hashed and `embeddedResources` is filled
  };

  struct TextureUse {
    const vmt::TextureReference* reference = nullptr;
    std::string lookupPath;  // empty for a built-in texture
    bool found = false;
    std::optional<std::size_t> source;  // in `textureSources`
  };
  /// A material that a patch includes.
  struct Dependency {
    std::string lookupPath;
    const AssetFile* file = nullptr;
  };
  struct Material {
    std::string name;  // with forward slashes
    std::string lookupPath;
    const AssetFile* file = nullptr;
    const vmt::Metadata* metadata = nullptr;    // null if the VMT or an include is absent or bad
    std::optional<std::string> missingInclude;  // its lookup path
    std::vector<TextureUse> textures;
    // Only under `Contract::Head`.
    std::vector<Dependency> dependencies;
    std::shared_ptr<const vmt::Metadata> longerMetadata;  // what `metadata` points to
  };
  struct TextureSource {
    std::string lookupPath;  // as its first user spells it
    const AssetFile* file = nullptr;
  };
  struct Unresolved {
    std::string_view kind;  // "vmt" or "vtf"
    std::string lookupPath;
    std::string referencedBy;
    std::string_view role;
  };

  Contract contract = Contract::Baseline;
  std::vector<Material> materials;
  std::vector<Unresolved> unresolved;
  std::vector<TextureSource> textureSources;  // each VTF that was found, by first use
  std::vector<EmbeddedResource> embeddedResources;
  std::size_t embeddedResourceCount = 0;  // at any depth
};

/// `names` are those of texdata, then those of decals. What is merely absent is listed in
/// `unresolved` without a warning.
MaterialTable buildMaterialTable(const std::vector<std::string>& names, MaterialTable::Depth depth,
                                 const MaterialResolver& resolver, ThreadPool& pool,
                                 Warnings& warnings, Contract contract = Contract::Baseline);

}  // namespace bsp_to_glb::assets
