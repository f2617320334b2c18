#include "bsp_to_glb/importers/editor/editor_file.hpp"

#include "bsp_to_glb/assets/included_maps.hpp"

namespace bsp_to_glb::importers {

editor::EditorMap readEditorFile(const Blob& file, EditorReader read, std::string_view extension,
                                 const ImportContext& context) {
  return context.timings.measure("parse map", [&] {
    return read(
        assets::asSourceFile(context.mounts.files(), context.path, file),
        assets::includedMapLoader(context.path, extension, context.mounts, context.nearbyFiles),
        context.warnings);
  });
}

}  // namespace bsp_to_glb::importers
