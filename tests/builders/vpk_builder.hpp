#pragma once

#include <map>
#include <string>

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {

constexpr std::uint16_t kInVpkDirectory = 0x7FFF;

struct VpkPlace {
  std::uint16_t part = kInVpkDirectory;
  std::uint16_t preloadSize = 0;
};

class VpkBuilder {
 public:
  VpkBuilder& add(std::string_view path, std::string_view content, VpkPlace place = {});

  /// The directory file. Version 0 has no header.
  Bytes bytes(std::uint32_t version = 2) const;
  /// The content of `<stem>_NNN.vpk`.
  ByteSpan part(std::uint16_t number) const { return parts_.at(number).bytes(); }

 private:
  std::map<std::string, std::map<std::string, ByteWriter>> byExtensionAndFolder_;
  std::map<std::uint16_t, ByteWriter> parts_{{kInVpkDirectory, {}}};
};

}  // namespace bsp_to_glb::test
