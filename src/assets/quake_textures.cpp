#include "bsp_to_glb/assets/quake_textures.hpp"

#include <algorithm>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/image/image_file.hpp"

namespace bsp_to_glb::assets {
namespace {

using Kind = QuakeTexture::Kind;

constexpr WarningKind kDamaged{"damagedTexture", "damaged texture files count as missing"};
constexpr WarningKind kMissingWads{
    "missingWads", "WAD files were not found; put them beside the map, or in a --game folder"};
constexpr WarningKind kNoQuakePalette{
    "missingPalette",
    "Quake's textures have no colours without its palette, so they were left out; give --game a "
    "folder that has gfx/palette.lmp or pak0.pak, such as id1"};
constexpr WarningKind kNoQuake2Palette{
    "missingWalPalette",
    ".wal textures have no colours without Quake II's palette, so they were left out; give --game "
    "a folder that has pics/colormap.pcx or pak0.pak, such as baseq2"};

/// What `read` returns, or nothing and a warning if it throws.
template <class Read>
auto unlessDamaged(std::string_view name, Warnings& warnings, Read&& read)
    -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    warnings.add(kDamaged, fmt::format("{} ({})", name, error.what()));
    return std::nullopt;
  }
}

}  // namespace

QuakeTextures::QuakeTextures(const QuakeFiles& files, const Entity& worldspawn, Warnings& warnings)
    : files_(files),
      warnings_(warnings),
      wadList_(worldspawn.text(worldspawn.text("_wad").empty() ? "wad" : "_wad")),
      walsUseQuakePalette_(worldspawn.text("_qs_wal") == "1") {}

void QuakeTextures::embed(const quake::IndexedTexture& texture) {
  if (!texture.indices.empty()) embedded_.emplace(toLower(texture.name), texture);
}

const QuakeTextures::Wads& QuakeTextures::wads() const {
  return wads_.get([&] {
    Wads wads;
    const auto open = [&](std::string_view name, const Blob& file) {
      auto wad = unlessDamaged(name, warnings_, [&] { return quake::Wad(file); });
      if (wad) wads.found.push_back(std::move(*wad));
    };
    std::vector<std::string_view> names = split(wadList_, ';');
    names.resize(std::min(names.size(), limits::kWads));
    // Last first: in editors, a later WAD's texture replaces an earlier one's.
    std::reverse(names.begin(), names.end());
    for (const std::string_view written : names) {
      const std::string_view name = trim(written);
      if (name.empty()) continue;
      if (const std::optional<Blob> file = files_.readMoved(name)) {
        open(name, *file);
      } else {
        wads.missing.emplace_back(name.substr(name.find_last_of("/\\") + 1));
      }
    }
    if (const auto own = files_.readCompanion(".wad")) open("the map's own .wad", *own);
    return wads;
  });
}

void QuakeTextures::warnOfMissingWads() const {
  for (const std::string& name : wads().missing) warnings_.add(kMissingWads, name);
}

std::optional<QuakeTexture> QuakeTextures::findDecal(std::string_view name) const {
  constexpr std::string_view kPath = "decals.wad";
  const std::vector<quake::Wad>& found = decalWads_.get([&] {
    std::vector<quake::Wad> opened;
    if (const std::optional<Blob> file = files_.readMoved(kPath)) {
      if (auto wad = unlessDamaged(kPath, warnings_, [&] { return quake::Wad(*file); }))
        opened.push_back(std::move(*wad));
    } else {
      warnings_.add(kMissingWads, std::string(kPath));
    }
    return opened;
  });
  return findInWads(found, name);
}

std::optional<QuakeTexture> QuakeTextures::findInWads(const std::vector<quake::Wad>& wads,
                                                      std::string_view name) const {
  for (const quake::Wad& wad : wads) {
    const auto found =
        unlessDamaged(name, warnings_, [&] { return wad.find(name); }).value_or(std::nullopt);
    if (found && !found->indices.empty()) {
      return QuakeTexture{Kind::Miptex, found->size, *found, wad.file()};
    }
  }
  return std::nullopt;
}

std::optional<QuakeTexture> QuakeTextures::findImageFile(std::string_view path) const {
  const std::optional<Blob> file = files_.read(path);
  if (!file) return std::nullopt;
  return unlessDamaged(path, warnings_, [&] {
    if (endsWithNoCase(path, ".pcx")) {
      const quake::PcxImage image = quake::readPcx(file->bytes());
      return QuakeTexture{Kind::Miptex, image.size, image.texture(), image.bytes};
    }
    return QuakeTexture{Kind::ImageFile, imageFileSize(file->bytes()), {}, *file};
  });
}

std::optional<QuakeTexture> QuakeTextures::findLoose(std::string_view name, bool allowWal) const {
  std::string stem = (startsWithNoCase(name, "textures/") ? "" : "textures/") + std::string(name);
  // Windows allows no * in a file's name, so engines look for # instead.
  std::replace(stem.begin(), stem.end(), '*', '#');
  if (const auto file = allowWal ? files_.read(stem + ".wal") : std::nullopt) {
    auto wal =
        unlessDamaged(stem + ".wal", warnings_, [&] { return quake::readWal(file->bytes()); });
    if (wal) return QuakeTexture{Kind::Wal, wal->size, *wal, *file};
  }
  for (const char* extension : {".png", ".tga", ".jpg", ".jpeg"}) {
    if (auto image = findImageFile(stem + extension)) return image;
  }
  return std::nullopt;
}

std::optional<QuakeTexture> QuakeTextures::find(std::string_view name, bool allowWal) const {
  if (const auto own = embedded_.find(toLower(name)); own != embedded_.end()) {
    return QuakeTexture{Kind::Miptex, own->second.size, own->second, {}};
  }
  if (auto inWad = findInWads(wads().found, name)) return inWad;
  return findLoose(name, allowWal);
}

std::optional<quake::Palette> QuakeTextures::quakePalette() const {
  return quakePalette_.get([&]() -> std::optional<quake::Palette> {
    constexpr std::string_view kPath = "gfx/palette.lmp";
    if (const std::optional<Blob> file = files_.read(kPath)) {
      return unlessDamaged(kPath, warnings_, [&] { return quake::readPalette(file->bytes()); });
    }
    for (const quake::Wad& wad : wads().found) {
      if (wad.palette()) return wad.palette();
    }
    return std::nullopt;
  });
}

std::optional<quake::Palette> QuakeTextures::quake2Palette() const {
  return quake2Palette_.get([&]() -> std::optional<quake::Palette> {
    constexpr std::string_view kPath = "pics/colormap.pcx";
    const std::optional<Blob> file = files_.read(kPath);
    if (!file) return std::nullopt;
    return unlessDamaged(kPath, warnings_, [&] { return quake::readPcxPalette(file->bytes()); });
  });
}

std::optional<quake::Palette> QuakeTextures::paletteOf(const QuakeTexture& texture) const {
  if (!texture.indexed.palette.empty()) return quake::readPalette(texture.indexed.palette);
  const bool isWal = texture.kind == Kind::Wal;
  std::optional<quake::Palette> palette;
  if (!isWal || walsUseQuakePalette_) palette = quakePalette();
  if (isWal && !palette) palette = quake2Palette();
  if (!palette) warnings_.add(isWal ? kNoQuake2Palette : kNoQuakePalette);
  return palette;
}

}  // namespace bsp_to_glb::assets
