#include "bsp_to_glb/assets/nearby_files.hpp"

#include "bsp_to_glb/assets/included_maps.hpp"
#include "bsp_to_glb/assets/quake_files.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {

void NearbyFiles::record(std::string question, const std::optional<Blob>& answer) {
  const std::lock_guard lock(mutex_);
  answers_.try_emplace(std::move(question), answer);
}

NearbySearch::NearbySearch(const Path& map, const Mounts& mounts) : map_(map), mounts_(mounts) {}
NearbySearch::~NearbySearch() = default;

std::optional<Blob> NearbySearch::answer(std::string_view question) {
  const std::string_view kind = question.substr(0, question.find(':') + 1);
  const std::string_view subject = question.substr(kind.size());
  if (kind == NearbyFiles::kIncluded) return findIncluded(subject);
  if (!quakeFiles_) quakeFiles_ = std::make_unique<QuakeFiles>(map_, mounts_, ignored_);
  if (kind == NearbyFiles::kMoved) return quakeFiles_->readMoved(subject);
  return kind == NearbyFiles::kCompanion ? quakeFiles_->readCompanion(subject)
                                         : quakeFiles_->read(subject);
}

std::optional<Blob> NearbySearch::findIncluded(std::string_view way) {
  const std::vector<std::string_view> names = split(way, '\0');
  if (!loader_) loader_ = includedMapLoader(map_, names.front(), mounts_);
  std::optional<editor::SourceFile> file = asSourceFile(mounts_.files(), map_, {});
  for (std::size_t step = 1; step < names.size() && file; ++step)
    file = loader_(names[step], *file);
  return file ? std::optional(file->text) : std::nullopt;
}

}  // namespace bsp_to_glb::assets
