#pragma once

#include "bsp_to_glb/assets/material_resolver.hpp"
#include "bsp_to_glb/importers/source_bsp/decal_projection.hpp"

namespace bsp_to_glb::importers::source {

/// The names of texdata, then each infodecal's material that is not among them yet.
std::vector<std::string> materialNamesWithDecals(const bsp::Map& map);

/// An infodecal, overlay or water overlay, and what became of it.
struct DecalRecord {
  enum class Kind { Infodecal, Overlay, WaterOverlay };
  enum class Status { Handled, Inert, Unsupported, Malformed };
  struct Outcome {
    Status status;
    std::string_view reason;
  };

  Kind kind;
  std::size_t sourceIndex;
  const Entity* entity = nullptr;       // of an infodecal
  std::optional<bsp::Overlay> overlay;  // otherwise
  std::optional<std::size_t> material;  // among the names with decals
  std::optional<Vec3> origin;
  std::optional<geometry::Basis> basis;
  std::optional<std::size_t> targetModel;
  std::vector<std::int32_t> targetFaces;
  std::vector<Fragment> fragments;
  Outcome outcome;
};

/// Whether a face takes decals when its material, which might forbid them, was not found.
enum class UnknownSurfaces { Refuse, Accept };

/// Infodecals, overlays and water overlays, each in lump order. `materials` are the names with
/// decals.
std::vector<DecalRecord> placeDecals(const BspFaces& faces,
                                     const std::vector<std::string>& materials,
                                     const assets::MaterialResolver& resolver,
                                     UnknownSurfaces unknownSurfaces, ThreadPool& pool);

}  // namespace bsp_to_glb::importers::source
