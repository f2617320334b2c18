#include "bsp_to_glb/convert/campaign/shared_content.hpp"

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/hash.hpp"

namespace bsp_to_glb::convert {
namespace {

/// Lets a map's own list of mounts, which may end with its archive, use a shared index.
class BorrowedTree : public assets::FileTree {
 public:
  explicit BorrowedTree(const FileTree& tree) : tree_(tree) {}

  std::optional<Blob> read(const std::string& path) const override { return tree_.read(path); }
  void list(std::string_view prefix, const Visit& visit) const override {
    tree_.list(prefix, visit);
  }

 private:
  const FileTree& tree_;
};

}  // namespace

std::string stampOf(std::string_view mountId, std::string_view sha256) {
  return fmt::format("{}:{}", mountId, sha256);
}

SharedContent::SharedContent(const assets::MountOptions& options) : options_(options) {
  mounted(options.games);
}

const SharedContent::Mounted& SharedContent::mounted(const std::vector<Path>& games) const {
  return byGames_.get(games, [&] {
    Warnings warnings;
    assets::GameContent content = assets::mountGames(disk(), options_, games, warnings);
    return Mounted{std::move(content), warnings.groups()};
  });
}

assets::GameContent SharedContent::contentFor(const Path& map, Warnings& warnings) const {
  const Mounted& shared = mounted(assets::gamesOf(disk(), options_, map));
  for (const WarningGroup& group : shared.warnings) {
    warnings.add(group.kind);
    for (const std::string& item : group.items) warnings.add(group.kind, item);
  }
  assets::GameContent content{.mounts = assets::Mounts(disk()), .games = shared.content.games};
  for (const assets::Mount& mount : shared.content.mounts.all()) {
    content.mounts.add({.id = mount.id,
                        .location = mount.location,
                        .tree = std::make_unique<BorrowedTree>(*mount.tree)});
  }
  assets::mountOwnContent(options_, map, content, warnings);
  return content;
}

AssetStamp SharedContent::stamp(const assets::GameContent& content, const std::string& path) const {
  const std::optional<assets::Mounts::Hit> hit = content.mounts.read(path);
  if (!hit) return {path, {}};
  const std::string& hash = hashes_.get({hit->mount->location.string(), path},
                                        [&] { return sha256Hex(hit->content.bytes()); });
  return {path, stampOf(hit->mount->id, hash)};
}

}  // namespace bsp_to_glb::convert
