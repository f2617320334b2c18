#include "bsp_to_glb/convert/campaign/shared_content.hpp"

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/assets/map_location.hpp"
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
  if (assets::isVtfName(map)) return {.mounts = assets::Mounts(disk())};
  const std::vector<Path> games = assets::gamesOf(disk(), options_, map);
  const std::optional<assets::OwnContent> own = assets::findOwnContent(disk(), options_, map);
  const auto mountAll = [&](Warnings& found) {
    assets::GameContent content = borrow(mounted(games), found);
    if (own) assets::mountOwnContent(*own, content, found);
    return content;
  };
  if (!own || assets::subjectOf(map) == assets::Subject::Map) return mountAll(warnings);
  const Mounted& shared = withOwnContent_.get({games, *own}, [&] {
    Warnings found;
    assets::GameContent content = mountAll(found);
    return Mounted{.content = std::move(content), .warnings = found.groups()};
  });
  return borrow(shared, warnings);
}

Blob SharedContent::read(const Path& input) const {
  const std::optional<assets::ArchiveMember> member = assets::asArchiveMember(disk(), input);
  if (!member || assets::subjectOf(input) == assets::Subject::Map)
    return assets::readMapFile(disk(), input);
  const auto& archive =
      archives_.get(member->archive, [&] { return assets::openFileTree(disk(), member->archive); });
  return assets::readMember(*archive, *member);
}

assets::GameContent SharedContent::borrow(const Mounted& shared, Warnings& warnings) {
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
