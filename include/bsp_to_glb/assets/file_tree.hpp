#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::assets {

/// The files of one mount: a folder or an archive. Paths are canonical (see `canonicalPath`), and
/// any thread may call.
class FileTree {
 public:
  using Visit = std::function<void(std::string_view path)>;

  FileTree() = default;
  FileTree(const FileTree&) = delete;
  FileTree& operator=(const FileTree&) = delete;
  virtual ~FileTree() = default;

  /// Nothing if there is no such file. Throws if there is one that is unreadable or damaged.
  virtual std::optional<Blob> read(const std::string& path) const = 0;
  /// Whether there is such a file. An archive goes by its index, and reads nothing.
  virtual bool contains(const std::string& path) const { return read(path).has_value(); }

  /// Visits each file whose path starts with `prefix`, in any order and perhaps more than once.
  virtual void list(std::string_view prefix, const Visit& visit) const = 0;
};

/// Lists each subfolder when it is first needed, and follows symbolic links. Of names that differ
/// only by case, the first in byte order wins. As in a server's FastDL folder, `x.bz2` stands in
/// for `x`.
std::unique_ptr<FileTree> openFolder(const FileSource& files, const Path& folder);
/// `file` is the directory file. Its numbered parts are opened when they are first needed.
std::unique_ptr<FileTree> openVpk(const FileSource& files, const Path& file);
std::unique_ptr<FileTree> openGma(const FileSource& files, const Path& file);
std::unique_ptr<FileTree> openZip(const FileSource& files, const Path& file);
std::unique_ptr<FileTree> openPak(const FileSource& files, const Path& file);

/// The files of `tree` that lie under `folder`, which is canonical and ends with a slash.
std::unique_ptr<FileTree> subtreeOf(std::unique_ptr<FileTree> tree, std::string folder);

/// Whether the name ends in .vpk, .gma, .pak, .pk3 or .zip, or is that of an old Workshop download.
bool isArchiveName(const Path& path);
/// Whether the name is like that of pak01_003.vpk, which has data but no index.
bool isVpkPartName(const Path& path);
/// A folder, or an archive of the kind that its extension names.
std::unique_ptr<FileTree> openFileTree(const FileSource& files, const Path& path);

}  // namespace bsp_to_glb::assets
