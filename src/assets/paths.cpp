#include "bsp_to_glb/assets/paths.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

template <class Visit>
void forEachSegment(std::string_view path, Visit&& visit) {
  const auto isSlash = [](char c) { return c == '/' || c == '\\'; };
  while (!path.empty()) {
    const std::string_view segment =
        path.substr(0, std::find_if(path.begin(), path.end(), isSlash) - path.begin());
    if (!segment.empty() && segment != ".") visit(segment);
    path.remove_prefix(std::min(segment.size() + 1, path.size()));
  }
}

void appendSegment(std::string& path, std::string_view segment) {
  if (!path.empty()) path += '/';
  path += segment;
}

bool hasDriveOrNul(std::string_view path) {
  return path.find(':') != std::string_view::npos || path.find('\0') != std::string_view::npos;
}

}  // namespace

std::string tidyPath(std::string_view path) {
  std::string tidy;
  tidy.reserve(path.size());
  forEachSegment(path, [&](std::string_view segment) { appendSegment(tidy, segment); });
  return tidy;
}

bool mayLeaveRoot(std::string_view path) {
  bool climbs = false;
  forEachSegment(path, [&](std::string_view segment) { climbs |= segment == ".."; });
  return climbs || hasDriveOrNul(path);
}

bool isSafeEntryName(std::string_view name) {
  bool hasSegment = false;
  forEachSegment(name, [&](std::string_view) { hasSegment = true; });
  return hasSegment && name.front() != '/' && name.front() != '\\' && !mayLeaveRoot(name);
}

std::optional<std::string> canonicalPath(std::string_view path) {
  std::string canonical;
  canonical.reserve(path.size());
  bool leavesRoot = hasDriveOrNul(path);
  forEachSegment(path, [&](std::string_view segment) {
    if (segment != "..") return appendSegment(canonical, segment);
    leavesRoot |= canonical.empty();
    const std::size_t slash = canonical.rfind('/');
    canonical.resize(slash == std::string::npos ? 0 : slash);
  });
  if (leavesRoot) return std::nullopt;
  for (char& c : canonical) c = toLower(c);
  return canonical;
}

std::string materialPath(std::string_view reference, std::string_view extension) {
  constexpr std::string_view kFolder = "materials/";
  const std::string tidy = tidyPath(trim(reference));
  std::string_view name = tidy;
  if (startsWithNoCase(name, kFolder)) name.remove_prefix(kFolder.size());
  if (endsWithNoCase(name, extension)) name.remove_suffix(extension.size());
  return std::string(kFolder).append(name).append(extension);
}

std::optional<Path> findIgnoringCase(const FileSource& files, const Path& path) {
  if (files.exists(path)) return path;
  Path found = path.is_absolute() ? path.root_path() : Path(".");
  for (const Path& segment : path.relative_path()) {
    if (files.exists(found / segment)) {
      found /= segment;
      continue;
    }
    const std::vector<Path> content = folderContent(files, found);
    const auto match = std::find_if(content.begin(), content.end(), [&](const Path& candidate) {
      return equalsNoCase(candidate.filename().string(), segment.string());
    });
    if (match == content.end() || !files.exists(*match)) return std::nullopt;
    found = *match;
  }
  return found;
}

Path absoluteFolder(const Path& folder) {
  return (absolutePath(folder) / "").parent_path();
}

std::vector<Path> folderContent(const FileSource& files, const Path& folder) {
  std::vector<Path> content;
  std::error_code error;
  for (const FolderEntry& entry : files.list(folder, error)) {
    content.push_back(folder / entry.name);
  }
  std::sort(content.begin(), content.end());
  return content;
}

}  // namespace bsp_to_glb::assets
