#include <algorithm>
#include <array>
#include <unordered_map>

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/gma/gma.hpp"
#include "bsp_to_glb/formats/quake/archives.hpp"
#include "bsp_to_glb/formats/vpk/vpk.hpp"
#include "bsp_to_glb/formats/zip/zip.hpp"

namespace bsp_to_glb::assets {
namespace {

class VpkTree : public FileTree {
 public:
  VpkTree(const FileSource& files, Path file, Blob content)
      : files_(files), file_(std::move(file)), directory_(std::move(content)) {}

  std::optional<Blob> read(const std::string& path) const override {
    const std::optional<std::size_t> entry = directory_.find(path);
    if (!entry) return std::nullopt;
    return directory_.read(*entry, [&](std::uint16_t number) {
      return parts_.get(number, [&] { return files_.read(partFile(number)); });
    });
  }

  bool contains(const std::string& path) const override {
    return directory_.find(path).has_value();
  }

  void list(std::string_view prefix, const Visit& visit) const override {
    for (std::size_t entry = 0; entry < directory_.size(); ++entry) {
      const std::string path = directory_.path(entry);
      if (path.starts_with(prefix) && isSafeEntryName(path)) visit(path);
    }
  }

 private:
  Path partFile(std::uint16_t number) const {
    std::string stem = file_.stem().string();
    if (endsWithNoCase(stem, "_dir")) stem.resize(stem.size() - 4);
    const Path part = file_.parent_path() / fmt::format("{}_{:03}.vpk", stem, number);
    return findIgnoringCase(files_, part).value_or(part);
  }

  const FileSource& files_;
  Path file_;
  vpk::Directory directory_;
  LazyMap<std::uint16_t, Blob> parts_;
};

/// Serves any archive that has `entries()`, each with a `name`, and `read(entry)`.
template <class Archive>
class ListedTree : public FileTree {
 public:
  explicit ListedTree(Archive archive) : archive_(std::move(archive)) {
    byPath_.reserve(archive_.entries().size());
    for (std::size_t index = 0; index < archive_.entries().size(); ++index) {
      const std::string_view name = archive_.entries()[index].name;
      if (!isSafeEntryName(name) || name.back() == '/' || name.back() == '\\') continue;
      byPath_.emplace(toLower(tidyPath(name)), index);
    }
  }

  std::optional<Blob> read(const std::string& path) const override {
    const auto found = byPath_.find(path);
    if (found == byPath_.end()) return std::nullopt;
    return archive_.read(archive_.entries()[found->second]);
  }

  bool contains(const std::string& path) const override { return byPath_.contains(path); }

  void list(std::string_view prefix, const Visit& visit) const override {
    for (const auto& entry : byPath_) {
      if (entry.first.starts_with(prefix)) visit(entry.first);
    }
  }

 private:
  Archive archive_;
  std::unordered_map<std::string, std::size_t> byPath_;
};

class Subtree : public FileTree {
 public:
  Subtree(std::unique_ptr<FileTree> whole, std::string folder)
      : whole_(std::move(whole)), folder_(std::move(folder)) {}

  std::optional<Blob> read(const std::string& path) const override {
    return whole_->read(folder_ + path);
  }
  bool contains(const std::string& path) const override { return whole_->contains(folder_ + path); }
  void list(std::string_view prefix, const Visit& visit) const override {
    whole_->list(folder_ + std::string(prefix),
                 [&](std::string_view path) { visit(path.substr(folder_.size())); });
  }

 private:
  std::unique_ptr<FileTree> whole_;
  std::string folder_;
};

/// Steam gives an old Workshop item this name, whatever kind of archive its game uses.
std::unique_ptr<FileTree> openLegacyItem(const FileSource& files, const Path& file) {
  const Blob content = files.read(file);
  if (content.text().starts_with("PK")) return openZip(files, file);
  constexpr std::string_view kVpkSignature = "\x34\x12\xaa\x55";
  return content.text().starts_with(kVpkSignature) ? openVpk(files, file) : openGma(files, file);
}

struct ArchiveKind {
  std::string_view ending;
  std::unique_ptr<FileTree> (*open)(const FileSource&, const Path&);
};

constexpr std::array<ArchiveKind, 6> kArchiveKinds{{{".vpk", openVpk},
                                                    {".gma", openGma},
                                                    {".zip", openZip},
                                                    {".pk3", openZip},
                                                    {".pak", openPak},
                                                    {"_legacy.bin", openLegacyItem}}};

const ArchiveKind* archiveKindOf(const Path& path) {
  for (const ArchiveKind& kind : kArchiveKinds) {
    if (endsWithNoCase(path.filename().string(), kind.ending)) return &kind;
  }
  return nullptr;
}

}  // namespace

std::unique_ptr<FileTree> subtreeOf(std::unique_ptr<FileTree> tree, std::string folder) {
  return std::make_unique<Subtree>(std::move(tree), std::move(folder));
}

std::unique_ptr<FileTree> openVpk(const FileSource& files, const Path& file) {
  const Blob content = files.read(file);
  return within(file.string(), [&] { return std::make_unique<VpkTree>(files, file, content); });
}

std::unique_ptr<FileTree> openGma(const FileSource& files, const Path& file) {
  const Blob content = files.read(file);
  return std::make_unique<ListedTree<gma::Archive>>(
      within(file.string(), [&] { return gma::Archive(content); }));
}

std::unique_ptr<FileTree> openZip(const FileSource& files, const Path& file) {
  zip::Archive archive(files.read(file));
  if (!archive.damage().empty()) fail("{}: {}", file.string(), archive.damage());
  return std::make_unique<ListedTree<zip::Archive>>(std::move(archive));
}

std::unique_ptr<FileTree> openPak(const FileSource& files, const Path& file) {
  const Blob content = files.read(file);
  return std::make_unique<ListedTree<quake::Pak>>(
      within(file.string(), [&] { return quake::Pak(content); }));
}

bool isArchiveName(const Path& path) {
  return archiveKindOf(path) != nullptr;
}

bool isVpkPartName(const Path& path) {
  std::string name = path.filename().string();
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  std::replace_if(name.begin(), name.end(), isDigit, '0');
  return endsWithNoCase(name, "_000.vpk");
}

std::unique_ptr<FileTree> openFileTree(const FileSource& files, const Path& path) {
  const ArchiveKind* kind = archiveKindOf(path);
  if (kind != nullptr && !files.isFolder(path)) return kind->open(files, path);
  if (files.isFile(path)) {
    fail(ErrorKind::Usage,
         "{} is not a folder, nor a .vpk, .gma, .pak or .zip file; give the folder that holds it",
         path.string());
  }
  return openFolder(files, path);
}

}  // namespace bsp_to_glb::assets
