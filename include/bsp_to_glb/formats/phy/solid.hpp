#pragma once

#include <array>
#include <optional>

#include "bsp_to_glb/core/byte_view.hpp"

namespace bsp_to_glb::phy {

struct Face {
  /// Vertices of its convex, clockwise from outside.
  std::array<std::uint32_t, 3> indices{};
  std::uint8_t materialIndex = 0;
  bool isVirtual = false;
};

/// Ranges of its solid's vertices and faces.
struct Convex {
  std::uint32_t firstVertex = 0;
  std::uint32_t vertexCount = 0;
  std::uint32_t firstFace = 0;
  std::uint32_t faceCount = 0;
  std::int32_t clientData = 0;
};

enum class SolidKind : std::uint8_t { Polygon, Mopp, Ball, Virtual, SwappedEndian, Unknown };

/// Positions and the radius are in Source axes and units, and all numbers are finite.
struct Solid {
  std::size_t byteLength = 0;
  bool isLegacy = false;  // it has no VPHY header
  SolidKind kind = SolidKind::Polygon;

  // Only polygon solids have the rest.
  Vec3 centerOfMass{0};
  Vec3 rotationInertia{0};
  float upperLimitRadius = 0;
  std::uint8_t maxSurfaceDeviation = 0;
  std::optional<Vec3> dragAxisAreas;
  std::optional<std::uint32_t> axisMapSize;
  std::vector<Convex> convexes;
  std::vector<Vec3> vertices;
  std::vector<Face> faces;

  bool isDecoded() const { return kind == SolidKind::Polygon; }
};

/// Decodes a solid in two steps, so that a caller can check the size of many against a limit
/// before any of their geometry is allocated.
class SolidReader {
 public:
  SolidReader() = default;
  /// Reads the headers and walks the tree. `body` must outlive the reader.
  explicit SolidReader(ByteSpan body);

  std::size_t faceCount() const { return faceCount_; }
  Solid decode() const;

 private:
  void readModernHeader(const ByteView& body);
  void readLegacyHeader(const ByteView& body);
  void readSurfaceHeader();
  void findLedges();

  Solid solid_;  // without geometry
  ByteView surface_;
  bool isWide_ = false;
  std::vector<std::uint32_t> ledges_;  // offsets in the surface
  std::size_t faceCount_ = 0;
};

}  // namespace bsp_to_glb::phy
