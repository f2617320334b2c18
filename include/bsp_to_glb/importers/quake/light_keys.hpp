#pragma once

#include "bsp_to_glb/formats/entities/entities.hpp"

// The keys of the lights of Quake and Quake II, as ericw-tools reads them. The baker's lamps and
// the viewers' lights both come from these.
namespace bsp_to_glb::importers {

/// The distance at which the inverse falloffs give a light's own strength.
constexpr float kQuakeFalloffUnit = 128;

/// Far beyond any real light's, and small enough that sums of light stay finite.
constexpr float kMostQuakeStrength = 1e5F;

/// Some entities that are named like lights describe textures or shadows instead.
bool isQuakeLight(const Entity& entity);

/// Never 0. A negative one takes light away.
float quakeStrengthOf(const Entity& light);

/// As it is displayed, from 0 to 1.
Vec3 quakeColourOf(const Entity& light);

/// The same from `key`, or else from `otherKey`. Without either it is white.
Vec3 quakeColourOf(const Entity& entity, std::string_view key, std::string_view otherKey);

/// In degrees. A positive pitch is upwards, unlike in `angles`.
Vec3 directionOfYawAndPitch(float yaw, float pitch);

/// Where a light's `mangle` points. Without one, it is straight down.
Vec3 quakeMangleOf(const Entity& light);

Vec3 quakeSunDirectionOf(const Entity& world);

/// A spotlight's whole cone, in degrees.
float quakeConeOf(const Entity& light);

}  // namespace bsp_to_glb::importers
