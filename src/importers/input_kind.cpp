#include "bsp_to_glb/importers/input_kind.hpp"

namespace bsp_to_glb::importers {

std::string_view describe(InputKind kind) {
  switch (kind) {
    case InputKind::SourceBsp:
      return "compiled Valve BSP";
    case InputKind::QuakeBsp:
      return "compiled Quake BSP";
    case InputKind::GoldSrcBsp:
      return "compiled GoldSrc BSP";
    case InputKind::Quake2Bsp:
      return "compiled Quake II BSP";
    case InputKind::Vmf:
      return "Hammer VMF";
    case InputKind::QuakeMap:
      return "Quake-family .map";
    case InputKind::SourceModel:
      return "Source model";
    case InputKind::GoldSrcModel:
      return "GoldSrc model";
    case InputKind::QuakeModel:
      return "Quake model";
    case InputKind::Quake2Model:
      return "Quake II model";
    case InputKind::SourceTexture:
      return "Source texture";
    case InputKind::SourceMaterial:
      return "Source material";
  }
  return {};
}

}  // namespace bsp_to_glb::importers
