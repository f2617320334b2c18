#include "bsp_to_glb/convert/campaign/map_list.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "bsp_to_glb/assets/file_tree.hpp"
#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"

namespace bsp_to_glb::convert {
namespace {

namespace fs = std::filesystem;
using assets::Subject;

struct Ending {
  std::string_view text;
  Subject subject = Subject::Map;
  bool compiled = true;
};

/// The best form of a map comes first. A material is not listed, as it would repeat its texture.
constexpr std::array kEndings{
    Ending{.text = ".bsp"},
    Ending{.text = ".bsp.bz2"},
    Ending{.text = ".vmf", .compiled = false},
    Ending{.text = ".map", .compiled = false},
    Ending{.text = ".mdl", .subject = Subject::Model},
    Ending{.text = ".mdl.bz2", .subject = Subject::Model},
    Ending{.text = ".md2", .subject = Subject::Model},
    Ending{.text = ".vtf", .subject = Subject::Texture},
    Ending{.text = ".vtf.bz2", .subject = Subject::Texture},
};

/// Null if it is not named like anything that converts.
const Ending* endingOf(std::string_view file) {
  for (const Ending& ending : kEndings) {
    if (endsWithNoCase(file, ending.text)) return &ending;
  }
  return nullptr;
}

/// Such as .git, and the "._x.bsp" that macOS leaves beside x.bsp.
bool isHidden(const Path& path) {
  return path.filename().string().starts_with('.');
}

/// `path` starts in the folder or the archive.
bool isTaken(std::string_view path, const Subjects& subjects) {
  const Ending* ending = endingOf(path);
  if (ending == nullptr || !subjects.contains(ending->subject)) return false;
  if (ending->subject == Subject::Map) return !isHidden(path);
  // Its folders are kept, and the campaign has a hidden one of its own.
  return !path.starts_with('.') && path.find("/.") == std::string_view::npos;
}

/// `path` is the name that it keeps if it is a model or a texture.
ListedMap listed(const Path& input, std::string path) {
  const Subject subject = assets::subjectOf(input);
  if (subject == Subject::Map) return {.name = assets::mapName(disk(), input), .input = input};
  if (endsWithNoCase(path, ".bz2")) path.resize(path.rfind('.'));
  return {.name = std::move(path), .input = input, .subject = subject};
}

/// A member keeps the name that it has when its whole archive is listed.
ListedMap listedAlone(const Path& input) {
  const std::optional<assets::ArchiveMember> member = assets::asArchiveMember(disk(), input);
  const std::optional<std::string> path =
      member ? assets::canonicalPath(member->name) : std::nullopt;
  return listed(input, path.value_or(input.filename().string()));
}

/// Whether it is the xT.mdl or the x01.mdl of a GoldSrc model. Source's models have such names too.
bool isPartOfModel(std::string_view path, const std::function<std::optional<Blob>()>& read) {
  if (!endsWithNoCase(path, ".mdl")) return false;
  const char last = toLower(path[path.rfind('.') - 1]);
  if (last != 't' && (last < '0' || last > '9')) return false;
  try {
    return quake::isModelPart(read().value_or(Blob()).bytes());
  } catch (const Error&) {
    return false;  // its conversion then says what is wrong
  }
}

std::vector<ListedMap> mapsInFolder(const Path& folder, const Subjects& subjects) {
  std::vector<ListedMap> found;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; entry != fs::end(entry); entry.increment(error)) {
    const Path& file = entry->path();
    if (isHidden(file)) entry.disable_recursion_pending();
    const std::string path = file.lexically_relative(folder).generic_string();
    std::error_code dangling;
    if (isTaken(path, subjects) && entry->is_regular_file(dangling) &&
        !isPartOfModel(path, [&] { return disk().read(file); }))
      found.push_back(listed(file, path));
  }
  if (error) fail(ErrorKind::Io, "cannot list {}: {}", folder.string(), error.message());
  return found;
}

std::vector<ListedMap> mapsInArchive(const Path& archive, const Subjects& subjects) {
  std::vector<ListedMap> found;
  if (assets::isVpkPartName(archive)) return found;  // as `*.vpk` brings them
  const std::unique_ptr<assets::FileTree> tree = assets::openFileTree(disk(), archive);
  tree->list("", [&](std::string_view path) {
    if (isTaken(path, subjects) &&
        !isPartOfModel(path, [&] { return tree->read(std::string(path)); }))
      found.push_back(listed(fmt::format("{}:{}", archive.string(), path), std::string(path)));
  });
  return found;
}

/// Whether two files of one name are one map, of which `a` is the better form. Editors' files
/// often lie in a folder of their own.
bool supersedes(const Path& a, const Path& b) {
  const Ending* better = endingOf(a.string());
  const Ending* worse = endingOf(b.string());
  if (better == nullptr || worse == nullptr || better >= worse) return false;
  return better->compiled != worse->compiled || a.parent_path() == b.parent_path();
}

void addFiles(std::vector<ListedMap> found, std::vector<ListedMap>& maps) {
  std::sort(found.begin(), found.end(),
            [](const ListedMap& a, const ListedMap& b) { return a.input < b.input; });
  maps.insert(maps.end(), found.begin(), found.end());
}

/// Of files with one name. A file that was reached in two ways counts once.
void addBestForms(const std::vector<ListedMap>& forms, std::vector<ListedMap>& maps) {
  if (forms.size() == 1) return maps.push_back(forms.front());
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

void addInput(const Path& input, const Subjects& subjects, std::vector<ListedMap>& maps) {
  std::error_code error;
  const fs::file_status status = fs::status(assets::fileOnDisk(disk(), input), error);
  if (error)
    fail(ErrorKind::Io, "cannot read {}: {}", assets::fileOnDisk(disk(), input).string(),
         error.message());
  if (is_other(status)) {
    fail(ErrorKind::Usage, "{} is a pipe or a device, and a campaign needs files", input.string());
  }
  if (!assets::holdsMaps(disk(), input)) return maps.push_back(listedAlone(input));
  if (is_directory(status)) return addFiles(mapsInFolder(input, subjects), maps);
  try {
    addFiles(mapsInArchive(input, subjects), maps);
  } catch (const Error& damage) {
    std::string fault = damage.what();
    if (const std::size_t at = fault.find(input.string()); at != std::string::npos) {
      fault.replace(at, input.string().size(), input.filename().string());
    }
    maps.push_back({.name = input.filename().string(), .input = input, .fault = fault});
  }
}

[[noreturn]] void refuseEmpty(const std::vector<Path>& inputs, const Subjects& subjects) {
  std::string wanted;
  for (const Subject subject : subjects)
    wanted += fmt::format("{}{}", wanted.empty() ? "" : " or ", nameOf(subject));
  fail(ErrorKind::Usage, "no {} was found in {}{}{}", wanted, inputs.front().string(),
       inputs.size() > 1 ? " or the other inputs" : "",
       wanted == "map" ? "; --kinds models,textures with --out-dir takes those" : "");
}

}  // namespace

std::string_view nameOf(Subject subject) {
  if (subject == Subject::Map) return "map";
  return subject == Subject::Model ? "model" : "texture";
}

std::optional<Subject> subjectNamed(std::string_view word) {
  if (word.ends_with('s')) word.remove_suffix(1);
  for (const Subject subject : {Subject::Map, Subject::Model, Subject::Texture}) {
    if (word == nameOf(subject)) return subject;
  }
  return std::nullopt;
}

std::string ListedMap::outputName(const Settings& settings) const {
  std::string stem = subject == Subject::Map ? name : name.substr(0, name.rfind('.'));
  if (settings.output.site) stem.insert(0, output::kSitePages);
  return stem.append(defaultExtension(subject, settings));
}

std::vector<ListedMap> listMaps(const std::vector<Path>& inputs, const Subjects& subjects) {
  std::vector<ListedMap> found;
  for (const Path& input : inputs) addInput(input, subjects, found);
  if (found.empty()) refuseEmpty(inputs, subjects);
  // Without case, as the folder may be copied to a system that ignores it.
  std::map<std::string, std::vector<ListedMap>> byName;
  for (ListedMap& map : found) byName[toLower(map.name)].push_back(std::move(map));
  std::vector<ListedMap> maps;
  for (const auto& [name, forms] : byName) addBestForms(forms, maps);
  return maps;
}

std::string describeSharedNames(const std::vector<ListedMap>& maps, const Settings& settings) {
  std::map<std::string, std::vector<const ListedMap*>> byOutput;
  for (const ListedMap& map : maps) byOutput[toLower(map.outputName(settings))].push_back(&map);
  std::string clashes;
  for (const auto& [output, sharers] : byOutput) {
    if (sharers.size() == 1) continue;
    std::string inputs;
    for (const ListedMap* map : sharers)
      inputs += (inputs.empty() ? "" : " and ") + map->input.string();
    clashes += fmt::format("two {}s would be written to {}: {}; ", nameOf(sharers[1]->subject),
                           sharers[1]->outputName(settings), inputs);
  }
  return clashes.empty() ? ""
                         : clashes +
                               "rename one of each, or convert them in separate runs, each with "
                               "its own --out-dir";
}

}  // namespace bsp_to_glb::convert
