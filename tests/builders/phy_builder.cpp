#include "builders/phy_builder.hpp"

#include <array>

#include "bsp_to_glb/core/byte_writer.hpp"

namespace bsp_to_glb::test {
namespace {

constexpr float kMetresPerUnit = 0.0254F;
constexpr int kNodeSize = 28;

/// Counter-clockwise from outside. Bits 0, 1 and 2 of a corner choose the high x, y and z.
constexpr std::array<std::array<int, 3>, 12> kBoxTriangles{{{0, 2, 3},
                                                            {0, 3, 1},
                                                            {4, 5, 7},
                                                            {4, 7, 6},
                                                            {0, 1, 5},
                                                            {0, 5, 4},
                                                            {2, 6, 7},
                                                            {2, 7, 3},
                                                            {0, 4, 6},
                                                            {0, 6, 2},
                                                            {1, 3, 7},
                                                            {1, 7, 5}}};

int sizeOf(const ByteWriter& out) {
  return static_cast<int>(out.size());
}

Vec3 toPhysicsSpace(const Vec3& point) {
  return Vec3(point.x, -point.z, point.y) * kMetresPerUnit;
}

void putLedge(ByteWriter& out, const Box& box, int clientData, bool isWide) {
  const int recordSize = isWide ? 64 : 16;
  const int pointsAt = 13 * recordSize;
  out.put(pointsAt, clientData, (pointsAt / 16 + 8) << 8 | 4, 12).align(recordSize);
  for (const std::array<int, 3>& triangle : kBoxTriangles) {
    out.zeros(recordSize / 4);
    for (const int corner : triangle) out.put(corner).align(recordSize / 4);
  }
  for (int corner = 0; corner < 8; ++corner) {
    const glm::bvec3 isHigh(corner & 1, corner & 2, corner & 4);
    out.put(toPhysicsSpace(glm::mix(box.min, box.max, isHigh)), 0);
  }
}

/// A chain of nodes, each with a leaf on its left. Readers take the right first, so the last
/// ledge comes first here.
void putTree(ByteWriter& out, const std::vector<int>& ledges) {
  for (std::size_t i = ledges.size(); i-- > 0;) {
    if (i > 0) out.put(2 * kNodeSize).zeros(kNodeSize - 4);
    out.put(0, ledges[i] - sizeOf(out)).zeros(kNodeSize - 8);
  }
}

Bytes surface(const std::vector<Box>& boxes, bool isWide) {
  Box all;
  for (const Box& box : boxes) {
    all.add(box.min);
    all.add(box.max);
  }
  const float radius = glm::length(all.size()) / 2 * kMetresPerUnit;
  ByteWriter out;
  out.zeros(isWide ? 64 : 48);
  out.set(0, toPhysicsSpace(all.centre()));
  out.set(12, Vec3(1, 2, 3));
  out.set(24, radius);
  out.set(44, std::array{'I', 'V', 'P', 'S'});
  std::vector<int> ledges;
  for (const Box& box : boxes) {
    ledges.push_back(sizeOf(out));
    putLedge(out, box, static_cast<int>(ledges.size() - 1), isWide);
  }
  out.set(isWide ? 36 : 32, sizeOf(out));
  putTree(out, ledges);
  out.set(isWide ? 32 : 28, sizeOf(out) << (isWide ? 0 : 8));
  return out.take();
}

ByteWriter withLengths(const std::vector<Bytes>& solids) {
  ByteWriter out;
  for (const Bytes& solid : solids) out.put(static_cast<int>(solid.size())).append(solid);
  return out;
}

}  // namespace

Bytes phySolid(const std::vector<Box>& boxes, PhyLayout layout) {
  Bytes body = surface(boxes, layout == PhyLayout::Wide);
  if (layout == PhyLayout::Legacy) return body;
  ByteWriter out;
  out.text("VPHY").put(layout == PhyLayout::Wide ? 0x101 : 0x100, static_cast<int>(body.size()));
  return out.put(Vec3(1), 0).append(body).take();
}

Bytes physicsLump(const std::vector<PhyModel>& models) {
  ByteWriter out;
  for (const PhyModel& model : models) {
    const ByteWriter solids = withLengths(model.solids);
    out.put(model.modelIndex, sizeOf(solids), static_cast<int>(model.keyText.size() + 1),
            static_cast<int>(model.solids.size()));
    out.append(solids.bytes()).text(model.keyText).put('\0');
  }
  return out.put(-1, -1, 0, 0).take();
}

Bytes phyFile(const PhyModel& model, std::int32_t checksum) {
  ByteWriter out;
  out.put(std::array{16, 0, static_cast<int>(model.solids.size()), checksum});
  return out.append(withLengths(model.solids).bytes()).text(model.keyText).put('\0').take();
}

}  // namespace bsp_to_glb::test
