#pragma once

#include <cstdio>
#include <memory>
#include <mutex>
#include <optional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb {

/// A scratch file for bytes that are made long before they can be written out, and would fill the
/// memory meanwhile. It loses its name as soon as it is open, so nothing is left however the run
/// ends. Any thread may append.
class Spool {
 public:
  /// The file is made in `folder`, when it is first needed.
  explicit Spool(Path folder) : folder_(std::move(folder)) {}

  /// Where the bytes start. Nothing if the folder cannot take them; the caller then keeps them.
  std::optional<std::size_t> append(ByteSpan bytes);
  /// All that was appended, mapped into memory. Call it last.
  Blob content() const;

 private:
  struct Close {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void open();

  Path folder_;
  Path path_;
  std::mutex mutex_;
  std::unique_ptr<std::FILE, Close> writer_;
  std::unique_ptr<std::FILE, Close> reader_;
  std::size_t size_ = 0;
};

}  // namespace bsp_to_glb
