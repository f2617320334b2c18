#include "bsp_to_glb/importers/source_model/model_files.hpp"

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::importers::source {

ModelFiles::ModelFiles(const ImportContext& context, const assets::MapFiles& game)
    : context_(context), game_(game) {
  const auto member = assets::asArchiveMember(context.mounts.files(), context.path);
  isInArchive_ = member.has_value();
  const std::string path = '/' + toLower(member ? withForwardSlashes(member->name)
                                                : absolutePath(context.path).generic_string());
  const std::size_t models = path.rfind("/models/");
  pathInGame_ = path.substr((models != std::string::npos ? models : path.rfind('/')) + 1);
}

std::optional<Blob> ModelFiles::inGame(std::string_view path) const {
  const assets::AssetFile* file = game_.open(path);
  return file != nullptr ? std::optional(file->content()) : std::nullopt;
}

const assets::QuakeFiles& ModelFiles::nearby() const {
  return *nearby_.get([&] {
    return std::make_unique<const assets::QuakeFiles>(context_.path, context_.mounts,
                                                      context_.warnings, context_.nearbyFiles);
  });
}

std::optional<Blob> ModelFiles::companion(std::string_view ending) const {
  // A file that lies beside the model belongs to it, whatever the game has under that name.
  const std::string path = pathInGame_.substr(0, pathInGame_.rfind('.')).append(ending);
  std::optional<Blob> file = isInArchive_ ? inGame(path) : nearby().readCompanion(ending);
  if (file) return file;
  return isInArchive_ ? nearby().readCompanion(ending) : inGame(path);
}

std::optional<Blob> ModelFiles::named(std::string_view path) const {
  if (std::optional<Blob> file = inGame(path)) return file;
  const std::optional<std::string> canonical = assets::canonicalPath(path);
  if (!canonical || canonical->empty()) return std::nullopt;
  if (std::optional<Blob> file = nearby().readMoved(*canonical)) return file;

  const FileSource& files = context_.mounts.files();
  const std::string name = canonical->substr(canonical->rfind('/') + 1);
  for (const Path& other : context_.options.animationsFrom) {
    const std::optional<Path> found =
        assets::findIgnoringCase(files, absolutePath(other).parent_path() / name);
    if (found && files.isFile(*found)) return files.read(*found);
  }
  return std::nullopt;
}

}  // namespace bsp_to_glb::importers::source
