#pragma once

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/core/warnings.hpp"

namespace bsp_to_glb::assets {

constexpr WarningKind kUnreadableAsset{"unreadableAsset",
                                       "Game files that could not be read count as missing"};

struct Mount {
  std::string id;  // how outputs name it; never a local path
  Path location;
  std::unique_ptr<const FileTree> tree;
};

/// Folders and archives in search order. Once filled, it can serve every thread and every map.
class Mounts {
 public:
  struct Hit {
    const Mount* mount;
    Blob content;
  };

  explicit Mounts(const FileSource& files) : files_(&files) {}

  /// Where the mounts, and the loose files around them, are read from.
  const FileSource& files() const { return *files_; }
  void add(Mount mount) { mounts_.push_back(std::move(mount)); }
  const std::vector<Mount>& all() const { return mounts_; }

  /// From the first mount that has `path`, in any case and with either slash. If that copy is
  /// unreadable or has a wrong CRC this throws an `Io` error, and tries no later mount.
  std::optional<Hit> read(std::string_view path) const;
  /// The canonical paths that start and end so, such as "maps/" and ".bsp"; sorted and distinct.
  std::vector<std::string> list(std::string_view prefix, std::string_view suffix) const;

 private:
  const FileSource* files_;
  std::vector<Mount> mounts_;
};

}  // namespace bsp_to_glb::assets
