#pragma once

#include <string>
#include <vector>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb::test {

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

}  // namespace bsp_to_glb::test
