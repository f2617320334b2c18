#include "bsp_to_glb/core/staged_files.hpp"

#include <cerrno>
#include <system_error>

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/platform.hpp"
#include "bsp_to_glb/core/temporary_names.hpp"

namespace bsp_to_glb {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void failToWrite(const Path& path, const std::error_code& cause) {
  rethrowIfExhausted(cause);
  fail(ErrorKind::Io, "cannot write {}: {}", path.string(), cause.message());
}

[[noreturn]] void failToWrite(const Path& path, int cause = errno) {
  failToWrite(path, std::error_code(cause, std::generic_category()));
}

}  // namespace

void StagedFiles::holdStandardOutput(const Path& path, const Produce& produce) {
  std::vector<Bytes> pieces;
  produce([&](ByteSpan bytes) {
    if (!bytes.empty()) pieces.emplace_back(bytes.begin(), bytes.end());
  });
  const std::lock_guard lock(mutex_);
  if (standardOutputName_) fail(ErrorKind::Usage, "two outputs would be written to stdout");
  standardOutputName_ = path;
  standardOutput_ = std::move(pieces);
}

void StagedFiles::stream(const Path& path, const Produce& produce) {
  if (isStandardOutput(path)) {
    holdStandardOutput(path, produce);
    return;
  }
  const Path destination = disk().resolve(path);
  constexpr std::size_t kBufferSize = 64 * kKiB;
  const std::unique_ptr<char[]> buffer(new char[kBufferSize]);
  const auto close = [](std::FILE* unfinished) { std::fclose(unfinished); };
  std::unique_ptr<std::FILE, decltype(close)> file(open(path, destination));
  std::setvbuf(file.get(), buffer.get(), _IOFBF, kBufferSize);

  std::size_t size = 0;
  produce([&](ByteSpan bytes) {
    if (bytes.empty()) return;
    if (std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size()) failToWrite(path);
    size += bytes.size();
  });
  if (std::fclose(file.release()) != 0) failToWrite(path);

  const std::lock_guard lock(mutex_);
  byDestination_[destination].size = size;
}

std::FILE* StagedFiles::open(const Path& named, const Path& destination) {
  std::error_code absent;
  const fs::file_status status = fs::status(named, absent);
  if (fs::is_directory(status)) failToWrite(named, EISDIR);
  // Renaming over /dev/null or a pipe would replace it with a plain file.
  if (fs::is_other(status)) return openInPlace(named, destination);

  const std::lock_guard lock(mutex_);
  if (discarded_) failToWrite(named, ECANCELED);
  if (byDestination_.contains(destination)) {
    fail(ErrorKind::Usage, "two outputs would be written to {}", named.string());
  }
  createFolderLocked(destination.parent_path());
  const Path temporary = destination.parent_path() / temporaryName();
  std::error_code error;
  std::FILE* file = platform::openFile(temporary, platform::OpenFor::Creating, error);
  if (error) failToWrite(named, error);
  byDestination_[destination] = {named, temporary};
  return file;
}

std::FILE* StagedFiles::openInPlace(const Path& named, const Path& destination) {
  {
    const std::lock_guard lock(mutex_);
    if (discarded_) failToWrite(named, ECANCELED);
    byDestination_[destination] = {named};
  }
  // Without the lock: a pipe waits here for its reader, and `discard` must not wait with it.
  std::error_code error;
  std::FILE* file = platform::openFile(named, platform::OpenFor::Overwriting, error);
  if (error) failToWrite(named, error);
  return file;
}

std::optional<Path> StagedFiles::scratchFolder(const Path& output) const {
  if (isStandardOutput(output) || disk().kindOf(output) == FileKind::Stream)
    return disk().temporaryFolder();
  // The output's own disk comes first, because the folder for temporary files may be in memory.
  Path folder = disk().resolve(output).parent_path();
  while (folder.has_relative_path() && !disk().isFolder(folder)) folder = folder.parent_path();
  return folder;
}

void StagedFiles::createFolder(const Path& folder) {
  const std::lock_guard lock(mutex_);
  if (discarded_) failToWrite(folder, ECANCELED);
  createFolderLocked(disk().resolve(folder));
}

void StagedFiles::createFolderLocked(const Path& folder) {
  std::error_code error;
  if (fs::is_directory(folder, error)) return;
  if (folder.has_relative_path()) createFolderLocked(folder.parent_path());
  if (fs::create_directory(folder, error)) createdFolders_.push_back(folder);
  if (error)
    fail(ErrorKind::Io, "cannot create the folder {}: {}", folder.string(), error.message());
}

std::vector<OutputSink::Written> StagedFiles::commit() {
  std::vector<Written> written;
  // Without the lock: a pipe may wait for its reader, and `discard` must not wait with it.
  if (standardOutputName_) {
    written.push_back({.path = *standardOutputName_, .size = 0});
    for (const Bytes& piece : standardOutput_) {
      if (std::fwrite(piece.data(), 1, piece.size(), stdout) != piece.size()) failToWrite("stdout");
      written.back().size += piece.size();
    }
    if (std::fflush(stdout) != 0) failToWrite("stdout");
  }

  const std::lock_guard lock(mutex_);
  if (discarded_) fail(ErrorKind::Io, "the run was cancelled");
  std::error_code error;
  // Another output may have made a folder of this name since. Find out before anything moves.
  for (const auto& [destination, entry] : byDestination_) {
    if (fs::is_directory(destination, error)) failToWrite(entry.named, EISDIR);
  }
  for (const auto& [destination, entry] : byDestination_) {
    error.clear();
    if (!entry.temporary.empty()) platform::replaceFile(entry.temporary, destination, error);
    if (error) failToWrite(entry.named, error);
    written.push_back({entry.named, entry.size});
  }
  byDestination_.clear();
  createdFolders_.clear();
  return written;
}

void StagedFiles::discard() {
  const std::lock_guard lock(mutex_);
  discarded_ = true;
  std::error_code ignored;
  for (const auto& [destination, entry] : byDestination_) fs::remove(entry.temporary, ignored);
  for (; !createdFolders_.empty(); createdFolders_.pop_back()) {
    fs::remove(createdFolders_.back(), ignored);
  }
  byDestination_.clear();
}

}  // namespace bsp_to_glb
