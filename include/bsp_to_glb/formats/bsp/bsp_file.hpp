#pragma once

#include <array>
#include <optional>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/lazy.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/formats/bsp/lumps.hpp"

namespace bsp_to_glb::bsp {

struct GameLump {
  std::uint16_t version;
  Blob data;
};

/// The container of a compiled Source map: its directory and the bytes of its lumps. A compressed
/// lump is unpacked once, on first use, by any thread.
class BspFile {
 public:
  /// Throws unless `file` starts with the header of a map that we can read.
  explicit BspFile(const Blob& file);

  /// Replaces one lump with the content of an .lmp file. Call it before reading any lump.
  void applyPatch(const Blob& patch);

  std::int32_t version() const { return version_; }
  std::int32_t lumpVersion(Lump lump) const { return entry(lump).version; }
  /// Strata's records are wider. It raises the version of each lump that it changes.
  bool isWide(Lump lump) const;

  /// The unpacked size. Nothing is unpacked to tell it.
  std::size_t size(Lump lump) const;
  bool has(Lump lump) const { return entry(lump).length != 0; }
  /// Whether the file ends before the lump does. Reading such a lump throws.
  bool isCut(Lump lump) const;
  bool isCompressed(Lump lump) const;
  std::vector<Lump> cutLumps() const;

  const Blob& data(Lump lump) const;
  ByteView view(Lump lump) const { return {lumpName(lump), data(lump).bytes()}; }
  /// Unpacks side by side, largest first. Errors wait for whoever reads the lump.
  void unpack(std::vector<Lump> lumps, ThreadPool& pool) const;

  /// A child of the game lump by its four-letter id, such as "sprp".
  std::optional<GameLump> gameLump(std::string_view id) const;

 private:
  struct Entry {
    Blob file;  // the map, or the patch that replaces this lump
    std::size_t offset = 0;
    std::size_t length = 0;
    std::int32_t version = 0;
    Lazy<Blob> unpacked;
  };
  const Entry& entry(Lump lump) const { return entries_[static_cast<std::size_t>(lump)]; }
  ByteView stored(Lump lump) const;
  void refuseOtherBranches() const;
  void requireBoundedTotal(std::size_t fileSize) const;

  std::int32_t version_ = 0;
  std::array<Entry, kLumpCount> entries_;
};

}  // namespace bsp_to_glb::bsp
