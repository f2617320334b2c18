#pragma once

#include "bsp_to_glb/importers/import_options.hpp"

namespace bsp_to_glb::importers {

/// Whether `ImportOptions::sequences` asks for the sequence of that name, in any case.
bool isChosenSequence(const ImportOptions& options, std::string_view name);

}  // namespace bsp_to_glb::importers
