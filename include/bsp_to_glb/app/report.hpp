#pragma once

#include "bsp_to_glb/app/pipeline.hpp"

namespace bsp_to_glb::app {

/// The line that --json prints.
std::string jsonReport(const ConvertCommand& command, const GameContent& content,
                       const Result& result, const Warnings& warnings);

}  // namespace bsp_to_glb::app
