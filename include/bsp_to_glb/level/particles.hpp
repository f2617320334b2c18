#pragma once

#include <optional>

#include "bsp_to_glb/level/settings.hpp"

// docs/schemas/particles.schema.json says how each member is run and drawn.
namespace bsp_to_glb::level {

struct ParticleStep {
  std::string_view kind;
  Settings settings;
};

struct SheetSequence {
  std::uint32_t number = 0;
  bool loops = true;
  std::vector<Vec4> frames;
  std::vector<float> durations;
};

/// How the particles of one material are drawn.
struct ParticleLook {
  std::string materialName;
  /// Its index in the level, if it was found.
  std::optional<std::size_t> material;
  /// "alpha", "add", "addOverBlend", or "none" for one that only bends light.
  std::string_view blend = "alpha";
  float brightness = 1;
  /// How much of itself it adds, besides blending.
  float addsSelf = 0;
  bool blendsFrames = true;
  bool hasSecondSequence = false;
  /// Bounds on a radius over its distance.
  Vec2 screenSize{0, 20};
  std::vector<SheetSequence> sheet;
};

struct ParticleSystem {
  struct Child {
    std::size_t system = 0;
    float delay = 0;
  };

  /// In lower case.
  std::string name;
  ParticleLook look;
  /// What a particle has unless a step changes it, and the system's limits.
  Settings settings;
  std::vector<ParticleStep> emitters;
  std::vector<ParticleStep> initializers;
  std::vector<ParticleStep> operators;
  std::vector<ParticleStep> renderers;
  std::vector<Child> children;
  /// The names of the steps that were left out, as they are not known.
  std::vector<std::string> unknownSteps;
};

}  // namespace bsp_to_glb::level
