#pragma once

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"

namespace bsp_to_glb {

enum class MapFormat { SourceBsp, QuakeBsp, Vmf, QuakeMap, SourceModel, QuakeModel };

/// The file itself, or its content if it is bzip2, the form in which game servers hand maps out.
Blob withoutBzip2(const Blob& file, ThreadPool* pool = nullptr);

/// Tells the format from the content. Anything else is refused with an error that says what it is.
MapFormat identifyMap(ByteSpan file);

}  // namespace bsp_to_glb
