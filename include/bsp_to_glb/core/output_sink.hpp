#pragma once

#include <functional>

#include "bsp_to_glb/core/file_source.hpp"

namespace bsp_to_glb {

class JsonWriter;

/// Where a conversion puts its outputs. None of them appears before `commit`, so a run that fails
/// leaves no trace. Any thread may write.
class OutputSink {
 public:
  using Append = std::function<void(ByteSpan)>;
  /// Hands the content of a file to `Append`, piece by piece.
  using Produce = std::function<void(const Append&)>;
  struct Written {
    Path path;
    std::size_t size;
  };

  OutputSink() = default;
  OutputSink(const OutputSink&) = delete;
  OutputSink& operator=(const OutputSink&) = delete;
  virtual ~OutputSink() = default;

  /// Creates the file's folder too.
  virtual void stream(const Path& path, const Produce& produce) = 0;
  /// Creates a folder and its parents.
  virtual void createFolder(const Path& folder) = 0;
  /// Makes all that was written appear, and lists it by path.
  virtual std::vector<Written> commit() = 0;
  /// A folder for a `Spool` of what will go into `output`, if this sink has a disk.
  virtual std::optional<Path> scratchFolder(const Path& /*output*/) const { return std::nullopt; }

  void write(const Path& path, ByteSpan bytes);
  void writeJson(const Path& path, const std::function<void(JsonWriter&)>& document);
};

}  // namespace bsp_to_glb
