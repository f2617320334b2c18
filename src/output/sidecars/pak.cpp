#include "bsp_to_glb/output/sidecars/pak.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/job.hpp"
#include "bsp_to_glb/output/sidecars/material_manifest.hpp"

namespace bsp_to_glb::output {
namespace {

using Entry = PakExport::Entry;
using Status = PakExport::Status;

constexpr WarningKind kDamagedEntry{"damagedPakEntry",
                                    "Damaged files of the pakfile were not unpacked"};

struct PlannedEntry {
  const zip::Entry* packed;
  Entry listed;
};

PlannedEntry plan(const zip::Entry& entry) {
  if (entry.name.size() > limits::kPakNameBytes)
    fail("a name is longer than {} bytes", limits::kPakNameBytes);
  if (entry.name.find('\0') != std::string_view::npos) {
    fail("the name {} has a NUL in it", printable(entry.name));
  }
  const bool isInert = !assets::isSafeEntryName(entry.name);
  std::string path = isInert ? withForwardSlashes(entry.name) : assets::tidyPath(entry.name);
  for (const std::string_view segment : split(path, '/')) {
    if (!isInert && segment.size() > limits::kFileNameBytes) {
      fail("{} has a part longer than {} bytes", printable(path), limits::kFileNameBytes);
    }
  }
  const Status status = isInert ? Status::Inert : Status::Handled;
  return {&entry,
          {std::move(path), status, entry.method, entry.packedSize, {entry.size, entry.crc}}};
}

std::vector<PlannedEntry> planEntries(const zip::Archive& archive) {
  std::map<std::string, PlannedEntry> byLowerPath;
  archive.requireBoundedTotal();
  for (const zip::Entry& entry : archive.entries()) {
    if (entry.isFolder()) continue;

    const PlannedEntry planned = plan(entry);
    if (!byLowerPath.emplace(toLower(planned.listed.path), planned).second) {
      fail("two files are named {}, letter case aside", printable(planned.listed.path));
    }
  }

  std::vector<PlannedEntry> entries;
  entries.reserve(byLowerPath.size());
  for (auto& item : byLowerPath) entries.push_back(std::move(item.second));
  return entries;
}

/// Packers spell one folder in several letter cases. Windows keeps the spelling that comes first,
/// which must not be left to the threads.
void createFoldersInOrder(const std::vector<PlannedEntry>& planned, const Path& folder,
                          OutputSink& sink) {
  std::set<Path> folders{folder};
  for (const PlannedEntry& entry : planned) {
    if (entry.listed.status == Status::Handled)
      folders.insert((folder / entry.listed.path).parent_path());
  }
  for (const Path& each : folders) sink.createFolder(each);
}

Entry stageEntry(const zip::Archive& archive, const PlannedEntry& planned, const Path& folder,
                 OutputSink& sink, Warnings* leniently) {
  Entry entry = planned.listed;
  Blob content;
  try {
    content = within(printable(entry.path), [&] { return archive.read(*planned.packed); });
  } catch (const Error& error) {
    if (leniently == nullptr || error.kind() != ErrorKind::Invalid) throw;
    leniently->add(kDamagedEntry, error.what());
    entry.status = Status::Malformed;
    return entry;
  }
  entry.digest.sha256 = sha256Hex(content.bytes());
  if (entry.status == Status::Handled) sink.write(folder / entry.path, content.bytes());
  return entry;
}

struct EntryTotals {
  std::size_t entries = 0;
  std::size_t packedSize = 0;
  std::size_t size = 0;

  void add(const Entry& entry) {
    ++entries;
    packedSize += entry.packedSize;
    size += entry.digest.size;
  }
  void write(JsonWriter& json, std::string_view countKey) const {
    json.field(countKey, entries);
    json.field("compressedBytes", packedSize);
    json.field("decodedBytes", size);
  }
};

std::string_view nameOf(zip::Method method) {
  if (method == zip::Method::Stored) return "stored";
  return method == zip::Method::Deflate ? "deflate" : "lzma";
}

std::string_view nameOf(Status status) {
  if (status == Status::Handled) return "handled";
  return status == Status::Inert ? "inert" : "malformed";
}

void writeSummary(JsonWriter& json, const std::vector<Entry>& entries) {
  EntryTotals all;
  std::map<zip::Method, EntryTotals> byMethod;
  std::map<Status, std::size_t> byStatus;
  for (const Entry& entry : entries) {
    all.add(entry);
    byMethod[entry.method].add(entry);
    ++byStatus[entry.status];
  }
  all.write(json, "entryCount");
  json.object("coverage", [&] {
    for (const Status status : {Status::Handled, Status::Inert, Status::Malformed}) {
      json.field(nameOf(status), byStatus[status]);
    }
    for (const char* fatal : {"unsupported", "unknown"}) json.field(fatal, 0);
  });
  json.objects("methods", byMethod, [&](const std::pair<const zip::Method, EntryTotals>& method) {
    json.field("code", static_cast<unsigned>(method.first));
    json.field("name", nameOf(method.first));
    json.field("status", "handled");
    method.second.write(json, "entries");
  });
}

void writeEntry(JsonWriter& json, const Entry& entry) {
  json.field("path", entry.path);
  json.field("status", nameOf(entry.status));
  if (entry.status == Status::Inert) json.field("reason", "unsafeArchivePath");
  if (entry.status == Status::Malformed) json.field("reason", "damagedData");
  json.field("compressionMethod", static_cast<unsigned>(entry.method));
  json.field("compressionName", nameOf(entry.method));
  json.field("compressedBytes", entry.packedSize);
  json.field("decodedBytes", entry.digest.size);
  writeDigest(json, entry.digest);
}

}  // namespace

PakExport stagePak(const Blob& pakfile, const Path& folder, OutputSink& sink, ThreadPool& pool,
                   Warnings* leniently) {
  return within("pakfile", [&] {
    const zip::Archive archive(pakfile);
    if (!archive.damage().empty()) fail("{}", archive.damage());
    const std::vector<PlannedEntry> planned = planEntries(archive);
    createFoldersInOrder(planned, folder, sink);

    PakExport pak{.archiveSize = pakfile.size(), .entries = std::vector<Entry>(planned.size())};
    const auto stage = [&](std::size_t index) {
      pak.entries[index] = stageEntry(archive, planned[index], folder, sink, leniently);
    };
    pool.run({[&] { pak.archiveSha256 = sha256Hex(pakfile.bytes()); },
              [&] { pool.forEach(planned.size(), stage); }});
    return pak;
  });
}

void writePakManifest(JsonWriter& json, const PakExport& pak) {
  json.object([&] {
    json.field("schema", "bsp-to-glb/bsp-pak");
    json.field("version", 1);
    json.field("archiveBytes", pak.archiveSize);
    json.field("archiveContentHash", "sha256:" + pak.archiveSha256);
    writeSummary(json, pak.entries);
    json.objects("entries", pak.entries, [&](const Entry& entry) { writeEntry(json, entry); });
  });
}

void writePak(const Job& job, const Path& path) {
  const Path folder = path.has_filename() ? path : path.parent_path();
  const PakExport pak = stagePak(job.source().lumps().data(bsp::Lump::Pakfile), folder, job.sink(),
                                 job.pool(), &job.warnings());
  std::string& manifest = job.figures().statistics.bspPak;
  manifest = jsonText([&](JsonWriter& json) { writePakManifest(json, pak); });
  job.sink().writeJson(*job.pathOf(flag::kPakManifest),
                       [&](JsonWriter& json) { json.raw(manifest); });
}

}  // namespace bsp_to_glb::output
