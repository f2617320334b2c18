#pragma once

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {

/// Builds a Garry's Mod addon of version 3.
class GmaBuilder {
 public:
  GmaBuilder& add(std::string_view name, std::string_view content);

  Bytes bytes() const;
  /// As one .lzma stream, like older workshop downloads.
  Bytes compressedBytes() const;

 private:
  ByteWriter index_;
  ByteWriter data_;
  std::uint32_t count_ = 0;
};

}  // namespace bsp_to_glb::test
