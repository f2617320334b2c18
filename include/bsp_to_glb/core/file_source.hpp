#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/core/bytes.hpp"

namespace bsp_to_glb {

using Path = std::filesystem::path;

/// As an input it means stdin, and as an output stdout.
constexpr std::string_view kStandardStream = "-";

inline bool isStandardOutput(const Path& path) {
  return path == kStandardStream || path == "/dev/stdout" || path == "/dev/fd/1" ||
         path == "/proc/self/fd/1";
}

enum class FileKind {
  Absent,  // or out of reach, or a link that leads nowhere
  File,
  Folder,
  Stream,  // a pipe or a device
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::Absent;
  bool isLink = false;
};

/// Where a conversion reads its files: the disk, or a stand-in for it. Links are followed unless a
/// function says otherwise. Any thread may call.
class FileSource {
 public:
  FileSource() = default;
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  virtual ~FileSource() = default;

  /// The whole file. Throws an `Io` error that names the path.
  virtual Blob read(const Path& path) const = 0;
  /// Whether the file behind bytes that `read` gave has been written to since. They may then be
  /// a mixture of the old content, the new, and zeros.
  virtual bool hasChanged(ByteSpan /*content*/) const { return false; }
  /// `whyAbsent` receives the reason if the answer is `Absent`.
  virtual FileKind kindOf(const Path& path, std::error_code& whyAbsent) const = 0;
  /// Nothing unless it is a file.
  virtual std::optional<std::size_t> sizeOf(const Path& path) const = 0;
  /// What a folder holds, in any order. If `error` is set, the list may be incomplete.
  virtual std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const = 0;
  /// Whether the path itself is a link, wherever it leads.
  virtual bool isLink(const Path& path) const = 0;
  /// `path` made absolute with its links followed, so that two names of one file compare equal.
  virtual Path resolve(const Path& path) const = 0;
  /// Whether both exist and are one file. Unlike `resolve`, this sees through hard links too.
  virtual bool isSameFile(const Path& a, const Path& b) const = 0;
  /// The user's home folders, and the folder for temporary files.
  virtual std::vector<Path> homeFolders() const = 0;
  virtual Path temporaryFolder() const = 0;

  FileKind kindOf(const Path& path) const {
    std::error_code ignored;
    return kindOf(path, ignored);
  }
  bool exists(const Path& path) const { return kindOf(path) != FileKind::Absent; }
  bool isFile(const Path& path) const { return kindOf(path) == FileKind::File; }
  bool isFolder(const Path& path) const { return kindOf(path) == FileKind::Folder; }
};

/// `path` from the current folder, without "." and "..". Its links stay as they are.
inline Path absolutePath(const Path& path) {
  std::error_code ignored;
  return std::filesystem::absolute(path, ignored).lexically_normal();
}

}  // namespace bsp_to_glb
