#pragma once

#include <functional>
#include <optional>

#include "bsp_to_glb/formats/vmt/parameters.hpp"
#include "bsp_to_glb/level/material.hpp"

namespace bsp_to_glb::importers::source {

/// Makes a material from other values of its parameters.
using Retranslate = std::function<std::optional<level::Material>(const vmt::Parameters&)>;

/// Makes the layers of `material` scroll and pulse, as far as its proxies depend on time alone.
void applyProxies(level::Material& material, const vmt::Parameters& vmt, const level::Tint& tint,
                  const Retranslate& retranslate);

}  // namespace bsp_to_glb::importers::source
