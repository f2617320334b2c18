#include "bsp_to_glb/assets/material_table.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

using Depth = MaterialTable::Depth;

constexpr WarningKind kUnsafeReference{
    "unsafeReference", "Material and texture names with \"..\" or \":\" are listed as unresolved"};
constexpr WarningKind kMissingInclude{
    "missingInclude", "Materials that the map patches were not found; mount the game to get them"};
constexpr WarningKind kFlawedMaterial{"flawedMaterial",
                                      "Materials with slips in their text were read past them"};

/// Materials take microseconds each, unless their textures are read.
constexpr std::size_t kMaterialsPerTask = 32;

class RowBuilder {
 public:
  RowBuilder(Depth depth, Contract contract, const MaterialResolver& resolver, Warnings& warnings)
      : depth_(depth), contract_(contract), resolver_(resolver), warnings_(warnings) {}

  MaterialTable::Material build(const std::string& name) const {
    MaterialTable::Material row{withForwardSlashes(name), materialPath(name, ".vmt")};
    row.file = mayLookUp(row.lookupPath) ? open(row.lookupPath) : nullptr;
    const vmt::Material* material = row.file != nullptr ? resolver_.material(name) : nullptr;
    if (material == nullptr) return row;
    if (!material->flaw.empty()) {
      warnings_.add(kFlawedMaterial,
                    printable(fmt::format("{} ({})", row.file->path(), material->flaw)));
    }
    if (contract_ == Contract::Head) row.dependencies = dependenciesOf(*material);
    if (!material->metadata) {
      row.missingInclude = materialPath(*material->missingInclude, ".vmt");
      warnings_.add(kMissingInclude, printable(toLower(*row.missingInclude)));
      return row;
    }
    row.metadata = &*material->metadata;
    if (contract_ == Contract::Head) {
      row.longerMetadata = std::make_shared<vmt::Metadata>(vmt::withEveryTexture(*row.metadata));
      row.metadata = row.longerMetadata.get();
    }
    for (const auto& reference : row.metadata->textures) row.textures.push_back(use(reference));
    return row;
  }

 private:
  std::vector<MaterialTable::Dependency> dependenciesOf(const vmt::Material& material) const {
    std::vector<MaterialTable::Dependency> dependencies;
    for (const std::string& include : material.includes) {
      const std::string path = materialPath(include, ".vmt");
      dependencies.push_back({.lookupPath = path, .file = open(path)});
    }
    return dependencies;
  }

  MaterialTable::TextureUse use(const vmt::TextureReference& reference) const {
    if (reference.builtIn) return {&reference};
    std::string path = materialPath(reference.name, ".vtf");
    const bool found = mayLookUp(path) && (depth_ == Depth::Names ? resolver_.files().exists(path)
                                                                  : open(path) != nullptr);
    return {&reference, std::move(path), found};
  }

  bool mayLookUp(const std::string& path) const {
    if (!mayLeaveRoot(path)) return true;
    warnings_.add(kUnsafeReference, printable(path));
    return false;
  }

  const AssetFile* open(const std::string& path) const {
    const AssetFile* file = resolver_.files().open(path);
    // Hashed here, in parallel and while its bytes are in the cache, and not by the writer.
    if (file != nullptr && depth_ == Depth::Manifest) file->digest();
    return file;
  }

  Depth depth_;
  Contract contract_;
  const MaterialResolver& resolver_;
  Warnings& warnings_;
};

void listUnresolved(MaterialTable& table) {
  constexpr std::string_view kDefinition = "materialDefinition";
  for (const MaterialTable::Material& material : table.materials) {
    if (material.file == nullptr || material.missingInclude) {
      table.unresolved.push_back({"vmt", material.missingInclude.value_or(material.lookupPath),
                                  material.name, kDefinition});
    }
    for (const MaterialTable::TextureUse& use : material.textures) {
      if (use.found || use.reference->builtIn) continue;
      table.unresolved.push_back({"vtf", use.lookupPath, material.name, use.reference->role});
    }
  }
}

void listTextureSources(MaterialTable& table, const MapFiles& files) {
  std::unordered_map<const AssetFile*, std::size_t> indices;
  for (MaterialTable::Material& material : table.materials) {
    for (MaterialTable::TextureUse& use : material.textures) {
      if (!use.found) continue;
      const AssetFile* file = files.open(use.lookupPath);
      const auto [place, isFirst] = indices.emplace(file, indices.size());
      if (isFirst) table.textureSources.push_back({use.lookupPath, file});
      use.source = place->second;
    }
  }
}

}  // namespace

MaterialTable buildMaterialTable(const std::vector<std::string>& names, Depth depth,
                                 const MaterialResolver& resolver, ThreadPool& pool,
                                 Warnings& warnings, Contract contract) {
  MaterialTable table{.contract = contract};
  table.materials.resize(names.size());
  const RowBuilder rows(depth, contract, resolver, warnings);
  pool.forEach(names.size(), depth == Depth::Names ? kMaterialsPerTask : 1,
               [&](std::size_t index) { table.materials[index] = rows.build(names[index]); });
  listUnresolved(table);
  if (depth != Depth::Names) listTextureSources(table, resolver.files());
  table.embeddedResourceCount = resolver.files().embeddedResourceCount();
  if (depth == Depth::Manifest) {
    table.embeddedResources = resolver.files().embeddedResources(pool);
    table.embeddedResourceCount = table.embeddedResources.size();
  }
  if (contract == Contract::Head) {
    std::stable_sort(table.embeddedResources.begin(), table.embeddedResources.end(),
                     [](const EmbeddedResource& a, const EmbeddedResource& b) {
                       return toLower(a.path) < toLower(b.path);
                     });
  }
  return table;
}

}  // namespace bsp_to_glb::assets
