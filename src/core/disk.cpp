
#include "bsp_to_glb/core/disk.hpp"

#include <cerrno>
#include <cstdlib>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/platform.hpp"

namespace bsp_to_glb {
namespace {

namespace fs = std::filesystem;

/// Below this, copying costs less than mapping and unmapping.
constexpr std::size_t kSmallestMapping = 64 * kKiB;

[[noreturn]] void failToRead(const Path& path, const std::error_code& cause) {
  rethrowIfExhausted(cause);
  fail(ErrorKind::Io, "cannot read {}: {}", path.string(), cause.message());
}

Blob readToEnd(std::FILE* file, std::size_t expectedSize, const Path& path) {
  Bytes bytes;
  // One byte more than expected, so that the first read finds the end.
  for (std::size_t step = expectedSize + 1; std::feof(file) == 0; step = kSmallestMapping) {
    const std::size_t used = bytes.size();
    if (used > limits::kFileBytes) failToRead(path, {EFBIG, std::generic_category()});
    if (std::ferror(file) != 0) failToRead(path, {errno, std::generic_category()});
    bytes.resize(used + step);
    bytes.resize(used + std::fread(&bytes[used], 1, step, file));
  }
  return Blob(std::move(bytes));
}

Blob readFile(const Path& path) {
  if (path == kStandardStream) return readToEnd(stdin, 0, path);
  std::error_code error;
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      platform::openFile(path, platform::OpenFor::Reading, error));
  if (error) failToRead(path, error);
  const std::size_t size = platform::sizeOf(file.get());
  if (size < kSmallestMapping) return readToEnd(file.get(), size, path);
  Blob mapped = platform::mapFile(file.get(), path, size, error);
  if (error) failToRead(path, error);
  return mapped;
}

FileKind kindOfStatus(const fs::file_status& status) {
  if (is_regular_file(status)) return FileKind::File;
  if (is_directory(status)) return FileKind::Folder;
  return exists(status) ? FileKind::Stream : FileKind::Absent;
}

/// A folder's listing tells the kind of all but links, so this makes no system call for them.
FileKind kindOfEntry(const fs::directory_entry& entry) {
  std::error_code dangling;
  if (entry.is_regular_file(dangling)) return FileKind::File;
  return entry.is_directory(dangling) ? FileKind::Folder : kindOfStatus(entry.status(dangling));
}

class Disk : public FileSource {
 public:
  Blob read(const Path& path) const override { return readFile(path); }

  bool hasChanged(ByteSpan content) const override { return platform::isInChangedFile(content); }

  FileKind kindOf(const Path& path, std::error_code& whyAbsent) const override {
    return kindOfStatus(fs::status(path, whyAbsent));
  }

  std::optional<std::size_t> sizeOf(const Path& path) const override {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    return error ? std::nullopt : std::optional<std::size_t>(size);
  }

  std::vector<FolderEntry> list(const Path& folder, std::error_code& error) const override {
    std::vector<FolderEntry> entries;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      std::error_code ignored;
      entries.push_back({.name = entry->path().filename().string(),
                         .kind = kindOfEntry(*entry),
                         .isLink = entry->is_symlink(ignored)});
    }
    rethrowIfExhausted(error);
    return entries;
  }

  bool isLink(const Path& path) const override {
    std::error_code absent;
    return fs::is_symlink(path, absent);
  }

  Path resolve(const Path& path) const override {
    std::error_code error;
    const Path absolute = fs::absolute(path, error);
    const Path resolved = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal() : resolved;
  }

  bool isSameFile(const Path& a, const Path& b) const override {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
  }

  std::vector<Path> homeFolders() const override {
    std::vector<Path> folders;
    for (const char* variable : {"HOME", "USERPROFILE"}) {
      const char* home = std::getenv(variable);
      if (home != nullptr && *home != '\0') folders.push_back(resolve(home));
    }
    return folders;
  }

  Path temporaryFolder() const override {
    std::error_code none;
    return resolve(fs::temp_directory_path(none));
  }
};

}  // namespace

const FileSource& disk() {
  static const Disk instance;
  return instance;
}

}  // namespace bsp_to_glb
