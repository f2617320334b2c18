// A polygon solid is a "surface": a header, "ledges" (convex pieces made of triangles), the points
// that they share, and a binary tree whose leaves name the ledges.
//
// Strata writes VPHY version 0x101, which is called wide here. It gives each bit field a word of
// its own, and pads the ledge header and the triangle from 16 bytes to 64.

#include "bsp_to_glb/formats/phy/solid.hpp"

#include <algorithm>
#include <utility>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::phy {
namespace {

constexpr std::uint16_t kPackedVersion = 0x100;
constexpr std::uint16_t kWideVersion = 0x101;
constexpr std::size_t kModernHeaderSize = 28;
constexpr std::size_t kNodeSize = 28;
constexpr std::size_t kPointSize = 16;

Vec3 finite(const Vec3& vector) {
  if (!isFinite(vector)) fail("a number is not finite");
  return vector;
}

/// Adding 0 turns -0 into 0.
Vec3 toSourceSpace(const Vec3& metres) {
  return finite(Vec3(metres.x, metres.z, -metres.y) / kMetresPerUnit + 0.0F);
}

/// Follows a signed offset, stored at `field`, that counts from `record`.
std::size_t follow(const ByteView& surface, std::size_t record, std::size_t field) {
  return record + static_cast<std::size_t>(surface.i32(record + field));
}

/// The size of a ledge's header, and of each triangle after it.
constexpr std::size_t recordSize(bool isWide) {
  return isWide ? 64 : 16;
}

ByteView trianglesOf(const ByteView& surface, std::size_t ledge, bool isWide) {
  const int count = surface.i16(ledge + 12);
  if (count < 0) fail("a ledge claims {} triangles", count);
  return surface.slice(ledge + recordSize(isWide), count * recordSize(isWide));
}

/// Its indices are still those of the points. Filling it in place is faster than returning it.
void readFace(const ByteView& triangle, bool isWide, Face& face) {
  for (std::size_t i = 0; i < 3; ++i) {
    face.indices[i] = isWide ? triangle.u32(48 - 16 * i) : triangle.u16(12 - 4 * i);
  }
  face.materialIndex = triangle.u8(isWide ? 8 : 3) & 0x7F;
  face.isVirtual = isWide ? triangle.u32(12) != 0 : triangle.u8(3) >= 0x80;
}

/// Gives each convex its own copy of the points that it uses, by ascending index.
class VertexGatherer {
 public:
  explicit VertexGatherer(std::size_t maxPoints) : vertexOfPoint_(maxPoints, kUnused) {}

  void gather(const ByteView& points, std::span<Face> faces, std::vector<Vec3>& vertices) {
    const std::span<std::uint32_t> used = listPoints(faces, points.size() / kPointSize);
    numberAscending(used);
    const std::size_t first = vertices.size();
    vertices.resize(first + used.size());
    for (const std::uint32_t point : used) {
      vertices[first + vertexOfPoint_[point]] = toSourceSpace(points.vec3(point * kPointSize));
    }
    for (Face& face : faces) {
      for (std::uint32_t& index : face.indices) index = vertexOfPoint_[index];
    }
    for (const std::uint32_t point : used) vertexOfPoint_[point] = kUnused;
  }

 private:
  static constexpr std::uint32_t kUnused = 0xFFFFFFFF;
  static constexpr std::size_t kFewPoints = 64;

  // Most convexes have about eight points, in no order that a branch could predict, so neither of
  // these two steps branches on a point.

  std::span<std::uint32_t> listPoints(std::span<const Face> faces, std::size_t pointCount) {
    used_.resize(std::max(used_.size(), 3 * faces.size()));
    std::size_t count = 0;
    for (const Face& face : faces) {
      for (const std::uint32_t point : face.indices) {
        if (point >= pointCount) fail("point {} lies outside the solid", point);
        used_[count] = point;
        count += static_cast<std::size_t>(std::exchange(vertexOfPoint_[point], 0) == kUnused);
      }
    }
    return {used_.data(), count};
  }

  void numberAscending(std::span<std::uint32_t> used) {
    if (used.size() > kFewPoints) {
      std::sort(used.begin(), used.end());
      for (std::uint32_t i = 0; i < used.size(); ++i) vertexOfPoint_[used[i]] = i;
      return;
    }
    for (const std::uint32_t point : used) {
      std::uint32_t lower = 0;
      for (const std::uint32_t other : used) lower += static_cast<std::uint32_t>(other < point);
      vertexOfPoint_[point] = lower;
    }
  }

  std::vector<std::uint32_t> vertexOfPoint_;
  std::vector<std::uint32_t> used_;
};

}  // namespace

SolidReader::SolidReader(ByteSpan body) {
  const ByteView view("solid", body);
  solid_.byteLength = body.size();
  if (view.startsWith("VPHY")) {
    readModernHeader(view);
  } else if (view.startsWith("YHPV")) {
    solid_.kind = SolidKind::SwappedEndian;
  } else {
    readLegacyHeader(view);
  }
  if (!solid_.isDecoded()) return;
  readSurfaceHeader();
  findLedges();
}

void SolidReader::readModernHeader(const ByteView& body) {
  const std::uint16_t version = body.u16(4);
  if (version != kPackedVersion && version != kWideVersion) {
    fail(ErrorKind::Unsupported, "VPHY version {:#x} is neither 0x100 nor 0x101", version);
  }
  isWide_ = version == kWideVersion;
  constexpr std::array kKinds{SolidKind::Polygon, SolidKind::Mopp, SolidKind::Ball,
                              SolidKind::Virtual};
  const std::uint16_t type = body.u16(6);
  solid_.kind = type < kKinds.size() ? kKinds[type] : SolidKind::Unknown;
  if (!solid_.isDecoded()) return;

  surface_ = body.slice(kModernHeaderSize, body.u32(8));
  solid_.dragAxisAreas = finite(body.vec3(12));
  solid_.axisMapSize = body.u32(24);
  const std::size_t spare = body.size() - kModernHeaderSize - surface_.size();
  if (spare != 0 && spare != body.u32(24)) fail("{} spare bytes follow the surface", spare);
}

void SolidReader::readLegacyHeader(const ByteView& body) {
  solid_.isLegacy = true;
  const ByteView tag = body.slice(44, 4);
  if (tag.startsWith("IVPS") || tag.u32(0) == 0) {
    surface_ = body;
  } else if (tag.startsWith("MOPP")) {
    solid_.kind = SolidKind::Mopp;
  } else {
    solid_.kind = tag.startsWith("SVPI") ? SolidKind::SwappedEndian : SolidKind::Unknown;
  }
}

void SolidReader::readSurfaceHeader() {
  const std::size_t statedSize = isWide_ ? surface_.u32(32) : surface_.u32(28) >> 8;
  // The packed field has only 24 bits.
  if ((statedSize ^ surface_.size()) & 0xFFFFFF) {
    fail("a surface of {} bytes claims {}", surface_.size(), statedSize);
  }
  solid_.centerOfMass = toSourceSpace(surface_.vec3(0));
  const Vec3 inertia = finite(surface_.vec3(12));
  solid_.rotationInertia = {inertia.x, inertia.z, inertia.y};
  solid_.upperLimitRadius = toSourceSpace(Vec3(surface_.f32(24))).x;
  solid_.maxSurfaceDeviation = surface_.u8(28);
}

void SolidReader::findLedges() {
  std::vector<bool> isListed(surface_.size());
  std::vector<std::size_t> pending{follow(surface_, 0, isWide_ ? 36 : 32)};
  for (std::size_t visits = 0; !pending.empty(); ++visits) {
    if (visits > surface_.size() / kNodeSize) fail("the tree of ledges has a cycle");
    const std::size_t node = pending.back();
    pending.pop_back();
    if (surface_.slice(node, kNodeSize).i32(0) != 0) {
      pending.push_back(node + kNodeSize);
      pending.push_back(follow(surface_, node, 0));  // the right subtree comes first
      continue;
    }
    const std::size_t ledge = follow(surface_, node, 4);
    if (ledge == node) continue;
    const std::size_t faces = trianglesOf(surface_, ledge, isWide_).size() / recordSize(isWide_);
    if (faces == 0 || isListed[ledge]) continue;
    isListed[ledge] = true;
    ledges_.push_back(static_cast<std::uint32_t>(ledge));
    faceCount_ += faces;
  }
  if (ledges_.empty()) fail("the surface has no ledges");
}

Solid SolidReader::decode() const {
  Solid solid = solid_;
  solid.convexes.reserve(ledges_.size());
  solid.faces.resize(faceCount_);
  // Euler's formula for closed hulls.
  solid.vertices.reserve(faceCount_ / 2 + 2 * ledges_.size());
  VertexGatherer gatherer(surface_.size() / kPointSize);
  const std::size_t stride = recordSize(isWide_);
  std::uint32_t firstFace = 0;
  for (const std::size_t ledge : ledges_) {
    const ByteView triangles = trianglesOf(surface_, ledge, isWide_);
    const auto faceCount = static_cast<std::uint32_t>(triangles.size() / stride);
    const std::span faces(&solid.faces[firstFace], faceCount);
    for (std::size_t i = 0; i < faceCount; ++i) {
      readFace(triangles.slice(i * stride, stride), isWide_, faces[i]);
    }
    const auto firstVertex = static_cast<std::uint32_t>(solid.vertices.size());
    gatherer.gather(surface_.from(follow(surface_, ledge, 0)), faces, solid.vertices);
    const auto vertexCount = static_cast<std::uint32_t>(solid.vertices.size() - firstVertex);
    solid.convexes.push_back(
        {firstVertex, vertexCount, firstFace, faceCount, surface_.i32(ledge + 4)});
    firstFace += faceCount;
  }
  return solid;
}

}  // namespace bsp_to_glb::phy
