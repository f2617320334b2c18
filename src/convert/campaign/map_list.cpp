#include "bsp_to_glb/convert/campaign/map_list.hpp"

#include <map>

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/sorted.hpp"
#include "bsp_to_glb/core/staged_files.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::convert {
namespace {

namespace fs = std::filesystem;

struct Ending {
  std::string_view text;
  bool compiled;
};

/// The best form of a map comes first.
constexpr std::array<Ending, 4> kEndings{
    {{".bsp", true}, {".bsp.bz2", true}, {".vmf", false}, {".map", false}}};

/// Null if it is not named like a map.
const Ending* endingOf(const Path& file) {
  for (const Ending& ending : kEndings) {
    if (endsWithNoCase(file.string(), ending.text)) return &ending;
  }
  return nullptr;
}

/// Such as .git, and the "._x.bsp" that macOS leaves beside x.bsp.
bool isHidden(const Path& path) {
  return path.filename().string().starts_with('.');
}

bool isNamedLikeMap(const Path& file) {
  return endingOf(file) != nullptr && !isHidden(file);
}

std::vector<Path> mapsInFolder(const Path& folder) {
  std::vector<Path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; entry != fs::end(entry); entry.increment(error)) {
    std::error_code dangling;
    if (isHidden(entry->path())) entry.disable_recursion_pending();
    if (isNamedLikeMap(entry->path()) && entry->is_regular_file(dangling))
      files.push_back(entry->path());
  }
  if (error) fail(ErrorKind::Io, "cannot list {}: {}", folder.string(), error.message());
  return files;
}

std::vector<Path> mapsInArchive(const Path& archive) {
  std::vector<Path> members;
  if (assets::isVpkPartName(archive)) return members;  // as `*.vpk` brings them
  assets::openFileTree(disk(), archive)->list("", [&](std::string_view name) {
    if (isNamedLikeMap(name)) members.emplace_back(fmt::format("{}:{}", archive.string(), name));
  });
  return members;
}

/// Whether two files of one name are one map, of which `a` is the better form. Editors' files
/// often lie in a folder of their own.
bool supersedes(const Path& a, const Path& b) {
  const Ending& better = *endingOf(a);
  const Ending& worse = *endingOf(b);
  return &better < &worse &&
         (better.compiled != worse.compiled || a.parent_path() == b.parent_path());
}

void addBestForms(std::vector<Path> files, std::vector<ListedMap>& maps) {
  sortDistinct(files);
  std::map<std::string, std::vector<Path>> byName;
  for (const Path& file : files) byName[toLower(assets::mapName(disk(), file))].push_back(file);
  for (const auto& named : byName) {
    const std::vector<Path>& forms = named.second;
    for (const Path& form : forms) {
      const auto isBetter = [&](const Path& other) { return supersedes(other, form); };
      if (std::none_of(forms.begin(), forms.end(), isBetter))
        maps.push_back({assets::mapName(disk(), form), form, {}});
    }
  }
}

void addInput(const Path& input, std::vector<ListedMap>& maps) {
  std::error_code error;
  const fs::file_status status = fs::status(assets::fileOnDisk(disk(), input), error);
  if (error)
    fail(ErrorKind::Io, "cannot read {}: {}", assets::fileOnDisk(disk(), input).string(),
         error.message());
  if (is_other(status)) {
    fail(ErrorKind::Usage, "{} is a pipe or a device, and a campaign needs files", input.string());
  }
  if (!assets::holdsMaps(disk(), input))
    return maps.push_back({assets::mapName(disk(), input), input, {}});
  if (is_directory(status)) return addBestForms(mapsInFolder(input), maps);
  try {
    addBestForms(mapsInArchive(input), maps);
  } catch (const Error& damage) {
    std::string fault = damage.what();
    if (const std::size_t at = fault.find(input.string()); at != std::string::npos) {
      fault.replace(at, input.string().size(), input.filename().string());
    }
    maps.push_back({input.filename().string(), input, fault});
  }
}

}  // namespace

std::vector<ListedMap> listMaps(const std::vector<Path>& inputs) {
  std::vector<ListedMap> found;
  for (const Path& input : inputs) addInput(input, found);
  if (found.empty()) {
    fail(ErrorKind::Usage, "no map was found in {}{}", inputs.front().string(),
         inputs.size() > 1 ? " or the other inputs" : "");
  }
  // Without case, as the folder may be copied to a system that ignores it.
  std::map<std::string, ListedMap> byName;
  for (const ListedMap& map : found) {
    const auto [place, isNew] = byName.try_emplace(toLower(map.name), map);
    const Path& other = place->second.input;
    if (!isNew && disk().resolve(other) != disk().resolve(map.input)) {
      fail(ErrorKind::Usage, "two maps would be written to {}.glb: {} and {}", map.name,
           other.string(), map.input.string());
    }
  }
  found.clear();
  for (auto& named : byName) found.push_back(std::move(named.second));
  return found;
}

}  // namespace bsp_to_glb::convert
