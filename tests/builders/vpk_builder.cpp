#include "builders/vpk_builder.hpp"

#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb::test {

using U32 = std::uint32_t;

VpkBuilder& VpkBuilder::add(std::string_view path, std::string_view content, VpkPlace place) {
  const Path file(path);
  const std::string extension = file.has_extension() ? file.extension().string().substr(1) : " ";
  const std::string folder = file.has_parent_path() ? file.parent_path().string() : " ";
  const std::string_view rest = content.substr(place.preloadSize);
  ByteWriter& data = parts_[place.part];

  ByteWriter& entries = byExtensionAndFolder_[extension][folder];
  entries.text(file.stem().string()).zeros(1);
  entries.put(crc32(asBytes(content)), place.preloadSize, place.part, static_cast<U32>(data.size()),
              static_cast<U32>(rest.size()), std::uint16_t{0xFFFF});
  entries.text(content.substr(0, place.preloadSize));
  data.text(rest);
  return *this;
}

Bytes VpkBuilder::bytes(std::uint32_t version) const {
  ByteWriter tree;
  for (const auto& [extension, folders] : byExtensionAndFolder_) {
    tree.text(extension).zeros(1);
    for (const auto& [folder, entries] : folders) {
      tree.text(folder).zeros(1).append(entries.bytes()).zeros(1);
    }
    tree.zeros(1);
  }
  tree.zeros(1);

  ByteWriter out;
  if (version >= 1) out.put(U32{0x55AA1234}, version, static_cast<U32>(tree.size()));
  if (version >= 2) out.put(static_cast<U32>(part(kInVpkDirectory).size())).zeros(12);
  return out.append(tree.bytes()).append(part(kInVpkDirectory)).take();
}

}  // namespace bsp_to_glb::test
