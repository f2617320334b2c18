#include "bsp_to_glb/importers/quake_model/quake_model_input.hpp"

namespace bsp_to_glb::importers {

std::unique_ptr<const Input> openQuakeModel(const Blob& /*file*/,
                                            const ImportContext& /*context*/) {
  fail(ErrorKind::Unsupported, "this is a model, not a map");
}

}  // namespace bsp_to_glb::importers
