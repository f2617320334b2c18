#pragma once

#include "bsp_to_glb/game/actors.hpp"
#include "bsp_to_glb/level/particles.hpp"

namespace bsp_to_glb::game {

/// Makes an actor of an entity that shows particles. Its setting "effect" names their system.
void describeParticles(const ActorDraft& draft);

/// The system of an effect that the game has in code, such as steam, in the terms of those that it
/// has in files. For a fire, it stands in for the game's file. It has no name and no material yet.
std::optional<level::ParticleSystem> codedParticlesOf(const Rules& rules, const Entity& entity);

}  // namespace bsp_to_glb::game
