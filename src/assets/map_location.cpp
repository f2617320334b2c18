#include "bsp_to_glb/assets/map_location.hpp"

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {

std::optional<ArchiveMember> asArchiveMember(const FileSource& files, const Path& input) {
  const std::string text = input.string();
  for (std::size_t at = text.find(':'); at != std::string::npos; at = text.find(':', at + 1)) {
    const Path archive = text.substr(0, at);
    if (isArchiveName(archive) && !files.exists(input)) {
      return ArchiveMember{archive, tidyPath(text.substr(at + 1))};
    }
  }
  return std::nullopt;
}

Path fileOnDisk(const FileSource& files, const Path& input) {
  const std::optional<ArchiveMember> member = asArchiveMember(files, input);
  return member ? member->archive : input;
}

bool holdsMaps(const FileSource& files, const Path& input) {
  if (files.isFolder(input)) return true;
  if (!isArchiveName(input) || !files.isFile(input)) return false;
  // An old Workshop item of Portal 2 is the map itself.
  return !endsWithNoCase(input.string(), ".bin") || !files.read(input).text().starts_with("VBSP");
}

Blob readMapFile(const FileSource& files, const Path& input) {
  const std::optional<ArchiveMember> member = asArchiveMember(files, input);
  if (!member) return files.read(input);
  return readMember(*openFileTree(files, member->archive), *member);
}

Blob readMember(const FileTree& archive, const ArchiveMember& member) {
  const std::optional<std::string> path = canonicalPath(member.name);
  const std::string place = fmt::format("{}:{}", member.archive.string(), member.name);
  const std::optional<Blob> content =
      path ? within(place, [&] { return archive.read(*path); }) : std::nullopt;
  if (!content) {
    fail(ErrorKind::Io, "{} has no file \"{}\"; --list shows its maps", member.archive.string(),
         member.name);
  }
  return *content;
}

std::string mapName(const FileSource& files, const Path& input) {
  const std::optional<ArchiveMember> member = asArchiveMember(files, input);
  if (input == kStandardStream) return "map";
  const Path file = member ? Path(member->name) : input;
  const bool compressed = equalsNoCase(file.extension().string(), ".bz2");
  return (compressed ? file.stem() : file).stem().string();
}

std::vector<Path> findLumpPatches(const FileSource& files, const Path& map) {
  constexpr int kMostPatches = 128;  // as many as the game looks for
  const std::string stem = (map.parent_path() / mapName(files, map)).string();
  std::vector<Path> patches;
  for (int number = 0; number < kMostPatches; ++number) {
    Path patch = fmt::format("{}_l_{}.lmp", stem, number);
    if (files.isFile(patch)) patches.push_back(std::move(patch));
  }
  return patches;
}

}  // namespace bsp_to_glb::assets
