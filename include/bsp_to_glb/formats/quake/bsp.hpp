#pragma once

#include <array>
#include <optional>

#include "bsp_to_glb/formats/entities/entities.hpp"
#include "bsp_to_glb/formats/table.hpp"

namespace bsp_to_glb::quake {

/// Decides what texture names, palettes and light samples mean.
enum class Family { Quake, GoldSrc, Quake2 };

/// Quake II's flags of a surface, in texinfo and in .map files.
constexpr std::uint32_t kSurfaceSky = 0x4;
constexpr std::uint32_t kSurfaceWarp = 0x8;
constexpr std::uint32_t kSurfaceThirdOpaque = 0x10;
constexpr std::uint32_t kSurfaceTwoThirdsOpaque = 0x20;
constexpr std::uint32_t kSurfaceFlowing = 0x40;
constexpr std::uint32_t kSurfaceNoDraw = 0x80;
constexpr std::uint32_t kSurfaceAlphaTest = 1U << 25;  // of the 2023 release, and of KMQuake2

constexpr std::uint8_t kNoStyle = 255;

struct Face {
  std::uint32_t plane = 0;
  bool onBack = false;  // its normal is the plane's, negated
  std::uint32_t firstSurfedge = 0;
  std::uint32_t surfedgeCount = 0;
  std::uint32_t texinfo = 0;
  std::array<std::uint8_t, 4> styles{};
  std::int32_t lightOffset = -1;
};

struct Texinfo {
  std::array<Vec4, 2> axes{};  // to texels
  std::uint32_t miptex = 0;    // not in Quake II
  std::string_view name;       // only in Quake II
  std::uint32_t surfaceFlags = 0;
  bool special = false;  // never lit; not in Quake II
};

struct Model {
  Box bounds;
  std::uint32_t firstFace = 0;
  std::uint32_t faceCount = 0;
  std::int32_t rootNode = 0;
};

/// A compiled map of any variant: BSP29, BSP2, 2PSB, BSP30, BSP38 or QBSP.
struct Bsp {
  Blob file;
  Family family = Family::Quake;
  /// 29, 30 or 38. The variants with wider indices count as the version that they extend.
  std::int32_t version = 0;
  /// As stored.
  ByteView entityLump;
  EntityList entities;
  ByteView planeLump;
  Table<Vec3> planeNormals;
  Table<Vec3> vertices;
  Table<std::array<std::uint32_t, 2>> edges;
  Table<std::int32_t> surfedges;
  Table<Face> faces;
  Table<Texinfo> texinfos;
  Table<Model> models;
  ByteView textures;  // empty in Quake II
  ByteView lighting;
  /// The BSPX directory: 32 bytes for each lump that a newer compiler appended.
  ByteView extensions;

  /// Empty if the map has no such BSPX lump. `name` must be a literal.
  ByteView extension(std::string_view name) const;
  /// Replaces `corners` with the face's, counter-clockwise from its front.
  void readCorners(const Face& face, std::vector<Vec3>& corners) const;
};

/// The number in the name of an entity file that is meant for one version of a map.
std::uint16_t entityLumpCrc(const Bsp& bsp);

bool isBsp(ByteSpan file);
Bsp readBsp(const Blob& file);

}  // namespace bsp_to_glb::quake
