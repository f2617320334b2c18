#pragma once

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb::test {

enum class PhyLayout {
  Modern,  // VPHY version 0x100
  Wide,    // Strata's version 0x101
  Legacy,  // a bare surface
};

/// The body of a solid with one convex for each box, given in Source axes and units. A convex's
/// client data is the index of its box.
Bytes phySolid(const std::vector<Box>& boxes, PhyLayout layout = PhyLayout::Modern);

struct PhyModel {
  std::int32_t modelIndex = 0;  // not stored in a .phy file
  std::vector<Bytes> solids;
  std::string_view keyText;
};

/// Lump 29, with its terminator.
Bytes physicsLump(const std::vector<PhyModel>& models);
Bytes phyFile(const PhyModel& model, std::int32_t checksum = 0);

}  // namespace bsp_to_glb::test
