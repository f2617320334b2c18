#include "bsp_to_glb/formats/map_format.hpp"

#include <array>

#include "bsp_to_glb/core/bzip2.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/map/map.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/formats/vmf/vmf.hpp"

namespace bsp_to_glb {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view start;
  std::string_view description;
};

constexpr std::array<Signature, 20> kOtherFiles{{
    {"PSBV", "a console map (Xbox 360 or PlayStation 3, big-endian); use the PC version"},
    {"rBSP", "a Titanfall or Apex Legends map, which is not supported"},
    {"IBSP\x2e\0\0\0"sv, "a compiled Quake 3 map, which is not supported"},
    {"IBSP", "a compiled map for a Quake 3 descendant or Call of Duty, which is not supported"},
    {"RBSP", "a compiled Jedi Knight or Soldier of Fortune II map, which is not supported"},
    {"FBSP", "a compiled Warsow map, which is not supported"},
    {"\x34\x12\xaa\x55", "a VPK archive, not a map"},
    {"PACK", "a Quake PAK archive, not a map"},
    {"Version ", "a Doom 3 or Quake 4 map, which is not supported"},
    {"iwmap", "a Call of Duty map, which is not supported"},
    {"\xff\xfe", "UTF-16 text; save it as UTF-8"},
    {"\xfe\xff", "UTF-16 text; save it as UTF-8"},
    {"GMAD", "a Garry's Mod addon, not a map"},
    {"PK\x03\x04", "a ZIP archive, not a map"},
    {"glTF", "a GLB already, not a map"},
    {"Rar!", "a RAR archive; unpack the map from it first"},
    {"7z\xbc\xaf", "a 7-Zip archive; unpack the map from it first"},
    {"\x1f\x8b", "a gzip file; unpack it first"},
    {"version https://git-lfs", "a Git LFS pointer; fetch the map with `git lfs pull`"},
    {"<", "a web page (HTML or XML), not a map; the download probably failed"},
}};

}  // namespace

Blob withoutBzip2(const Blob& file, ThreadPool* pool) {
  if (!file.text().starts_with("BZh")) return file;
  return decodeBzip2(file.bytes(),
                     std::min(limits::kFileBytes, limits::kUnpackedBytes(file.size())), pool);
}

MapFormat identifyMap(ByteSpan file) {
  const std::string_view bytes = asText(file);
  if (bytes.starts_with("VBSP")) return MapFormat::SourceBsp;
  if (quake::isBsp(file)) return MapFormat::QuakeBsp;
  if (quake::identifyModel(file)) return MapFormat::QuakeModel;
  if (bytes.starts_with("IDST")) return MapFormat::SourceModel;
  if (bytes.empty()) fail("the file is empty");
  if (vmf::looksLikeVmf(bytes)) return MapFormat::Vmf;
  if (map::looksLikeMap(bytes)) return MapFormat::QuakeMap;
  const std::string_view text = trim(withoutByteOrderMark(bytes));
  for (const Signature& other : kOtherFiles) {
    if (text.starts_with(other.start))
      fail(ErrorKind::Unsupported, "this is {}", other.description);
  }
  fail(
      "this is no model or texture, and not a .vmf, a .map or a compiled map, which for Source "
      "starts with \"VBSP\"");
}

}  // namespace bsp_to_glb
