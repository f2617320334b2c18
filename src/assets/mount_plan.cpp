#include "bsp_to_glb/assets/mount_plan.hpp"

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mount_plan/mount_plan.hpp"

namespace bsp_to_glb::assets {
namespace {

void addMount(const mount_plan::Entry& entry, const Path& planFolder, Mounts& mounts) {
  const Path named = planFolder / withForwardSlashes(entry.path);
  const Path location = findIgnoringCase(mounts.files(), named).value_or(named);
  mounts.add(
      {entry.id, location,
       entry.isVpk ? openVpk(mounts.files(), location) : openFolder(mounts.files(), location)});
}

}  // namespace

void mountPlan(const Path& planFile, Mounts& mounts) {
  const Blob text = mounts.files().read(planFile);
  within(planFile.string(), [&] {
    const std::vector<mount_plan::Entry> entries = mount_plan::parse(text.text());
    for (std::size_t index = 0; index < entries.size(); ++index) {
      within("mount", index, [&] { addMount(entries[index], planFile.parent_path(), mounts); });
    }
  });
}

}  // namespace bsp_to_glb::assets
