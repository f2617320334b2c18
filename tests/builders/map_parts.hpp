#pragma once

#include <array>
#include <optional>
#include <string>

#include "bsp_to_glb/core/math.hpp"
#include "bsp_to_glb/image/image.hpp"

// What a `MapBuilder` holds. Everything is in Source axes and units, and colours are linear.
namespace bsp_to_glb::test {

// Texinfo flags.
constexpr std::uint32_t kSurfSky = 0x4;
constexpr std::uint32_t kSurfWarp = 0x8;
constexpr std::uint32_t kSurfTrigger = 0x40;
constexpr std::uint32_t kSurfNoDraw = 0x80;
constexpr std::uint32_t kSurfNoLight = 0x400;
constexpr std::uint32_t kSurfBumpLight = 0x800;

constexpr std::uint32_t kBrushSolid = 0x1;

struct MapMaterial {
  std::string name = "test/wall";
  std::int32_t width = 64;
  std::int32_t height = 64;
  Vec3 reflectivity{0.5F};
};

/// How a face is textured and lit. A material that was not added before gets the defaults.
struct MapSurface {
  std::string material = "test/wall";
  std::uint32_t flags = 0;
  float texelSize = 1;
  float luxelSize = 16;
  /// Without them, the texture follows the world axes, as in Hammer: (x, -y) on a floor.
  std::optional<std::array<Vec4, 2>> textureAxes;
};

struct MapTexinfo {
  std::array<Vec4, 2> textureAxes{};
  std::array<Vec4, 2> lightmapAxes{};
  std::uint32_t flags = 0;
  std::int32_t material = 0;
};

/// Triangles that the compiler made for a face.
struct MapPrimitive {
  std::uint8_t type = 0;               // 0 is a list, 1 a strip
  std::vector<std::uint32_t> indices;  // of the face's corners
  std::vector<Vec3> ownVertices;       // as subdivided water has
};

enum class LightSets : std::uint8_t { Ldr = 1, Hdr = 2, Both = 3 };

struct MapLightmap {
  std::uint8_t style = 0;
  LightSets sets = LightSets::Ldr;
  std::vector<Rgba8> samples;  // one block, or four on a bumped face
};

struct MapLuxel {
  int s = 0;
  int t = 0;
  int block = 0;  // 0 is flat, 1 to 3 are the bump directions
  Vec3 position{0};
};

/// Each array is in file order, and is filled up with zeros.
struct MapDisplacement {
  int power = 2;
  std::size_t startCorner = 0;
  std::vector<Vec3> offsets;
  std::vector<float> alphas;
  std::vector<std::uint16_t> tags;
  std::uint32_t contents = kBrushSolid;
};

struct MapFace {
  std::vector<Vec3> corners;  // clockwise from the front, as in the file
  std::vector<Vec3> normals;  // one for each corner, or none for the plane's
  Plane plane;
  MapTexinfo texinfo;
  glm::ivec2 lightmapMins{0};
  glm::ivec2 lightmapSize{0};  // one less than the luxels on each axis
  std::vector<MapLightmap> lightmaps;
  std::vector<MapPrimitive> primitives;
  std::optional<MapDisplacement> displacement;

  /// The displaced surface, with `along` from 0 to 1 over the columns and the rows.
  Vec3 displacedPoint(const Vec2& along) const;
  Vec3 luxelPosition(const Vec2& luxel) const;
};

/// A box, cut by further planes whose normals point out of the brush.
struct MapBrush {
  Box bounds;
  std::uint32_t contents = kBrushSolid;
  std::vector<Plane> cuts;
  MapTexinfo texinfo;
};

/// A model owns the faces and brushes from its first ones up to those of the next model.
struct MapModel {
  std::size_t firstFace = 0;
  std::size_t firstBrush = 0;
};

using MapEntity = std::vector<std::pair<std::string, std::string>>;

/// Open space that is one cluster. Space outside every cell is solid.
struct MapCell {
  Box bounds;
  std::uint32_t area = 1;
  std::uint32_t leafFlags = 0;  // 1: the sky is in view
  std::uint32_t contents = 0;
  std::vector<std::size_t> hiddenCells;  // those that it cannot see
};

/// The light from +X, -X, +Y, -Y, +Z and -Z.
using MapAmbientCube = std::array<Vec3, 6>;

struct MapAmbientSample {
  Vec3 position{0};
  MapAmbientCube cube{};
};

enum class MapLightType : std::int32_t { Surface, Point, Spot, Sun, Quake, SkyAmbient };

struct MapWorldLight {
  MapLightType type = MapLightType::Point;
  Vec3 origin{0};
  Vec3 intensity{1};
  Vec3 direction{0, 0, -1};
  std::int32_t style = 0;
  float innerCosine = 0;
  float outerCosine = 0;
  float exponent = 0;
  float radius = 0;
  Vec3 attenuation{0, 0, 1};  // constant, linear, quadratic
};

/// Named by the version of the `sprp` lump and, where two share one, by the record's size.
enum class MapPropLayout {
  V4,
  V5,
  V6,
  V7,
  V8,
  V9,
  Tf2V7,
  Tf2V10,
  V10Size76,
  V11Size76,
  V11Size80,
  BlackMesaSize76,
  BlackMesaSize80,
  StrataV12,
  StrataV13,
};

/// A layout leaves out the fields that it lacks.
struct MapStaticProp {
  std::string model = "models/test/box.mdl";
  Vec3 origin{0};
  Vec3 angles{0};
  std::uint8_t solidity = 6;
  std::uint32_t flags = 0;
  std::int32_t skin = 0;
  Vec2 fadeDistances{0};
  Vec3 lightingOrigin{0};
  float fadeScale = 1;
  std::array<std::uint16_t, 2> dxLevels{};
  std::array<std::uint8_t, 4> cpuAndGpuLevels{};
  Rgba8 tint{255};
  bool disableX360 = false;
  std::uint32_t flagsEx = 0;
  std::array<std::uint16_t, 2> lightmapResolution{};
  Vec3 scale{1};                      // x alone where it is uniform
  std::vector<std::uint32_t> leaves;  // none: the leaf of the origin
};

struct MapDetailSprite {
  Vec2 upperLeft{-8, 16};
  Vec2 lowerRight{8, 0};
  Vec2 uvUpperLeft{0};
  Vec2 uvLowerRight{1};
};

struct MapDetailProp {
  Vec3 origin{0};
  Vec3 angles{0};
  std::uint8_t type = 1;    // 0 model, 1 sprite, 2 cross, 3 triangle
  std::uint16_t index = 0;  // into the detail models or sprites
  std::uint8_t orientation = 0;
  Vec3 light{1};
  float scale = 1;
};

struct MapOverlay {
  std::string material = "test/overlay";
  std::vector<std::size_t> faces;
  Vec3 origin{0};
  Vec3 normal{0, 0, 1};
  Vec3 uAxis{1, 0, 0};
  bool flipV = false;
  std::array<Vec2, 4> corners{Vec2(-16, -16), Vec2(-16, 16), Vec2(16, 16), Vec2(16, -16)};
  Vec2 uRange{0, 1};
  Vec2 vRange{0, 1};
  std::uint16_t order = 0;
  bool onWater = false;
};

/// A ColorRGBExp32 sample: `linear` = mantissa * 2^exponent / 255.
Rgba8 encodeLightSample(const Vec3& linear);

}  // namespace bsp_to_glb::test
