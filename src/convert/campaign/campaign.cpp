#include "bsp_to_glb/convert/campaign/campaign.hpp"

#include "bsp_to_glb/convert/build_info.hpp"
#include "bsp_to_glb/convert/campaign/campaign_images.hpp"
#include "bsp_to_glb/convert/campaign/map_export.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/staged_files.hpp"

namespace bsp_to_glb::convert {
namespace {

/// Hands out maps from both ends of their order by size. With one thread taking the largest and
/// the others the smallest, large maps are never in memory together, however many there are.
class MapQueue {
 public:
  explicit MapQueue(const std::vector<ListedMap>& maps) : end_(maps.size()) {
    for (const ListedMap& map : maps) {
      std::error_code inArchive;  // the size is then the largest number
      bySize_.emplace_back(file_size(map.input, inArchive), bySize_.size());
    }
    std::sort(bySize_.begin(), bySize_.end());
  }

  std::optional<std::size_t> take(bool largest) {
    const std::lock_guard lock(mutex_);
    if (first_ == end_) return std::nullopt;
    if (largest) return bySize_[--end_].second;
    return bySize_[first_++].second;
  }

 private:
  std::mutex mutex_;
  std::vector<std::pair<std::uintmax_t, std::size_t>> bySize_;
  std::size_t first_ = 0;
  std::size_t end_;
};

std::vector<Outcome> exportMaps(const std::vector<ListedMap>& maps, const Campaign& campaign,
                                const std::function<void(const Outcome&)>& onOutcome) {
  std::vector<Outcome> outcomes(maps.size());
  MapQueue queue(maps);

  // A thread that finds no map left helps with those that are under way.
  campaign.pool.forEach(std::min<std::size_t>(campaign.pool.threads(), maps.size()),
                        [&](std::size_t lane) {
                          while (const std::optional<std::size_t> index = queue.take(lane == 0)) {
                            outcomes[*index] = exportMap(maps[*index], campaign);
                            onOutcome(outcomes[*index]);
                          }
                        });
  return outcomes;
}

void writeIndex(JsonWriter& json, const std::vector<Outcome>& outcomes, Preset preset) {
  std::string hashes;
  for (const Outcome& outcome : outcomes) hashes += sha256Hex(asBytes(outcome.indexEntry));
  json.object([&] {
    json.field("schema", "bsp-to-glb.campaign");
    json.field("schemaVersion", 1);
    json.field("generator", nameAndVersion());
    json.field("preset", nameOf(preset));
    json.field("fingerprint", "sha256:" + sha256Hex(asBytes(hashes)));
    json.array("maps", [&] {
      for (const Outcome& outcome : outcomes) json.raw(outcome.indexEntry);
    });
  });
}

/// So that messages name these places in a form that `LocalPaths` can find.
void makeMountsAbsolute(Settings& settings) {
  for (Path& game : settings.mounts.games) game = absolute(game);
  for (Path& file : settings.importer.qsmatFiles) file = absolute(file);
  for (Path& file : settings.importer.animationsFrom) file = absolute(file);
  for (std::optional<Path>* file : {&settings.mounts.plan, &settings.output.schematic.blockMap}) {
    if (*file) *file = absolute(**file);
  }
}

}  // namespace

CampaignResult convertCampaign(const std::vector<ListedMap>& maps, CampaignRequest request,
                               ThreadPool& pool,
                               const std::function<void(const Outcome&)>& onOutcome) {
  makeMountsAbsolute(request.settings);
  const SharedContent content(request.settings.mounts);
  const CampaignFolder folder(request.folder, request.sharedTextures);
  if (request.sharedTextures) request.settings.output.sharedTextureFolder = folder.textures();
  std::optional<output::SiteOptions>& site = request.settings.output.site;
  if (site) site->folder = folder.root();
  CampaignImages images(folder, request.sharedTextures);
  assets::ModelCache models(32 * kMiB);
  const Campaign campaign{.request = request,
                          .content = content,
                          .folder = folder,
                          .images = images,
                          .models = models,
                          .pool = pool};

  CampaignResult result{.outcomes = exportMaps(maps, campaign, onOutcome)};
  result.index = jsonText(
      [&](JsonWriter& json) { writeIndex(json, result.outcomes, request.settings.output.preset); });
  StagedFiles files;
  if (request.writeIndex) files.write(folder.index(), asBytes(result.index + '\n'));
  if (site) output::writeSitePlayer(*site, files);
  if (site && request.writeIndex) {
    std::vector<output::SiteCard> cards;
    for (const Outcome& outcome : result.outcomes) {
      if (outcome.card) cards.push_back(*outcome.card);
    }
    output::writeSiteIndex(*site, cards, nameAndVersion(), files);
  }
  files.commit();
  return result;
}

}  // namespace bsp_to_glb::convert
