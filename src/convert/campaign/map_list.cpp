#include "bsp_to_glb/convert/campaign/map_list.hpp"

#include <map>
#include <set>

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
  const Ending* better = endingOf(a);
  const Ending* worse = endingOf(b);
  if (better == nullptr || worse == nullptr || better >= worse) return false;
  return better->compiled != worse->compiled || a.parent_path() == b.parent_path();
}

void addFiles(std::vector<Path> files, std::vector<ListedMap>& maps) {
  sortDistinct(files);
  for (const Path& file : files) maps.push_back({assets::mapName(disk(), file), file, {}});
}

/// Of files with one name. A file that was reached in two ways counts once.
void addBestForms(const std::vector<ListedMap>& forms, std::vector<ListedMap>& maps) {
  std::set<Path> seen;
  for (const ListedMap& form : forms) {
    const auto isBetter = [&](const ListedMap& other) {
      return supersedes(other.input, form.input);
    };
    if (std::none_of(forms.begin(), forms.end(), isBetter) &&
        seen.insert(disk().resolve(form.input)).second)
      maps.push_back(form);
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
  if (is_directory(status)) return addFiles(mapsInFolder(input), maps);
  try {
    addFiles(mapsInArchive(input), maps);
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
  std::map<std::string, std::vector<ListedMap>> byName;
  for (ListedMap& map : found) byName[toLower(map.name)].push_back(std::move(map));
  std::vector<ListedMap> maps;
  for (const auto& [name, forms] : byName) addBestForms(forms, maps);
  return maps;
}

std::string describeSharedNames(const std::vector<ListedMap>& maps) {
  std::string clashes;
  for (std::size_t index = 1; index < maps.size(); ++index) {
    if (!equalsNoCase(maps[index].name, maps[index - 1].name)) continue;
    if (index < 2 || !equalsNoCase(maps[index].name, maps[index - 2].name)) {
      clashes += fmt::format("two maps would be written to {}.glb: {}", maps[index].name,
                             maps[index - 1].input.string());
    } else {
      clashes.resize(clashes.size() - 2);
    }
    clashes += fmt::format(" and {}; ", maps[index].input.string());
  }
  return clashes.empty() ? ""
                         : clashes +
                               "rename one of each, or convert them in separate runs, each with "
                               "its own --out-dir";
}

}  // namespace bsp_to_glb::convert
