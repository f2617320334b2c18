#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/level/level.hpp"

// The fields that each sidecar of the running game shares with its glTF extension.
namespace bsp_to_glb::output {

/// Writes the fields by which a thing points at its bytes, which differ between a GLB and a
/// sidecar.
using WriteLink = std::function<void(std::size_t index)>;

void writeSettings(JsonWriter& json, const level::Settings& settings);

void writeLogicFields(JsonWriter& json, const level::Logic& logic);

/// `file` takes the index of a sound's file.
void writeSoundFields(JsonWriter& json, const level::Sounds& sounds, const WriteLink& file);

/// `material` takes the index of the level's material.
void writeParticleFields(JsonWriter& json, const std::vector<level::ParticleSystem>& systems,
                         const WriteLink& material);

}  // namespace bsp_to_glb::output
