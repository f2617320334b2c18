#pragma once

#include "bsp_to_glb/convert/conversion.hpp"

namespace bsp_to_glb::cli {

/// "12,000"
std::string withCommas(std::size_t count);

/// "1 prop", "12,000 triangles"
std::string counted(std::size_t count, std::string_view noun);

/// "4.2 MB", "31 kB"
std::string describeSize(std::size_t bytes);

/// What the scene preset prints: what was written, mounted and missed.
std::string summary(const convert::Request& request, const assets::GameContent& content,
                    const convert::Result& result);

/// The line that --json prints.
std::string jsonReport(const convert::Request& request, const assets::GameContent& content,
                       const convert::Result& result, const Warnings& warnings);

}  // namespace bsp_to_glb::cli
