#pragma once

#include <array>
#include <map>
#include <span>

#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::scene {

/// The factors by which a texture may be brightened, ascending.
constexpr std::array kGains{1.0F, 1.25F, 1.6F, 2.0F, 3.0F, 4.5F};

/// The exposed light that a channel of a vertex colour stands for.
inline float lightOfColour(std::uint16_t colour) {
  return colour == UINT16_MAX ? 1 : lighting::undoRollOff(static_cast<float>(colour) / UINT16_MAX);
}

/// Light rolls off only where it has no gain. With one, a clipped texel must be able to reach
/// white.
inline Vec3 colourUnderGain(const Vec3& light, float gain) {
  return gain == 1 ? lighting::expose(light, 1) : glm::min(light / gain, 1.0F);
}

/// For each primitive with vertex colours, indices into `kGains`: one for each of its faces, or a
/// single one if it cannot be split.
using ChosenGains = std::map<const Primitive*, std::vector<std::size_t>>;

/// The primitives that show one image get two gains at most.
ChosenGains chooseGains(std::span<std::vector<Primitive>* const> meshes,
                        const std::vector<Material>& materials, const ImageLibrary& images,
                        ThreadPool& pool);

}  // namespace bsp_to_glb::scene
