#include "bsp_to_glb/convert/campaign/map_export.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/convert/campaign/local_paths.hpp"
#include "bsp_to_glb/convert/campaign/map_record.hpp"
#include "bsp_to_glb/convert/conversion.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/convert/size_advice.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/game/level_changes.hpp"

namespace bsp_to_glb::convert {
namespace {

/// SHA-256 of the whole would take longer than all else in a run that skips its maps. A change
/// escapes this only if each block that it touches keeps its CRC: one time in 2^32 for each.
std::string quickHash(ByteSpan file) {
  constexpr std::size_t kBlockSize = 16 * kKiB;
  std::vector<std::uint32_t> crcs;
  crcs.reserve(file.size() / kBlockSize + 1);
  for (std::size_t at = 0; at < file.size(); at += kBlockSize) {
    crcs.push_back(crc32(file.subspan(at, std::min(kBlockSize, file.size() - at))));
  }
  return fmt::format("{} {}", file.size(), sha256Hex(asBytes(crcs)));
}

AssetStamp stampNearby(const std::string& question, const std::optional<Blob>& answer) {
  return {.path = question, .content = answer ? quickHash(answer->bytes()) : ""};
}

std::string hashOf(const std::vector<AssetStamp>& stamps) {
  std::string text;
  for (const AssetStamp& stamp : stamps) text += stamp.path + '\0' + stamp.content + '\0';
  return sha256Hex(asBytes(text));
}

/// "models were not found (3); textures could not be decoded (1)". Advice is left to the index.
std::string inShort(const std::vector<MapRecord::Warning>& warnings) {
  std::string text;
  for (const MapRecord::Warning& warning : warnings) {
    text += (text.empty() ? "" : "; ") + warning.message.substr(0, warning.message.find(';'));
    if (!warning.items.empty()) text += fmt::format(" ({})", warning.items.size());
  }
  return text;
}

class MapExport : Campaign {
 public:
  MapExport(const ListedMap& map, const Campaign& campaign)
      : Campaign(campaign), map_(map), input_(std::filesystem::absolute(map.input)) {
    outcome_.name = map.name;
    outcome_.subject = map.subject;
    for (const Path& file : request.settings.importer.animationsFrom)
      localPaths_.hide(file.parent_path());
    localPaths_.hide(assets::fileOnDisk(disk(), input_).parent_path());
    localPaths_.hide(folder.root());
    if (const std::optional<Path>& file = request.settings.output.schematic.blockMap)
      localPaths_.hide(file->parent_path());
    for (const Path& file : request.settings.importer.qsmatFiles)
      localPaths_.hide(file.parent_path());
  }

  Outcome run() {
    try {
      succeed(upToDateRecord());
    } catch (const std::bad_alloc&) {
      failWith("out of memory");
    } catch (const std::exception& error) {
      failWith(error.what());
    }
    return std::move(outcome_);
  }

 private:
  MapRecord upToDateRecord() {
    if (!map_.fault.empty()) fail("{}", map_.fault);
    mount();
    // Hashed before the conversion reads it: a map that changes meanwhile is converted again.
    const Blob file = content.read(input_);
    const std::string inputs = hashInputs(file);
    std::optional<MapRecord> record =
        request.force ? std::nullopt : readRecord(folder.record(map_.name));
    outcome_.status = Outcome::Status::UpToDate;
    if (record && record->inputs == inputs && stillHolds(*record)) return std::move(*record);
    outcome_.status = Outcome::Status::Converted;
    return convertAndRecord(file, inputs);
  }

  void mount() {
    for (const Path& game : assets::gamesOf(disk(), request.settings.mounts, input_))
      localPaths_.rename(game, "game");
    content_ = content.contentFor(input_, warnings_);
    for (const assets::Mount& mount : content_.mounts.all())
      localPaths_.rename(mount.location, mount.id);
  }

  std::string hashInputs(const Blob& map) const {
    const importers::ImportOptions& importer = request.settings.importer;
    const std::string text = jsonText([&](JsonWriter& json) {
      json.array([&] {
        json.raw(buildMetadataJson());
        json.value(nameOf(request.settings.output.preset));
        json.base64(asBytes(request.flags));
        json.value(map_.name);
        json.value(content_.mounts.all().empty());
        for (const MapRecord::Warning& warning : neutralWarnings()) json.value(warning.items);
        json.value(quickHash(map.bytes()));
        for (const Path& patch : assets::findLumpPatches(disk(), input_))
          json.value(quickHash(disk().read(patch).bytes()));
        if (const Path lights = Path(input_).replace_extension(".rad"); disk().isFile(lights))
          json.value(quickHash(disk().read(lights).bytes()));
        if (const std::optional<Path>& file = request.settings.output.schematic.blockMap)
          json.value(quickHash(disk().read(*file).bytes()));
        // Only some maps read these, and for those an absent one is an error later on.
        for (const std::vector<Path>* files : {&importer.qsmatFiles, &importer.animationsFrom}) {
          for (const Path& file : *files)
            json.value(disk().isFile(file) ? quickHash(disk().read(file).bytes()) : "");
        }
      });
    });
    return sha256Hex(asBytes(text));
  }

  /// Whether the assets are as they were, and the outputs intact.
  bool stillHolds(const MapRecord& record) const {
    try {
      std::vector<AssetStamp> stamps;
      stamps.reserve(record.lookups.size());
      assets::NearbySearch search(input_, content_.mounts);
      for (const std::string& path : record.lookups) {
        stamps.push_back(assets::NearbyFiles::isQuestion(path)
                             ? stampNearby(path, search.answer(path))
                             : content.stamp(content_, path));
      }
      const auto isIntact = [&](const MapRecord::Output& output) {
        const Path file = folder.root() / output.path;
        return file_size(file) == output.size && crc32(disk().read(file).bytes()) == output.crc;
      };
      return hashOf(stamps) == record.assets &&
             std::all_of(record.outputs.begin(), record.outputs.end(), isIntact);
    } catch (const Error&) {
      return false;
    } catch (const std::filesystem::filesystem_error&) {
      return false;
    }
  }

  MapRecord convertAndRecord(const Blob& file, const std::string& inputs) {
    folder.makeRoomFor(map_.name, map_.outputName(request.settings));
    Request single{
        .input = input_,
        .outputs = {{output::flag::kOut, folder.root() / map_.outputName(request.settings)}},
        .settings = request.settings};
    settle(single);
    Timings timings;
    StagedFiles outputs;
    assets::NearbyFiles nearby;
    Conversion conversion(single, {.mounts = content_.mounts,
                                   .sink = outputs,
                                   .pool = pool,
                                   .timings = timings,
                                   .warnings = warnings_,
                                   .modelCache = &models,
                                   .imageCache = &images,
                                   .nearbyFiles = &nearby});
    const Result result = conversion.run(file);
    std::vector<AssetStamp> stamps = stampAssets(conversion.input());
    for (const auto& [question, answer] : nearby.answers())
      stamps.push_back(stampNearby(question, answer));
    if (request.timings) outcome_.timings = timings.table();
    for (const Path& place : result.searchPath) localPaths_.hide(place.parent_path());

    MapRecord record = recordOf(result);
    record.inputs = inputs;
    record.levelChanges = game::findLevelChanges(conversion.input().entities());
    for (const AssetStamp& stamp : stamps) record.lookups.push_back(stamp.path);
    record.assets = hashOf(stamps);
    StagedFiles files;
    files.writeJson(folder.record(map_.name), [&](JsonWriter& json) { writeRecord(json, record); });
    files.commit();
    return record;
  }

  /// What a Source map read from the mounts, or missed there.
  std::vector<AssetStamp> stampAssets(const importers::Input& input) const {
    // With nothing mounted, every lookup has the same answer.
    if (content_.mounts.all().empty() || input.gameFiles() == nullptr) return {};
    const assets::MapFiles& files = *input.gameFiles();
    const std::vector<std::string> paths = files.externalLookups();
    std::vector<AssetStamp> stamps(paths.size());
    constexpr std::size_t kFilesPerTask = 16;
    pool.forEach(paths.size(), kFilesPerTask, [&](std::size_t index) {
      const assets::AssetFile* file = files.open(paths[index]);
      stamps[index] = {
          .path = paths[index],
          .content = file != nullptr ? stampOf(file->mountId(), file->digest().sha256) : ""};
    });
    return stamps;
  }

  MapRecord recordOf(const Result& result) const {
    MapRecord record;
    record.triangles = result.figures.triangles;
    record.gameMode = result.gameMode;
    record.outputs = measureOutputs(result);
    record.warnings = neutralWarnings();
    for (const level::MissingAsset& asset : result.missingAssets) {
      record.missingAssets.push_back({std::string(asset.kind), asset.path});
    }

    return record;
  }

  std::vector<MapRecord::Output> measureOutputs(const Result& result) const {
    std::vector<std::string> paths;
    const auto add = [&](const Path& file) {
      paths.push_back(file.lexically_relative(folder.root()).generic_string());
    };
    for (const OutputSink::Written& file : result.files) add(file.path);
    for (const Path& file : result.sharedTextures) add(file);
    sortDistinct(paths);
    std::vector<MapRecord::Output> outputs(paths.size());
    pool.forEach(paths.size(), [&](std::size_t index) {
      const Blob file = disk().read(folder.root() / paths[index]);
      outputs[index] = {paths[index], file.size(), sha256Hex(file.bytes()), crc32(file.bytes())};
    });
    return outputs;
  }

  std::vector<MapRecord::Warning> neutralWarnings() const {
    std::vector<MapRecord::Warning> neutral;
    for (WarningGroup& group : warnings_.groups()) {
      for (std::string& item : group.items) item = localPaths_.removedFrom(std::move(item));
      sortDistinct(group.items);
      neutral.push_back(
          {std::string(group.kind.code), std::string(group.kind.summary), std::move(group.items)});
    }
    return neutral;
  }

  void succeed(const MapRecord& record) {
    outcome_.triangles = record.triangles;
    for (const MapRecord::Output& output : record.outputs) {
      outcome_.bytes += output.size;
      if (output.size > kLargeGlbBytes && output.path.ends_with(".glb"))
        outcome_.isLarge = request.settings.output.preset != Preset::Data;
    }
    outcome_.remarks = inShort(record.warnings);
    outcome_.lacksAssets =
        request.settings.output.preset != Preset::Data && !record.missingAssets.empty();
    if (request.settings.output.site && map_.subject != assets::Subject::Texture)
      outcome_.card = cardOf(record);
    enter(std::nullopt, record);
  }

  output::SiteCard cardOf(const MapRecord& record) const {
    const std::string page = map_.outputName(request.settings);
    output::SiteCard card{
        .name = map_.name, .stem = page.substr(0, page.rfind('.')), .gameMode = record.gameMode};
    for (const MapRecord::Output& file : record.outputs) {
      if (file.path == card.stem + ".glb" || !file.path.starts_with(card.stem + '.'))
        card.bytes += file.size;
    }
    return card;
  }

  void failWith(std::string error) {
    const std::string place = input_.string() + ": ";
    if (error.starts_with(place)) error.erase(0, place.size());
    outcome_.status = Outcome::Status::Failed;
    outcome_.remarks = error;
    enter(localPaths_.removedFrom(error), {});
  }

  void enter(const std::optional<std::string>& error, const MapRecord& record) {
    outcome_.indexEntry = jsonText([&](JsonWriter& json) {
      json.object([&] {
        json.field("name", map_.name);
        if (map_.subject != assets::Subject::Map) json.field("kind", nameOf(map_.subject));
        json.field("error", error);
        writeResults(json, record);
      });
    });
  }

  const ListedMap& map_;
  const Path input_;  // absolute, as only such a path can be told from an asset's in a message
  LocalPaths localPaths_;
  Warnings warnings_;
  assets::GameContent content_{.mounts = assets::Mounts(disk())};
  Outcome outcome_;
};

}  // namespace

Outcome exportMap(const ListedMap& map, const Campaign& campaign) {
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome = MapExport(map, campaign).run();
  outcome.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

}  // namespace bsp_to_glb::convert
