#pragma once

#include <functional>
#include <string>

#include "bsp_to_glb/core/files.hpp"
#include "support/catch.hpp"

#define SKIP_WITHOUT_CORPUS()                                            \
  SKIP_UNLESS(std::filesystem::is_directory(bsp_to_glb::test::corpus()), \
              "no corpus at BSP_TO_GLB_CORPUS")

namespace bsp_to_glb::test {

/// BSP_TO_GLB_CORPUS, or ../shared/corpus. Tests run from the project's folder.
Path corpus();
/// The files anywhere under a folder of the corpus whose names end in `suffix`, sorted.
std::vector<Path> corpusFiles(const Path& folder, std::string_view suffix);

/// An empty folder that is removed with its content.
class TempFolder {
 public:
  TempFolder();
  ~TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;

  const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }
  /// Creates the file and its folders, and returns its path.
  Path write(const Path& name, ByteSpan bytes) const;
  Path write(const Path& name, std::string_view text) const { return write(name, asBytes(text)); }
  /// Every file and folder inside, relative and sorted.
  std::vector<std::string> list() const;

 private:
  Path path_;
};

/// Hands `decode` each proper prefix of `file` in an allocation of its own, so that
/// AddressSanitizer sees any overread. Returns how many were refused with an `Error`.
std::size_t refusedPrefixes(ByteSpan file, const std::function<void(const Blob&)>& decode);

}  // namespace bsp_to_glb::test
