#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bsp_to_glb/core/files.hpp"

namespace bsp_to_glb::assets {

/// A folder or an archive. Paths are canonical (see `canonicalPath`), and any thread may call.
class FileSource {
 public:
  using Visit = std::function<void(std::string_view path)>;

  FileSource() = default;
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  virtual ~FileSource() = default;

  /// Nothing if there is no such file. Throws if there is one that is unreadable or damaged.
  virtual std::optional<Blob> read(const std::string& path) const = 0;
  /// Visits each file whose path starts with `prefix`, in any order and perhaps more than once.
  virtual void list(std::string_view prefix, const Visit& visit) const = 0;
};

/// Lists each subfolder when it is first needed, and follows symbolic links. Of names that differ
/// only by case, the first in byte order wins.
std::unique_ptr<FileSource> openFolder(const Path& folder);
/// `file` is the directory file. Its numbered parts are opened when they are first needed.
std::unique_ptr<FileSource> openVpk(const Path& file);
std::unique_ptr<FileSource> openGma(const Path& file);
std::unique_ptr<FileSource> openZip(const Path& file);
std::unique_ptr<FileSource> openPak(const Path& file);

/// Whether the name ends in .vpk, .gma, .pak or .zip.
bool isArchiveName(const Path& path);
/// Whether the name is like that of pak01_003.vpk, which has data but no index.
bool isVpkPartName(const Path& path);
/// A folder, or an archive of the kind that its extension names.
std::unique_ptr<FileSource> openSource(const Path& path);

}  // namespace bsp_to_glb::assets
