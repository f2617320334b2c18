#include "bsp_to_glb/output/output_options.hpp"

namespace bsp_to_glb::output {

std::string_view nameOf(Preset preset) {
  switch (preset) {
    case Preset::Data:
      return "data";
    case Preset::Scene:
      return "scene";
    case Preset::Web:
      return "web";
  }
  return {};
}

}  // namespace bsp_to_glb::output
