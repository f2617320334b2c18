#include "bsp_to_glb/convert/overwrites.hpp"

#include <set>

#include "bsp_to_glb/convert/output_plan.hpp"
#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::convert {

std::vector<Path> outputFiles(const Request& request) {
  std::vector<Path> files;
  for (const OutputKind& kind : outputTable()) {
    const auto found = request.outputs.find(kind.flag);
    if (found == request.outputs.end() || kind.destination != Destination::File) continue;
    files.push_back(found->second);
    const Companions companions =
        kind.flag == output::flag::kOut ? formatOf(request).companions : kind.companions;
    if (companions == nullptr || isStandardOutput(found->second)) continue;
    for (Path& companion : companions(found->second)) files.push_back(std::move(companion));
  }
  return files;
}

void refuseOverwrites(const FileSource& files, const std::vector<Path>& inputs,
                      const std::vector<Path>& outputs) {
  std::set<Path> taken;
  for (const Path& output : outputs) {
    if (isStandardOutput(output)) {
      if (!taken.insert(kStandardStream).second)
        fail(ErrorKind::Usage, "two outputs would be written to stdout");
      continue;
    }
    const FileKind kind = files.kindOf(output);
    if (kind == FileKind::Stream) continue;  // such as /dev/null, which may take several
    if (kind == FileKind::Folder || !output.has_filename()) {
      fail(ErrorKind::Usage, "{} is a folder; name the file to write", output.string());
    }
    const Path resolved = files.resolve(output);
    for (const Path& input : inputs) {
      if (files.isSameFile(input, resolved)) {
        fail(ErrorKind::Usage, "writing {} would overwrite the input {}", output.string(),
             input.string());
      }
    }
    if (!taken.insert(resolved).second)
      fail(ErrorKind::Usage, "two outputs would be written to {}", output.string());
  }
}

void requireNewFolders(const FileSource& files, const OutputPaths& outputs) {
  for (const OutputKind& kind : outputTable()) {
    if (kind.destination != Destination::NewFolder || !outputs.contains(kind.flag)) continue;
    const Path& named = outputs.at(kind.flag);
    const Path folder = named.has_filename() ? named : named.parent_path();
    if (folder.empty() || files.exists(folder) || files.isLink(folder)) {
      fail(ErrorKind::Usage, "{} exists already; {} needs a new folder", named.string(), kind.flag);
    }
    if (folder.has_parent_path() && !files.isFolder(folder.parent_path())) {
      fail(ErrorKind::Usage, "cannot create {}: its parent folder does not exist", named.string());
    }
  }
}

}  // namespace bsp_to_glb::convert
