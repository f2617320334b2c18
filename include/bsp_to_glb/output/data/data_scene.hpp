#pragma once

#include "bsp_to_glb/assets/material_table.hpp"
#include "bsp_to_glb/formats/bsp/prop_references.hpp"
#include "bsp_to_glb/output/data/raw_atlas.hpp"
#include "bsp_to_glb/scene/scene.hpp"

namespace bsp_to_glb::output {

/// The map as compiled, for programs with their own renderer: a node for each brush model with
/// all of its faces, hidden ones too, then an empty node for each prop. It has no materials yet.
scene::Scene buildDataScene(const importers::source::BspFaces& faces, const AtlasMapping& atlas,
                            const bsp::PropReferences& props, ThreadPool& pool);

/// Its materials: white, with what their VMTs say about sides and transparency.
std::vector<scene::Material> describeMaterials(const assets::MaterialTable& table);

}  // namespace bsp_to_glb::output
