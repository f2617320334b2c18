#pragma once

#include "bsp_to_glb/core/thread_pool.hpp"
#include "builders/map_builder.hpp"
#include "builders/mdl_builder.hpp"
#include "solids.hpp"

// The demo level: a cloister garden in the evening. X is east and Y is north.
namespace bsp_to_glb::demo {

/// Half the size of the garden, which is centred on the origin.
inline const Vec2 kGardenReach(360, 288);
inline const Vec3 kTowardSun = glm::normalize(Vec3(-0.79F, -0.4F, 0.47F));

/// The water of the pool.
inline const Box kPool{{66, -200, 2}, {266, -96, 14}};

inline const Vec3 kWindmillHub(-40, 420, 404);

/// Heights.
constexpr float kGalleryFloor = 8;
constexpr float kGalleryCeiling = 184;
constexpr float kTerrace = 56;

struct Level {
  test::MapBuilder map;
  std::vector<Solid> solids;
  std::vector<test::MdlBuilder> models;
  /// The faces from this one on are hidden when the map starts, or move, and cast no shadow.
  std::size_t firstHiddenFace = 0;

  const test::MdlBuilder& model(std::string_view path) const;
};

// The stages, in the order in which they run.
void packMaterials(Level& level);
void packSky(Level& level);
void packModels(Level& level);
void addTerrain(Level& level);
void addBuildings(Level& level);
void addWaterAndHaze(Level& level);
void addProps(Level& level);
void addLights(Level& level);
void addSounds(Level& level);
void addFountainJet(Level& level);
void addGameplay(Level& level);
void bakeLight(Level& level, ThreadPool& pool);
/// The compiler lights a brush entity where it stands, and then stores it around its origin.
void centreWindmill(Level& level);

/// The physics lump. It holds the brushes that are plain boxes, and leaves out arches and roofs.
Bytes physicsOf(const Level& level);

/// The stones of the pool.
void addBasin(std::vector<Solid>& solids);

/// In sRGB.
Vec4 skyColour(const Vec3& direction);

float groundHeight(const Vec2& place);

/// The light style of the one lamp that can be switched off.
constexpr std::uint8_t kSwitchedStyle = 32;
/// That of the one that flickers.
constexpr std::uint8_t kFlickeringStyle = 1;

/// The one cubemap, and the point from which it is drawn.
constexpr std::string_view kCubemap = "maps/demo/c0_-160_96";
constexpr glm::ivec3 kCubemapOrigin(0, -160, 96);

/// Static prop flags.
constexpr std::uint32_t kCastsNoShadow = 0x10;
constexpr std::uint32_t kNoVertexLight = 0x40;

}  // namespace bsp_to_glb::demo
