#pragma once

#include <array>

#include "bsp_to_glb/formats/bsp/bsp_file.hpp"
#include "bsp_to_glb/formats/table.hpp"

// The records of every BSP version, each decoded into one type. Layouts: Valve's public
// bspfile.h, and Strata's "BSP v25 Format" page.
namespace bsp_to_glb::bsp {

/// Texinfo flags.
constexpr std::uint32_t kSurfaceSky2d = 0x2;
constexpr std::uint32_t kSurfaceSky = 0x4;
constexpr std::uint32_t kSurfaceWarp = 0x8;
constexpr std::uint32_t kSurfaceTranslucent = 0x10;
constexpr std::uint32_t kSurfaceTrigger = 0x40;
constexpr std::uint32_t kSurfaceNoDraw = 0x80;
constexpr std::uint32_t kSurfaceHint = 0x100;
constexpr std::uint32_t kSurfaceSkip = 0x200;
constexpr std::uint32_t kSurfaceNoLight = 0x400;
constexpr std::uint32_t kSurfaceBumpLight = 0x800;
constexpr std::uint32_t kSurfaceNoDecals = 0x2000;
constexpr std::uint32_t kSurfaceAnySky = kSurfaceSky2d | kSurfaceSky;
constexpr std::uint32_t kSurfaceHidden =
    kSurfaceAnySky | kSurfaceTrigger | kSurfaceNoDraw | kSurfaceHint | kSurfaceSkip;

/// Brush and leaf contents.
constexpr std::uint32_t kContentsSolid = 0x1;
constexpr std::uint32_t kContentsWindow = 0x2;
constexpr std::uint32_t kContentsGrate = 0x8;
constexpr std::uint32_t kContentsSlime = 0x10;
constexpr std::uint32_t kContentsWater = 0x20;
constexpr std::uint32_t kContentsDetail = 0x8000000;
constexpr std::uint32_t kContentsLadder = 0x20000000;
constexpr std::uint32_t kContentsMoveable = 0x4000;
constexpr std::uint32_t kContentsPlayerClip = 0x10000;

constexpr std::uint8_t kUnusedStyle = 255;
constexpr std::uint16_t kDispTagRemoved = 0x20;

struct TypedPlane : Plane {
  std::int32_t type;  // 0 to 2: along that axis; 3 to 5: nearest to it
};

struct TexInfo {
  std::array<Vec4, 2> textureAxes;   // position to texels: dot(xyz, p) + w
  std::array<Vec4, 2> lightmapAxes;  // position to luxels, before the face's mins come off
  std::uint32_t flags;
  std::int32_t texData;
};

struct TexData {
  Vec3 reflectivity;  // the texture's mean linear colour
  std::int32_t nameIndex;
  glm::ivec2 size;
};

struct Face {
  std::uint32_t plane;  // already points outward
  std::int32_t firstEdge;
  std::int32_t edgeCount;
  std::int32_t texInfo;
  std::int32_t dispInfo;  // negative for none
  std::array<std::uint8_t, 4> styles;
  std::int32_t lightOffset;
  glm::ivec2 lightmapMins;
  glm::ivec2 lightmapSize;  // one less than the luxels on each axis
  std::uint32_t firstPrimitive;
  std::uint32_t primitiveCount;
};

struct Primitive {
  std::uint8_t type;  // 0: triangle list; 1: strip
  std::uint32_t firstIndex;
  std::uint32_t indexCount;
  std::uint32_t vertexCount;  // of its own, as subdivided water has
};

struct Model {
  Vec3 mins;
  Vec3 maxs;
  Vec3 origin;
  std::int32_t headNode;
  std::int32_t firstFace;
  std::int32_t faceCount;
};

struct DispInfo {
  Vec3 startPosition;
  std::int32_t firstVertex;
  std::int32_t firstTag;
  std::int32_t power;
  std::int32_t contents;
  std::uint32_t face;
  /// The compiler keeps the editor's flags in place of the least tessellation, with the top bit
  /// set.
  std::int32_t leastTessellation;

  bool stopsPlayers() const {
    constexpr std::int32_t kNoHullCollision = 0x4;
    return leastTessellation >= 0 || (leastTessellation & kNoHullCollision) == 0;
  }
};

struct DispVertex {
  Vec3 direction;
  float distance;
  float alpha;  // 0 to 255, towards the second texture
};

struct Node {
  std::int32_t plane;
  std::array<std::int32_t, 2> children;  // front, back; a negative c is leaf -1 - c
};

struct Leaf {
  std::uint32_t contents;
  std::int32_t cluster;        // -1: solid or outside
  std::uint32_t areaAndFlags;  // as stored
  std::uint32_t area;
  Box bounds;
  std::uint32_t firstFace;
  std::uint32_t faceCount;
  std::uint32_t firstBrush;
  std::uint32_t brushCount;
};

struct Brush {
  std::int32_t firstSide;
  std::int32_t sideCount;
  std::uint32_t contents;
};

struct BrushSide {
  std::uint32_t plane;
  std::int32_t texInfo;
  std::int32_t dispInfo;
  std::int16_t bevel;  // later branches keep a "thin" flag in the high byte
};

using Edge = std::array<std::uint32_t, 2>;

Table<TypedPlane> planes(const BspFile& file);
Table<TexInfo> texInfos(const BspFile& file);
Table<TexData> texDatas(const BspFile& file);
/// `lump` is `Faces` or `FacesHdr`.
Table<Face> faces(const BspFile& file, Lump lump);
Table<Vec3> vertices(const BspFile& file);
Table<Edge> edges(const BspFile& file);
Table<std::int32_t> surfEdges(const BspFile& file);
Table<Vec3> normals(const BspFile& file);
Table<Primitive> primitives(const BspFile& file);
Table<Model> models(const BspFile& file);
Table<DispInfo> dispInfos(const BspFile& file);
Table<DispVertex> dispVertices(const BspFile& file);
Table<glm::ivec3> cubemapOrigins(const BspFile& file);
Table<Node> nodes(const BspFile& file);
Table<Leaf> leaves(const BspFile& file);
Table<Brush> brushes(const BspFile& file);
Table<BrushSide> brushSides(const BspFile& file);
/// `lump` is `LeafFaces`, `LeafBrushes`, `NormalIndices`, `PrimitiveIndices` or `DispTris`.
Table<std::uint32_t> indices(const BspFile& file, Lump lump);

/// The name of each texdata record, with forward slashes.
std::vector<std::string> materialNames(const BspFile& file);

}  // namespace bsp_to_glb::bsp
