#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bsp_to_glb/geometry/bsp_tree.hpp"
#include "bsp_to_glb/image/image_library.hpp"

// All colours are linear. docs/schemas/environment.schema.json says how each member is drawn.
namespace bsp_to_glb::level {

struct Fog {
  Vec3 colour{0};
  /// The colour when looking against `direction`, if that differs.
  std::optional<Vec3> secondColour;
  Vec3 direction{1, 0, 0};
  float start = 0;
  float end = 1;
  float maxDensity = 1;
  bool radial = false;
  /// For each unit of distance. With it, the fog is exponential and has no start or end.
  std::optional<float> density;
};

/// How the game adapts to the brightness of a view, in a map with HDR light.
struct AutoExposure {
  float least = 0.5F;
  float most = 2;
  float rate = 1;
  float bloomScale = 1;
};

struct ColourCorrection {
  std::string path;
  /// 32 slices of 32 by 32 colours, one below the other. Red grows rightwards and green downwards.
  ImageRecipe table;
  Vec3 origin{0};
  /// The distances between which its weight falls to 0, unless it holds everywhere.
  std::optional<Vec2> falloff;
  float weight = 1;
};

/// Six views from one point, in the order +X, -X, +Y, -Y, +Z and -Z.
struct Cubemap {
  std::string path;
  /// Only of those that were built in the map.
  std::optional<Vec3> origin;
  std::uint32_t side = 1;
  bool isHdr = false;
  /// May run on any thread, and may throw. The result may be larger than `maxSide`.
  std::function<HdrImage(std::uint32_t face, std::uint32_t maxSide)> decode;
};

/// What sprites and beams have in common.
struct Effect {
  std::size_t entityIndex = 0;
  /// The game's name for the material, and its index in the level if it was found.
  std::string materialName;
  std::optional<std::size_t> material;
  /// In place of the material's own `Shading::blend`, unless it is empty.
  std::string_view blend;
  Vec4 colour{1};
  bool hidden = false;
  bool inSkybox = false;
};

struct Sprite : Effect {
  /// Of a distant one, the direction towards it.
  Vec3 origin{0};
  Vec2 size{1};
  /// "screen", "upright", or "fixed" at `angles`.
  std::string_view orientation = "screen";
  Vec3 angles{0};
  float frameRate = 0;
  /// A glow is drawn over everything, as far as its centre is seen.
  bool isGlow = false;
  bool isDistant = false;
  /// Whether `size` is that at a distance of 1, and grows so as to stay the same on the screen.
  bool keepsScreenSize = false;
  /// The distances between which it appears, and the one beyond which it dims.
  std::optional<Vec2> fadeIn;
  std::optional<float> dimsBeyond;
  /// If set, it is seen only from this side.
  std::optional<Vec3> facing;
  /// Whether it fades as the view turns away from it.
  bool dazzles = false;
};

struct Beam : Effect {
  Vec3 start{0};
  Vec3 end{0};
  float width = 1;
  /// Whether it fades as the viewer comes within a few widths of its axis, as a shaft of light
  /// does.
  bool fadesEndOn = false;
  /// The brightness at its start and at its end.
  Vec2 shades{1};
  float repeats = 1;
  float scrollRate = 0;  // repeats a second
  float noise = 0;       // how far it strays from a straight line
};

/// The potentially visible sets: which clusters of a map can be seen from each.
struct Visibility {
  std::vector<geometry::BspTree::Node> nodes;
  std::int32_t root = 0;
  /// Negative for a leaf that is solid.
  std::vector<std::int32_t> clusterOfLeaf;
  std::size_t clusterCount = 0;
  /// A row of (`clusterCount` + 31) / 32 words for each cluster, with a bit for each other.
  std::vector<std::uint32_t> rows;
};

/// All that the game's renderer takes from a map besides its surfaces and models.
struct Environment {
  std::optional<Fog> fog;
  std::optional<Fog> skyboxFog;
  std::optional<AutoExposure> autoExposure;
  std::vector<ColourCorrection> colourCorrections;
  /// The brightness of each light style that is not always 1, for each tenth of a second.
  std::map<std::uint16_t, std::vector<float>> lightStyles;
  /// Styles are summed as light to the power of 1 over this.
  float lightExponent = 1;
  std::vector<Cubemap> cubemaps;
  std::vector<Sprite> sprites;
  std::vector<Beam> beams;
  /// The triangles through which the sky is seen.
  std::vector<Vec3> skyCorners;
  std::optional<Visibility> visibility;
};

}  // namespace bsp_to_glb::level
