#include "bsp_to_glb/assets/material_resolver.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

constexpr WarningKind kInvalidMaterial{"invalidMaterial",
                                       "Materials that could not be read count as missing"};
constexpr WarningKind kInvalidTexture{"invalidTexture",
                                      "Textures that could not be read count as missing"};

/// What `read` makes of a file, made once; or null and a warning if the file is at fault.
template <class T, class Read>
const T* readOnce(const LazyMap<const AssetFile*, std::optional<T>>& cache, const AssetFile* file,
                  Warnings& warnings, const WarningKind& kind, Read&& read) {
  if (file == nullptr) return nullptr;
  const std::optional<T>& result = cache.get(file, [&]() -> std::optional<T> {
    try {
      return read();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::Io) throw;  // a mount's fault, which the policy made fatal
      warnings.add(kind, printable(fmt::format("{} ({})", file->path(), error.what())));
      return std::nullopt;
    }
  });
  return result ? &*result : nullptr;
}

}  // namespace

const vmt::File* MaterialResolver::parsed(std::string_view name) const {
  const AssetFile* file = files_.open(materialPath(name, ".vmt"));
  if (file == nullptr) return nullptr;
  return &parsed_.get(file, [&] { return vmt::File(file->content()); });
}

const vmt::Material* MaterialResolver::material(std::string_view name) const {
  const auto include = [&](std::string_view path) {
    return within(path, [&] { return parsed(path); });
  };
  return readOnce(materials_, files_.open(materialPath(name, ".vmt")), warnings_, kInvalidMaterial,
                  [&] { return vmt::resolve(*parsed(name), include); });
}

const Texture* MaterialResolver::texture(std::string_view reference) const {
  if (trim(reference).empty() || vmt::isEngineTexture(trim(reference))) return nullptr;
  const AssetFile* file = files_.open(materialPath(reference, ".vtf"));
  return readOnce(textures_, file, warnings_, kInvalidTexture, [&] {
    return Texture{file, vtf::readHeader(file->content().bytes())};
  });
}

const Texture* MaterialResolver::baseTexture(std::string_view materialName) const {
  const vmt::Material* found = material(materialName);
  return found != nullptr ? texture(found->parameters.text("$basetexture")) : nullptr;
}

}  // namespace bsp_to_glb::assets
