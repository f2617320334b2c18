#include "bsp_to_glb/assets/map_files.hpp"

#include <algorithm>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

constexpr WarningKind kDamagedPakfile{
    "damagedPakfile", "The map's pakfile is damaged, so some packed files may be missing"};
constexpr WarningKind kSkippedEntry{"skippedPakEntry", "Files packed in the map were skipped"};

bool isMaterialFile(std::string_view name) {
  return endsWithNoCase(name, ".vmt") || endsWithNoCase(name, ".vtf");
}

}  // namespace

const Digest& AssetFile::digest() const {
  return digest_.get([&] {
    return Digest{content_.size(), crc32(content_.bytes()), sha256Hex(content_.bytes())};
  });
}

MapFiles::MapFiles(Blob pakfile, const Mounts& mounts, OnBadMountedFile policy, Warnings& warnings)
    : pakfile_(std::move(pakfile)), mounts_(mounts), policy_(policy), warnings_(warnings) {
  if (!pakfile_.damage().empty()) warnings_.add(kDamagedPakfile, pakfile_.damage());
  try {
    pakfile_.requireBoundedTotal();
    indexPakfile();
  } catch (const Error& error) {
    warnings_.add(kDamagedPakfile, error.what());
  }
}

void MapFiles::indexPakfile() {
  // Maps pack odd and repeated names of other kinds, such as .nav, which no output reads.
  const auto skip = [&](std::string_view name, std::string_view reason) {
    if (!isMaterialFile(name)) return;
    warnings_.add(kSkippedEntry, fmt::format("{} ({})", printable(name), reason));
  };
  packed_.reserve(pakfile_.entries().size());

  for (const zip::Entry& entry : pakfile_.entries()) {
    if (entry.isFolder()) continue;
    if (!isSafeEntryName(entry.name)) {
      skip(entry.name, "its name is unsafe");
      continue;
    }

    const auto [place, isFirst] = packed_.try_emplace(toLower(tidyPath(entry.name)));
    if (!isFirst) {
      skip(entry.name, "an earlier file has its name");
      continue;
    }

    place->second.entry = &entry;
    if (place->first.starts_with("materials/") && isMaterialFile(place->first)) {
      resources_.push_back(&place->second);
    }
  }
}

std::optional<Blob> MapFiles::unpack(const zip::Entry& entry) const {
  try {
    return pakfile_.read(entry);
  } catch (const Error& error) {
    warnings_.add(kSkippedEntry, fmt::format("{} ({})", printable(entry.name), error.what()));
    return std::nullopt;
  }
}

std::unique_ptr<AssetFile> MapFiles::load(const std::string& path) const {
  const auto packed = packed_.find(path);
  const auto content = packed != packed_.end() ? unpack(*packed->second.entry) : std::nullopt;
  if (!content) return loadMounted(path);
  auto file = std::make_unique<AssetFile>(path, nullptr, *content);
  packed->second.opened = file.get();
  return file;
}

std::unique_ptr<AssetFile> MapFiles::loadMounted(const std::string& path) const {
  {
    const std::lock_guard lock(lookupsMutex_);
    externalLookups_.insert(path);
  }
  try {
    const std::optional<Mounts::Hit> hit = mounts_.read(path);
    return hit ? std::make_unique<AssetFile>(path, hit->mount, hit->content) : nullptr;
  } catch (const Error& error) {
    if (policy_ == OnBadMountedFile::Fail) throw;
    warnings_.add(kUnreadableAsset, error.what());
    return nullptr;
  }
}

const AssetFile* MapFiles::open(std::string_view path) const {
  const std::optional<std::string> canonical = canonicalPath(path);
  return canonical ? files_.get(*canonical, [&] { return load(*canonical); }).get() : nullptr;
}

const AssetFile* MapFiles::openPacked(const std::string& path) const {
  const AssetFile* file = packed_.contains(path) ? open(path) : nullptr;
  return file != nullptr && file->inPakfile() ? file : nullptr;
}

bool MapFiles::exists(std::string_view path) const {
  const std::optional<std::string> canonical = canonicalPath(path);
  return canonical && (packed_.contains(*canonical) || open(*canonical) != nullptr);
}

bool MapFiles::isListed(std::string_view path) const {
  const std::optional<std::string> canonical = canonicalPath(path);
  if (!canonical) return false;
  const auto hasIt = [&](const Mount& mount) { return mount.tree->contains(*canonical); };
  try {
    return packed_.contains(*canonical) ||
           std::any_of(mounts_.all().begin(), mounts_.all().end(), hasIt);
  } catch (const Error& error) {
    warnings_.add(kUnreadableAsset, error.what());
    return false;
  }
}

std::vector<EmbeddedResource> MapFiles::embeddedResources(ThreadPool& pool) const {
  std::vector<EmbeddedResource> resources(resources_.size());
  pool.forEach(resources_.size(), [&](std::size_t index) {
    const zip::Entry& entry = *resources_[index]->entry;
    if (const AssetFile* file = resources_[index]->opened) {
      resources[index] = {tidyPath(entry.name), file->digest()};
    } else if (const std::optional<Blob> content = unpack(entry)) {
      resources[index] = {tidyPath(entry.name),
                          {entry.size, entry.crc, sha256Hex(content->bytes())}};
    }
  });
  std::erase_if(resources, [](const EmbeddedResource& skipped) { return skipped.path.empty(); });
  return resources;
}

std::vector<std::string> MapFiles::externalLookups() const {
  const std::lock_guard lock(lookupsMutex_);
  return {externalLookups_.begin(), externalLookups_.end()};
}

}  // namespace bsp_to_glb::assets
