#pragma once

#include <string>

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {

enum class ZipMethod : std::uint16_t { Stored = 0, Deflate = 8, Lzma = 14 };

/// Builds a ZIP archive, such as a map's pakfile. Names are written as given, unsafe ones too.
class ZipBuilder {
 public:
  ZipBuilder& add(std::string_view name, ByteSpan content, ZipMethod method = ZipMethod::Stored);
  ZipBuilder& add(std::string_view name, std::string_view content,
                  ZipMethod method = ZipMethod::Stored) {
    return add(name, asBytes(content), method);
  }

  /// Valve's tools end a pakfile with a 32-byte comment.
  Bytes bytes(std::string_view comment = {}) const;

 private:
  ByteWriter entries_;
  ByteWriter directory_;
  std::uint16_t count_ = 0;
};

}  // namespace bsp_to_glb::test
