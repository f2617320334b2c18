#pragma once

#include "bsp_to_glb/assets/map_files.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/output_sink.hpp"

namespace bsp_to_glb::output {

struct PakExport {
  enum class Status {
    Handled,
    Inert,      // its name is unsafe: listed, but not written
    Malformed,  // its data is damaged: listed with the size and CRC that it claims, not written
  };
  struct Entry {
    std::string path;
    Status status = Status::Handled;
    zip::Method method = zip::Method::Stored;
    std::size_t packedSize = 0;
    assets::Digest digest;
  };

  std::size_t archiveSize = 0;
  std::string archiveSha256;
  std::vector<Entry> entries;  // by lower-case path
};

/// Stages every file of a map's pakfile. Any damage is an error, as are names that differ only by
/// case. With `leniently`, an entry whose data is damaged is left out and warned about there.
/// `folder` must be new, so that no link inside it can lead elsewhere.
PakExport stagePak(const Blob& pakfile, const Path& folder, OutputSink& sink, ThreadPool& pool,
                   Warnings* leniently = nullptr);

void writePakManifest(JsonWriter& json, const PakExport& pak);

}  // namespace bsp_to_glb::output
