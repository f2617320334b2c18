// The Sponge Schematic Specification, versions 2 and 3: NBT in gzip. Minecraft's X is the map's,
// its Y the map's Z, and its Z the map's -Y.
#include <algorithm>

#include <fmt/ranges.h>

#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/formats/minecraft/block_states.hpp"
#include "bsp_to_glb/image/run_deflate.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/schematic/voxels.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr int kWorldHeight = 384;
constexpr int kWorldBottom = -64;
/// Numbers of states are varints: seven bits to a byte, and this bit if another byte follows.
constexpr std::uint16_t kVarintContinues = 0x80;
constexpr WarningKind kTooTall{
    "tooTallForMinecraft",
    "the map is taller than Minecraft's world, and WorldEdit drops the rest"};

class NbtWriter {
 public:
  enum Tag : std::uint8_t {
    End = 0,
    Short = 2,
    Int = 3,
    ByteArray = 7,
    List = 9,
    Compound = 10,
    IntArray = 11
  };

  void open(Tag tag, std::string_view name) {
    bytes.push_back(tag);
    putBigEndian(name.size(), 2);
    bytes.insert(bytes.end(), name.begin(), name.end());
  }
  void close() { bytes.push_back(End); }
  void number(Tag tag, std::string_view name, std::int64_t value) {
    open(tag, name);
    putBigEndian(value, tag == Short ? 2 : 4);
  }
  void point(std::string_view name, const glm::ivec3& value) {
    number(IntArray, name, 3);
    for (int i = 0; i < 3; ++i) putBigEndian(value[i], 4);
  }
  void emptyList(std::string_view name) {
    open(List, name);
    bytes.push_back(Compound);
    putBigEndian(0, 4);
  }

  Bytes bytes;

 private:
  void putBigEndian(std::uint64_t value, int size) {
    for (int i = size - 1; i >= 0; --i) bytes.push_back(static_cast<std::uint8_t>(value >> 8 * i));
  }
};

/// The states by their numbers in the file: air, and then the commonest first.
struct NumberedStates {
  std::vector<std::string> states{"minecraft:air"};
  std::vector<std::uint16_t> numberOfCode = std::vector<std::uint16_t>(UINT16_MAX + 1);
  /// How many cells have a number that takes two bytes.
  std::size_t longCells = 0;

  explicit NumberedStates(const Voxels& voxels) {
    std::vector<std::pair<std::uint16_t, std::size_t>> counts(voxels.counts.begin(),
                                                              voxels.counts.end());
    std::stable_sort(counts.begin(), counts.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    for (const auto& [code, count] : counts) {
      const std::string state = voxels.palette.stateOf(Block::fromCode(code));
      const auto number = std::find(states.begin(), states.end(), state) - states.begin();
      if (number == std::ssize(states)) states.push_back(state);
      numberOfCode[code] = static_cast<std::uint16_t>(number);
      if (number >= kVarintContinues) longCells += count;
    }
  }
};

glm::ivec3 sizeInGame(const Voxels& voxels) {
  const glm::ivec3 size = voxels.last - voxels.first + 1;
  return {size.x, size.z, size.y};
}

/// All that comes before the cells.
Bytes headOf(const Voxels& voxels, const NumberedStates& numbered, std::uint32_t version) {
  using enum NbtWriter::Tag;
  const glm::ivec3 size = sizeInGame(voxels);
  const glm::ivec3 offset(voxels.first.x - voxels.origin.x, voxels.first.z - voxels.origin.z,
                          voxels.origin.y - voxels.last.y);
  NbtWriter nbt;
  if (version == 3) nbt.open(Compound, "");
  nbt.open(Compound, "Schematic");
  nbt.number(Int, "Version", version);
  nbt.number(Int, "DataVersion", minecraft::kDataVersion);
  nbt.open(Compound, "Metadata");
  for (int i = 0; i < 3 && version == 2; ++i)
    nbt.number(Int, fmt::format("WEOffset{}", "XYZ"[i]), offset[i]);
  nbt.close();
  nbt.number(Short, "Width", size.x);
  nbt.number(Short, "Height", size.y);
  nbt.number(Short, "Length", size.z);
  nbt.point("Offset", offset);
  if (version == 3) {
    nbt.open(Compound, "Blocks");
  } else {
    nbt.number(Int, "PaletteMax", std::ssize(numbered.states));
  }
  nbt.open(Compound, "Palette");
  for (std::int64_t i = 0; i < std::ssize(numbered.states); ++i)
    nbt.number(Int, numbered.states[i], i);
  nbt.close();
  nbt.emptyList("BlockEntities");
  nbt.number(
      ByteArray, version == 3 ? "Data" : "BlockData",
      std::int64_t{size.x} * size.y * size.z + static_cast<std::int64_t>(numbered.longCells));
  return std::move(nbt.bytes);
}

/// A row runs along X. Rows count from north to south, and then upwards.
void appendRow(const Voxels& voxels, const NumberedStates& numbered, std::size_t row,
               Bytes& bytes) {
  const std::size_t length = sizeInGame(voxels).z;
  glm::ivec3 cell(voxels.first.x, voxels.last.y - row % length, voxels.first.z + row / length);
  while (cell.x <= voxels.last.x) {
    const int count =
        std::min(BlockGrid::kSide - cell.x % BlockGrid::kSide, voxels.last.x + 1 - cell.x);
    if (const BlockGrid::Section* section = voxels.grid.section(voxels.grid.sectionAt(cell))) {
      for (const Block block :
           std::span(*section).subspan(BlockGrid::indexInSection(cell), count)) {
        const std::uint16_t number = numbered.numberOfCode[block.code];
        const bool isLong = number >= kVarintContinues;
        if (isLong) bytes.push_back(static_cast<std::uint8_t>(number | kVarintContinues));
        bytes.push_back(static_cast<std::uint8_t>(isLong ? number >> 7 : number));
      }
    } else {
      bytes.resize(bytes.size() + count);
    }
    cell.x += count;
  }
}

/// One gzip member (RFC 1952) of parts that are made and packed side by side.
void streamGzip(std::size_t partCount, const std::function<Bytes(std::size_t)>& partAt,
                ThreadPool& pool, const OutputSink::Append& append) {
  constexpr std::size_t kPartsAtOnce = 16;
  // The signature and the method, deflate; no flags, no time and no known system.
  append(Bytes{0x1F, 0x8B, 8, 0, 0, 0, 0, 0, 0, 0xFF});
  std::uint32_t crc = 0;
  std::uint32_t size = 0;
  for (std::size_t first = 0; first < partCount; first += kPartsAtOnce) {
    std::vector<std::pair<Bytes, Blob>> parts(std::min(kPartsAtOnce, partCount - first));
    pool.forEach(parts.size(), [&](std::size_t i) {
      parts[i].first = partAt(first + i);
      parts[i].second = deflateRuns(parts[i].first);
    });
    for (const auto& [plain, packed] : parts) {
      crc = crc32(plain, crc);
      size += static_cast<std::uint32_t>(plain.size());
      append(packed.bytes());
    }
  }
  const std::uint16_t emptyFinalBlock = 3;
  append(ByteWriter().put(emptyFinalBlock, crc, size).bytes());
}

void describe(const Job& job, const Voxels& voxels, const Path& path) {
  const glm::ivec3 size = sizeInGame(voxels);
  std::map<std::string, std::size_t> byName;
  std::size_t total = 0;
  for (const auto& [code, count] : voxels.counts) {
    const std::string state = voxels.palette.stateOf(Block::fromCode(code));
    byName[state.substr(0, state.find('[')).substr(state.find(':') + 1)] += count;
    total += count;
  }
  std::vector<std::pair<std::string, std::size_t>> names(byName.begin(), byName.end());
  std::stable_sort(names.begin(), names.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> commonest;
  for (const auto& [name, count] : std::span(names).first(std::min<std::size_t>(names.size(), 4)))
    commonest.push_back(fmt::format("{} {}%", name, (200 * count / total + 1) / 2));

  const int lowest = kWorldBottom + voxels.origin.z - voxels.first.z;
  const std::string name = isStandardOutput(path) ? "NAME" : printable(path.stem().string());
  job.figures().facts = {
      {"Size",
       fmt::format("{} wide, {} high and {} long, with {} blocks", size.x, size.y, size.z, total)},
      {"Blocks", fmt::format("{}", fmt::join(commonest, ", "))},
      {"Paste",
       fmt::format(
           "put it in WorldEdit's schematics folder, stand at a height of {} to {}, and type",
           lowest, lowest + std::max(kWorldHeight - size.y, 0))},
      {"", fmt::format("//schem load {}", name)},
      {"", "//paste"}};
  if (size.y <= kWorldHeight) return;
  const float fitting = voxels.grid.blockSize() * static_cast<float>(size.y) / (kWorldHeight - 3);
  job.warnings().add(kTooTall, fmt::format("{} blocks of {}; --block-size {} fits", size.y,
                                           kWorldHeight, std::ceil(fitting)));
}

}  // namespace

void writeSchematic(const Job& job, const Path& path) {
  constexpr std::size_t kPartBytes = kMiB;
  const Voxels voxels = voxelise(job.input(), job.options().schematic);
  const NumberedStates numbered(voxels);
  const std::uint32_t version = job.options().schematic.version;
  const glm::ivec3 size = sizeInGame(voxels);
  const std::size_t rows = static_cast<std::size_t>(size.y) * size.z;
  const std::size_t rowsInPart = kPartBytes / size.x;
  const auto partAt = [&](std::size_t part) {
    Bytes bytes = part == 0 ? headOf(voxels, numbered, version) : Bytes();
    const std::size_t end = std::min(rows, (part + 1) * rowsInPart);
    bytes.reserve(bytes.size() + (end - part * rowsInPart) * size.x);
    for (std::size_t row = part * rowsInPart; row < end; ++row)
      appendRow(voxels, numbered, row, bytes);
    // The compounds that `headOf` left open.
    if (end == rows) bytes.insert(bytes.end(), version == 3 ? 3 : 1, NbtWriter::End);
    return bytes;
  };
  job.sink().stream(path, [&](const OutputSink::Append& append) {
    streamGzip((rows - 1) / rowsInPart + 1, partAt, job.pool(), append);
  });
  describe(job, voxels, path);
}

}  // namespace bsp_to_glb::output
