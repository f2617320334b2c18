#pragma once

#include "bsp_to_glb/core/file_source.hpp"
#include "bsp_to_glb/image/encoding.hpp"

namespace bsp_to_glb::output {

class Job;

/// With its dot.
std::string_view extensionOf(TextureFormat format);

/// The path's extension picks it. A stream, which has none, gets that of the job's options.
TextureFormat imageFormatOf(const Job& job, const Path& path);

/// Writes the image of a texture that is converted on its own.
void writeImageFile(const Job& job, const Path& path);

}  // namespace bsp_to_glb::output
