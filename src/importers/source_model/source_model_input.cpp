#include "bsp_to_glb/importers/source_model/source_model_input.hpp"

namespace bsp_to_glb::importers::source {

std::unique_ptr<const Input> openSourceModel(const Blob& /*file*/,
                                             const ImportContext& /*context*/) {
  fail(ErrorKind::Unsupported, "this is a model, not a map");
}

}  // namespace bsp_to_glb::importers::source
