#pragma once

#include "bsp_to_glb/formats/mdl/vhv.hpp"
#include "bsp_to_glb/formats/vmt/parameters.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"
#include "bsp_to_glb/lighting/light_grid.hpp"
#include "bsp_to_glb/scene/image_library.hpp"

// What the scene preset's builder for each input format makes, and `assemble` turns into a `Scene`
// for any lighting mode. It is in the map's axes and units, and its parts refer to each other by
// index.
namespace bsp_to_glb::scene {

/// One material on a surface. Its textures count the level's image recipes.
struct Paint {
  Material material;
  /// If not, it is drawn at full brightness.
  bool lit = true;
  std::optional<vmt::UvTransform> uvTransform;
  /// If not 0, the texture is projected along the world's axes, at this many repeats to a unit.
  float seamlessScale = 0;
};

/// A game's material. Some take more than one of glTF's.
struct Look {
  Paint base;
  /// Shows where `Vertex::alpha` is high. Its alpha mode says how the two meet.
  std::optional<Paint> blend;
  /// Laid over the base in place of its emission, where light is baked in and glTF has none.
  std::optional<Paint> glow;

  std::vector<Paint*> paints() {
    std::vector all{&base};
    if (blend) all.push_back(&*blend);
    if (glow) all.push_back(&*glow);
    return all;
  }
};

struct Surface {
  geometry::Mesh mesh;
  std::size_t look = 0;
  std::size_t part = 0;
  /// Its light is a grid, or a value for each vertex. With neither it is at full brightness.
  std::optional<std::size_t> lightGrid;
  std::vector<Vec3> vertexLight;
  /// Whether all of its triangles lie in one plane.
  bool planar = true;
  /// How far to move it along its normals: decals lie on other surfaces, and glTF has no bias.
  float lift = 0;
  std::optional<std::uint32_t> face;
};

/// A model's geometry, which its placements share.
struct PlacedModel {
  const mdl::Geometry* geometry = nullptr;
  /// For each mesh; none for one that is not drawn.
  std::vector<std::optional<std::size_t>> looks;
  /// Any thread may call it. Without it the model is at full brightness.
  std::function<mdl::VertexLight()> light;
};

/// The top-level node that a part goes under.
enum class Role : std::uint8_t { World, Entities, Props, Details, Sky, Skybox };

/// What becomes one node: the world, an entity, a prop.
struct Part {
  std::string name;
  Role role = Role::World;
  /// Hidden when the map starts.
  bool hidden = false;
  /// The sky's is set by `assemble`: give its surfaces as a cube from -1 to 1.
  Transform transform;
  NodeSource source;
  std::optional<PlacedModel> model;
};

struct LevelLight {
  static constexpr float kReferenceDistance = 100;

  std::string name;
  Light::Kind kind = Light::Kind::Point;
  Vec3 origin{0};
  Vec3 direction{0, 0, -1};
  /// As in a `LightGrid`, at the reference distance. It falls off with the square.
  Vec3 brightness{1};
  std::optional<float> range;
  float innerCone = 0;  // radians from the axis
  float outerCone = 0;
  bool hidden = false;
};

struct Viewpoint {
  Vec3 eye{0};
  Vec3 angles{0};
  NodeSource source;
};

/// A file that the map names and no mount has.
struct MissingAsset {
  std::string_view kind;  // "material", "texture" or "model"
  std::string path;

  auto operator<=>(const MissingAsset&) const = default;
};

struct Level {
  ImageLibrary images;
  std::vector<Look> looks;
  std::vector<lighting::LightGrid> lightGrids;
  std::vector<Part> parts;
  std::vector<Surface> surfaces;
  /// Used only by dynamic lighting.
  std::vector<LevelLight> lights;
  /// Without one, the camera looks at the map from above.
  std::optional<Viewpoint> start;
  /// Moves and scales the parts of the 3D skybox into place.
  Transform skyboxTransform;
  Lighting defaultLighting = Lighting::Baked;
  std::vector<MissingAsset> missing;

  std::size_t add(Part part) {
    parts.push_back(std::move(part));
    return parts.size() - 1;
  }
  std::size_t add(Look look) {
    looks.push_back(std::move(look));
    return looks.size() - 1;
  }
};

}  // namespace bsp_to_glb::scene
