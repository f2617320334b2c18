#pragma once

#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/image/encoding.hpp"

namespace bsp_to_glb::output {

class Job;

/// With its dot.
std::string_view extensionOf(TextureFormat format);

/// Writes the image of a texture that is converted on its own. The path's extension picks the
/// format; a stream, which has none, gets that of the job's options.
void writeImageFile(const Job& job, const Path& path);

}  // namespace bsp_to_glb::output
