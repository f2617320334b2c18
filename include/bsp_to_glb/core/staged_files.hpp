#pragma once

#include <cstdio>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "bsp_to_glb/core/interruption.hpp"
#include "bsp_to_glb/core/output_sink.hpp"

namespace bsp_to_glb {

/// The sink that writes to the disk. Each file is written under a temporary name beside its
/// destination, and `commit` renames them all. Without `commit`, and after an interruption, the
/// disk is left as it was found.
class StagedFiles : public OutputSink {
 public:
  ~StagedFiles() override { discard(); }

  void stream(const Path& path, const Produce& produce) override;
  void createFolder(const Path& folder) override;
  std::vector<Written> commit() override;
  std::optional<Path> scratchFolder(const Path& output) const override;
  /// Removes what was staged, and refuses further writes. Safe while other threads write.
  void discard();

 private:
  struct Entry {
    Path named;      // as the user gave it
    Path temporary;  // empty for a device or pipe, which is written in place
    std::size_t size = 0;
  };
  void holdStandardOutput(const Path& path, const Produce& produce);
  std::FILE* open(const Path& named, const Path& destination);
  std::FILE* openInPlace(const Path& named, const Path& destination);
  void createFolderLocked(const Path& folder);

  std::mutex mutex_;
  std::map<Path, Entry> byDestination_;
  std::vector<Path> createdFolders_;
  /// What goes to stdout waits here, so that a run that fails has printed nothing.
  std::optional<Path> standardOutputName_;
  std::vector<Bytes> standardOutput_;
  bool discarded_ = false;
  OnInterruption guard_{[this] { discard(); }};
};

}  // namespace bsp_to_glb
