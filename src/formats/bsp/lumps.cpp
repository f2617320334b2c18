#include "bsp_to_glb/formats/bsp/lumps.hpp"

#include <array>
#include <string>

#include <fmt/core.h>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::bsp {

std::string_view lumpName(Lump lump) {
  // Eight to a line; nothing for those that we never read.
  constexpr std::string_view kNames =
      "entities,planes,texdata,vertices,visibility,nodes,texinfo,faces,"
      "lighting,,leaves,,edges,surfedges,models,world lights,"
      "leaf faces,leaf brushes,brushes,brush sides,,,,,"
      ",,displacements,,,physics,normals,normal indices,"
      ",displacement vertices,,game lump,,primitives,,primitive indices,"
      "pakfile,,cubemaps,material names,material name table,overlays,,,"
      "displacement tags,,water overlays,HDR ambient index,ambient index,HDR lighting,"
      "HDR world lights,HDR ambient light,"
      "ambient light,,HDR faces,,overlay fades,,,displacement blends";
  static const auto labels = [&] {
    const std::vector<std::string_view> names = split(kNames, ',');
    std::array<std::string, kLumpCount> all;
    for (std::size_t i = 0; i < kLumpCount; ++i) {
      all[i] =
          names[i].empty() ? fmt::format("lump {}", i) : fmt::format("{} (lump {})", names[i], i);
    }
    return all;
  }();
  return labels[static_cast<std::size_t>(lump)];
}

}  // namespace bsp_to_glb::bsp
