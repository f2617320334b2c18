#include "bsp_to_glb/app/campaign/batch.hpp"

#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::app {
namespace {

bool holds(const Path& file, const Blob& content) {
  std::error_code absent;
  return file_size(file, absent) == content.size() && readFile(file).text() == content.text();
}

}  // namespace

void shareTextures(scene::Scene& scene, const Job& job) {
  const Path& folder = *job.batch->textureFolder;
  job.result.sharedTextures.resize(scene.images.size());
  job.pool.forEach(scene.images.size(), [&](std::size_t index) {
    scene::EncodedImage& image = scene.images[index];
    const std::string name =
        sha256Hex(image.bytes.bytes()) + (image.mimeType == "image/jpeg" ? ".jpg" : ".png");
    image.uri = (folder.filename() / name).generic_string();
    job.result.sharedTextures[index] = folder / name;
    if (!holds(folder / name, image.bytes)) job.files.write(folder / name, image.bytes.bytes());
  });
}

void noteLevelChanges(const EntityList& entities, const Job& job) {
  for (const Entity& entity : entities) {
    const bool leadsOn = entity.isA("trigger_changelevel") || entity.isA("info_changelevel") ||
                         entity.isA("target_changelevel");
    if (!leadsOn) continue;
    // Quake II writes "*unit$spawnpoint", and "film.cin+map" to show a film first.
    std::string_view map = trim(entity.text("map"));
    if (entity.isA("target_changelevel")) {
      map = map.substr(map.find_last_of("+*") + 1);
      map = map.substr(0, map.find('$'));
    }
    if (!map.empty()) job.result.levelChanges.push_back(toLower(map));
  }
  sortDistinct(job.result.levelChanges);
}

void noteAssets(const assets::MapFiles& files, const Job& job) {
  // With nothing mounted, every lookup has the same answer.
  const std::vector<std::string> paths =
      job.content.mounts.all().empty() ? std::vector<std::string>() : files.externalLookups();
  std::vector<AssetStamp> stamps(paths.size());
  job.pool.forEach(paths.size(), 16, [&](std::size_t index) {
    const assets::AssetFile* file = files.open(paths[index]);
    stamps[index] = {paths[index],
                     file != nullptr ? stampOf(file->mountId(), file->digest().sha256) : ""};
  });
  job.result.assets = std::move(stamps);
}

std::string stampOf(std::string_view mountId, std::string_view sha256) {
  return fmt::format("{}:{}", mountId, sha256);
}

}  // namespace bsp_to_glb::app
