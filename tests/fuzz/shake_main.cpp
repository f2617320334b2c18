// The quick, repeatable stand-in for libFuzzer, which needs no special build.
#include <array>
#include <cstring>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

constexpr std::string_view kUsage = R"(Usage: shake TARGET MUTATIONS FOLDER FILE...
Gives TARGET each file, and unless MUTATIONS is 0 each of its prefixes and that many mutations.
Keeps the distinct GLBs in FOLDER. Prints how many of each kind of input were accepted.
)";

Bytes mutated(ByteSpan file, std::mt19937& chance) {
  constexpr std::array<std::uint32_t, 9> kEdgeValues{
      0,          1,          0xFFFF,     0x7FFFFFFF, 0x80000000,
      0xFFFFFFFF, 0x7FC00000, 0x7F800000, 0x7F7FFFFF};  // NaN, infinity and the largest float
  constexpr std::string_view kSyntax = "{}[]()\"\\/ \n-.9e";
  Bytes bytes(file.begin(), file.end());
  for (std::size_t edits = 1 + chance() % 3; edits > 0; --edits) {
    const std::size_t at = chance() % bytes.size();
    const std::size_t kind = chance() % 3;
    if (kind == 0 && at / 4 * 4 + 4 <= bytes.size()) {
      std::memcpy(&bytes[at / 4 * 4], &kEdgeValues[chance() % kEdgeValues.size()], 4);
    } else {
      bytes[at] =
          static_cast<std::uint8_t>(kind == 1 ? kSyntax[chance() % kSyntax.size()] : chance());
    }
  }
  // The pipeline chooses its options by the size.
  bytes.resize(bytes.size() + chance() % 8, '\n');
  bytes.shrink_to_fit();
  return bytes;
}

bool accepts(Target target, Bytes input, const Path& folder) {
  try {
    const Blob glb = target(Blob(std::move(input)));
    if (!glb.empty()) {
      std::ofstream(folder / (sha256Hex(glb.bytes()) + ".glb"), std::ios::binary) << glb.text();
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

void shake(Target target, std::int32_t mutations, const Path& folder, const Path& path) {
  const Blob file = disk().read(path);
  const auto first = [&](std::size_t size) {
    return Bytes(file.bytes().data(), file.bytes().data() + size);
  };
  const bool whole = accepts(target, first(file.size()), folder);
  std::size_t prefixes = 0;
  // The files after a map are cut short by their own parsers' targets, at far less cost.
  const bool isPipeline = target == findTarget("pipeline");
  const std::size_t end = isPipeline ? splitFiles(file, 1).front().size() : file.size();
  for (std::size_t size = 0; size < end && mutations > 0; ++size) {
    prefixes += accepts(target, first(size), folder) ? 1 : 0;
  }
  std::mt19937 chance(crc32(file.bytes()));
  std::size_t mutants = 0;
  for (std::int32_t i = 0; i < mutations; ++i) {
    mutants += accepts(target, mutated(file.bytes(), chance), folder) ? 1 : 0;
  }
  fmt::print("{{\"whole\": {}, \"prefixes\": {}, \"mutations\": {}}}\n", whole, prefixes, mutants);
}

}  // namespace
}  // namespace bsp_to_glb::fuzz

int main(int argc, char** argv) {
  using namespace bsp_to_glb;
  if (argc < 5) {
    fmt::print(stderr, "{}", fuzz::kUsage);
    return 1;
  }
  for (int i = 4; i < argc; ++i) {
    fuzz::shake(fuzz::findTarget(argv[1]), leadingInt(argv[2]), argv[3], argv[i]);
  }
}
