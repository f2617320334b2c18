#pragma once

#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::convert {

/// What a map became, and from what. It holds no time and no local path.
struct MapRecord {
  struct Output {
    std::string path;  // in the campaign's folder, with forward slashes
    std::size_t size;
    std::string sha256;
    std::uint32_t crc;  // several times as fast to check
  };
  struct Warning {
    std::string code;
    std::string message;
    std::vector<std::string> items;
  };
  struct Missing {
    std::string kind;
    std::string path;
  };

  /// A hash of the converter's version, the options and the map.
  std::string inputs;
  /// What the map looked for in the mounts and near itself, and a hash of what it found there.
  std::vector<std::string> lookups;
  std::string assets;

  std::size_t triangles = 0;
  std::vector<Output> outputs;
  std::vector<Warning> warnings;
  std::vector<Missing> missingAssets;
  std::vector<std::string> levelChanges;
  /// Only in a site.
  std::string gameMode;
};

/// The fields that campaign.json shows of a record.
void writeResults(JsonWriter& json, const MapRecord& record);

void writeRecord(JsonWriter& json, const MapRecord& record);

/// Nothing if the file is absent, damaged or of another version.
std::optional<MapRecord> readRecord(const Path& file);

}  // namespace bsp_to_glb::convert
