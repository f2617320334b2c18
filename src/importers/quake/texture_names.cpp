#include "bsp_to_glb/importers/quake/texture_names.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake/bsp.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr std::string_view kToolTextures =
    "trigger aaatrigger clip playerclip monsterclip clip_mon weapclip botclip cliphull1 cliphull2 "
    "cliphull3 clipbevel clipbevelbrush noclip nullnoclip skip *waterskip *slimeskip *lavaskip "
    "hint hintskip solidhint bevelhint splitface origin boundingbox null bevel bevelbrush caulk "
    "nodraw nodrawnonsolid areaportal donotenter clusterportal contentsolid contentwater "
    "contentempty contentsky env_sky";

bool isSkyName(std::string_view name, std::string_view leaf) {
  if (name.size() == leaf.size()) return startsWithNoCase(name, "sky");
  // In a folder, "skylight" is an ordinary texture.
  return startsWithNoCase(name, "skies/") ||
         (startsWithNoCase(leaf, "sky") && (leaf.size() == 3 || parseInt(leaf.substr(3))));
}

}  // namespace

QuakeTraits traitsOfName(std::string_view name, std::uint32_t surfaceFlags, quake::Family family) {
  const std::string_view leaf = name.substr(name.find_last_of("/\\") + 1);
  const auto has = [&](std::uint32_t flag) { return (surfaceFlags & flag) != 0; };
  QuakeTraits traits;
  traits.sky = has(quake::kSurfaceSky) || isSkyName(name, leaf);
  // Quake II's skies are flagged as not drawn, too.
  traits.invisible =
      (has(quake::kSurfaceNoDraw) && !traits.sky) || matchesAnyOf(leaf, kToolTextures);
  traits.liquid = has(quake::kSurfaceWarp) || leaf.starts_with('*') || leaf.starts_with('!');
  if (family == quake::Family::GoldSrc) {
    traits.liquid |= matchesAnyOf(leaf, "water* laser*");
    traits.invisible |= endsWithNoCase(leaf, "_hidden");
  }
  traits.flows = has(quake::kSurfaceFlowing);
  traits.fence = has(quake::kSurfaceAlphaTest) || leaf.starts_with('{');
  if (has(quake::kSurfaceTwoThirdsOpaque)) traits.opacity = 2.0F / 3;
  if (has(quake::kSurfaceThirdOpaque)) traits.opacity = 1.0F / 3;
  return traits;
}

}  // namespace bsp_to_glb::importers
