#include "bsp_to_glb/formats/editor/editor_map.hpp"

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::editor {

std::string EditorMap::locate(std::uint32_t file, std::uint32_t line) const {
  return file == 0 ? fmt::format("line {}", line) : fmt::format("{}, line {}", files[file], line);
}

bool joinsWorld(const Entity& entity) {
  return entity.isA("worldspawn") || entity.isA("func_group") ||
         startsWithNoCase(entity.classname(), "func_detail");
}

}  // namespace bsp_to_glb::editor
