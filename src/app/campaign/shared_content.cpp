#include "bsp_to_glb/app/campaign/shared_content.hpp"

#include "bsp_to_glb/app/campaign/batch.hpp"
#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb::app {
namespace {

/// Lets a map's own list of mounts, which may end with its archive, use a shared index.
class BorrowedSource : public assets::FileSource {
 public:
  explicit BorrowedSource(const FileSource& source) : source_(source) {}

  std::optional<Blob> read(const std::string& path) const override { return source_.read(path); }
  void list(std::string_view prefix, const Visit& visit) const override {
    source_.list(prefix, visit);
  }

 private:
  const FileSource& source_;
};

}  // namespace

SharedContent::SharedContent(const Settings& settings) : settings_(settings) {
  mounted(settings.games);
}

const SharedContent::Mounted& SharedContent::mounted(const std::vector<Path>& games) const {
  return byGames_.get(games, [&] {
    Warnings warnings;
    GameContent content = mountGames(settings_, games, warnings);
    return Mounted{std::move(content), warnings.groups()};
  });
}

GameContent SharedContent::contentFor(const Path& map, Warnings& warnings) const {
  const Mounted& shared = mounted(gamesOf(settings_, map));
  for (const WarningGroup& group : shared.warnings) {
    warnings.add(group.kind);
    for (const std::string& item : group.items) warnings.add(group.kind, item);
  }
  GameContent content;
  content.games = shared.content.games;
  for (const assets::Mount& mount : shared.content.mounts.all()) {
    content.mounts.add({mount.id, mount.location, std::make_unique<BorrowedSource>(*mount.source)});
  }
  mountOwnArchive(settings_, map, content, warnings);
  return content;
}

AssetStamp SharedContent::stamp(const GameContent& content, const std::string& path) const {
  const std::optional<assets::Mounts::Hit> hit = content.mounts.read(path);
  if (!hit) return {path, {}};
  const std::string& hash = hashes_.get({hit->mount->location.string(), path},
                                        [&] { return sha256Hex(hit->content.bytes()); });
  return {path, stampOf(hit->mount->id, hash)};
}

}  // namespace bsp_to_glb::app
