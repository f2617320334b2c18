#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/lazy_map.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/map_format.hpp"

namespace bsp_to_glb::assets {
namespace {

struct Listing {
  // By lower-case name. A folder is named by its real path, so a link that loops leads back to a
  // listing that is already known.
  std::map<std::string, std::string, std::less<>> files;
  std::map<std::string, std::map<std::string, std::string>, std::less<>> folders;
};

Listing listFolder(const FileSource& files, const Path& folder) {
  Listing listing;
  std::error_code error;
  for (FolderEntry& entry : files.list(folder, error)) {
    if (entry.kind == FileKind::File) {
      std::string& first = listing.files[toLower(entry.name)];
      if (first.empty() || entry.name < first) first = std::move(entry.name);
    } else if (entry.kind == FileKind::Folder) {
      const Path path = folder / entry.name;
      listing.folders[toLower(entry.name)][entry.name] =
          (entry.isLink ? files.resolve(path) : path).string();
    }
  }
  if (error) fail(ErrorKind::Io, "cannot list {}: {}", folder.string(), error.message());
  return listing;
}

class FolderTree : public FileTree {
 public:
  FolderTree(const FileSource& files, const Path& root)
      : files_(files), root_(files.resolve(root).string()) {}

  std::optional<Blob> read(const std::string& path) const override {
    if (std::optional<Blob> plain = readAsNamed(path)) return plain;
    const std::optional<Blob> packed = readAsNamed(path + ".bz2");
    return packed ? std::optional(withoutBzip2(*packed)) : std::nullopt;
  }

  void list(std::string_view prefix, const Visit& visit) const override {
    // Breadth first, so that a folder which links also lead to is listed under its shortest path.
    std::vector<std::pair<std::string_view, std::string>> queue;
    std::set<std::string_view> seen;
    const std::string_view start = prefix.substr(0, prefix.rfind('/') + 1);
    for (const std::string_view folder : foldersAt(start)) queue.emplace_back(folder, start);
    for (std::size_t next = 0; next < queue.size(); ++next) {
      if (!seen.insert(queue[next].first).second) continue;
      const Listing& listing = listingOf(queue[next].first);
      const std::string parent = queue[next].second;
      for (const auto& file : listing.files) {
        if (const std::string path = parent + file.first; path.starts_with(prefix)) visit(path);
      }
      for (const auto& [name, spellings] : listing.folders) {
        const std::string path = parent + name + '/';
        if (!path.starts_with(prefix)) continue;
        for (const auto& spelling : spellings) queue.emplace_back(spelling.second, path);
      }
    }
  }

 private:
  std::optional<Blob> readAsNamed(const std::string& path) const {
    const std::size_t nameAt = path.rfind('/') + 1;
    for (const std::string_view folder : foldersAt(std::string_view(path).substr(0, nameAt))) {
      const auto& files = listingOf(folder).files;
      const auto file = files.find(std::string_view(path).substr(nameAt));
      if (file != files.end()) return files_.read(Path(folder) / file->second);
    }
    return std::nullopt;
  }

  /// Several when both "Materials" and "materials" exist, as after unpacking two downloads.
  std::vector<std::string_view> foldersAt(std::string_view path) const {
    std::vector<std::string_view> folders{root_};
    for (const std::string_view name : split(path, '/')) {
      if (!name.empty()) folders = subfolders(folders, name);
    }
    return folders;
  }

  std::vector<std::string_view> subfolders(const std::vector<std::string_view>& parents,
                                           std::string_view name) const {
    std::vector<std::string_view> found;
    for (const std::string_view parent : parents) {
      const auto& folders = listingOf(parent).folders;
      const auto spellings = folders.find(name);
      if (spellings == folders.end()) continue;
      for (const auto& [spelling, real] : spellings->second) {
        if (std::count(found.begin(), found.end(), real) == 0) found.emplace_back(real);
      }
    }
    return found;
  }

  const Listing& listingOf(std::string_view folder) const {
    return listings_.get(folder, [&] { return listFolder(files_, folder); });
  }

  const FileSource& files_;
  std::string root_;
  LazyMap<std::string_view, Listing> listings_;  // the keys point into `root_` and the listings
};

}  // namespace

std::unique_ptr<FileTree> openFolder(const FileSource& files, const Path& folder) {
  std::error_code error;
  if (files.kindOf(folder, error) != FileKind::Folder) {
    fail(ErrorKind::Io, "cannot mount {}: {}", folder.string(),
         error ? error.message() : "it is not a folder");
  }
  return std::make_unique<FolderTree>(files, folder);
}

}  // namespace bsp_to_glb::assets
