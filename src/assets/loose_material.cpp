#include "bsp_to_glb/assets/loose_material.hpp"

#include <map>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/assets/quake_files.hpp"

namespace bsp_to_glb::assets {
namespace {

constexpr WarningKind kTextureNearby{
    "textureNearby", "no game has these textures, so files of their names nearby stand in"};

}  // namespace

LooseMaterial::LooseMaterial(const Blob& text, const Path& path, const Mounts& mounts,
                             Warnings& warnings, NearbyFiles* log)
    : path_(path),
      mounts_(mounts),
      warnings_(warnings),
      log_(log),
      files_(Blob(), mounts, OnBadMountedFile::Fail, warnings) {
  std::map<const AssetFile*, vmt::File> included;
  material_ = vmt::resolve(vmt::File(text), [&](std::string_view name) -> const vmt::File* {
    const AssetFile* file = files_.open(materialPath(name, ".vmt"));
    if (file == nullptr) return nullptr;
    return within(name, [&] { return &included.try_emplace(file, file->content()).first->second; });
  });
}

std::optional<Blob> LooseMaterial::findTexture(std::string_view reference) const {
  const std::string path = materialPath(reference, ".vtf");
  if (const AssetFile* file = files_.open(path)) return file->content();
  // People copy a material and its textures out of a game into one folder.
  std::optional<Blob> nearby =
      QuakeFiles(path_, mounts_, warnings_, log_).readMoved(path.substr(path.rfind('/') + 1));
  if (nearby) warnings_.note(kTextureNearby, path);
  return nearby;
}

}  // namespace bsp_to_glb::assets
