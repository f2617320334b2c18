#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/image/encoding.hpp"
#include "bsp_to_glb/level/environment.hpp"
#include "bsp_to_glb/level/level.hpp"
#include "bsp_to_glb/level/light.hpp"
#include "bsp_to_glb/level/node.hpp"
#include "bsp_to_glb/lighting/emitter.hpp"

namespace bsp_to_glb::scene {

// A scene is one approximation of a level in glTF's terms, and every writer of geometry works from
// it. It is in glTF's axes and in the units of the output. Its members refer to each other by
// index.

/// What a morph target adds to the vertices that it lists, which ascend. It may list none.
struct MorphTarget {
  std::vector<std::uint32_t> vertices;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
};

/// An attribute that a primitive lacks is empty.
struct Geometry {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec2> lightmapUvs;
  std::vector<float> displacementAlphas;
  /// As in `level::Surface`, and in the map's own axes and units.
  std::vector<Vec4> shaderInputs;
  std::vector<glm::u16vec4> joints;
  std::vector<Vec4> weights;
  /// One for each of its mesh's `targetNames`.
  std::vector<MorphTarget> targets;
  std::vector<std::uint32_t> indices;  // counter-clockwise triangles
};

/// Linear; 65535 is 1. Eight bits would band in the dark.
using VertexColour = glm::u16vec4;

/// The run of vertices and triangles that one face of the map gave to a primitive.
struct FaceRun {
  std::uint32_t face = 0;
  std::uint32_t vertices = 0;
  std::uint32_t triangles = 0;
  std::uint32_t zeroAreaTriangles = 0;  // left out
  std::uint32_t opposedNormals = 0;
  // Only in a scene that has an `Environment`.
  /// How far its vertices were moved along their normals, in map units.
  float lift = 0;
  std::optional<std::size_t> cubemap;
};

struct Primitive {
  /// Instances of one model share it, and differ in `colours`.
  std::shared_ptr<const Geometry> geometry;
  std::vector<VertexColour> colours;
  std::size_t material = 0;
  std::vector<FaceRun> faces;
  /// Its material under each of the scene's variants, or none.
  std::vector<std::size_t> variantMaterials;
  /// Whether it takes the light of each of its node's `Instances`.
  bool litByInstance = false;
  /// Whether a renderer may light it by its node's `probe`, in place of `colours`.
  bool litByProbe = false;
  /// For the first few instances, the exposed light at each vertex, as `encodeLight` gives it. It
  /// replaces their ambient cube and their lights.
  std::vector<std::vector<Rgba8>> instanceColours;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;  // never empty, and each has a triangle
  std::optional<std::size_t> bspModel;
  /// The 3D skybox belongs to the world model, but the clusters of its faces say nothing.
  bool seenFromEverywhere = false;
  std::vector<std::string> targetNames;
};

/// A transform in the form that an animation can change.
struct Trs {
  Vec3 translation{0};
  glm::quat rotation{1, 0, 0, 0};
  Vec3 scale{1};
};

/// Copies of one mesh that are drawn together, in the space of their node.
struct Instances {
  static constexpr std::size_t kLightsEach = 6;
  static constexpr std::uint16_t kNoLight = UINT16_MAX;

  std::vector<Vec3> translations;
  std::vector<Vec4> rotations;  // x, y, z and w
  std::vector<Vec3> scales;
  /// Empty unless they are static props.
  std::vector<std::size_t> staticProps;

  // These are empty unless a primitive of the mesh is `litByInstance`.
  /// Six for each: the light from +X, -X, +Y, -Y, +Z and -Z, times the exposure.
  std::vector<Vec3> ambient;
  /// `kLightsEach` for each, among the scene's `instanceLights`.
  std::vector<std::uint16_t> lights;
  /// One exposed colour for the whole of each, for viewers that can show no more.
  std::vector<Vec3> meanLight;
};

/// A light that falls on instances. It is a `lighting::Emitter` in the scene's axes and units,
/// times the exposure.
struct InstanceLight {
  lighting::Emitter emitter;
  /// It grows no brighter at distances below this.
  float nearest = 1;
};

struct Node {
  std::string name;
  Transform transform;
  /// In place of `transform`.
  std::optional<Trs> trs;
  /// What the children have in common, such as "props", if this node only groups others.
  std::string_view role;
  level::NodeSource source;
  /// The entity whose motion this empty node repeats, for children that are in another group.
  std::optional<std::size_t> standsInFor;
  /// Of a collider, such as "solid" or "water".
  std::string_view contents;
  std::optional<std::size_t> mesh;
  /// If set, the mesh is drawn once for each of them.
  std::shared_ptr<const Instances> instances;
  /// The light that gave its mesh its vertex colours, as if it were one instance.
  std::shared_ptr<const Instances> probe;
  std::optional<std::size_t> skin;
  std::optional<std::size_t> camera;
  std::optional<std::size_t> light;
  std::vector<std::size_t> children;
  /// Faces that have vertices but no triangle, which a glTF mesh cannot hold.
  std::vector<Primitive> undrawn;
};

struct ImageFile {
  EncodedImage content;
  /// If set, the image is a file of its own at this relative address, and is not embedded.
  std::string uri;
};

/// Its textures count the scene's images.
struct Material {
  std::string name;
  level::Pbr pbr;
  std::optional<level::Texture> lightmap;  // addressed by `lightmapUvs`
  bool unlit = false;
  /// By how much its base colour was brightened, and its vertex colours dimmed.
  float lightGain = 1;
  std::optional<level::Shading> shading;
  /// As in `level::Material`.
  std::string sourceName;
  std::optional<std::size_t> sourceIndex;
};

/// It looks along its node's -Z.
struct Camera {
  float verticalFov;  // radians
  float near;
  float far;
};

/// As in KHR_lights_punctual. It shines along its node's -Z.
struct Light {
  level::Light::Kind kind = level::Light::Kind::Point;
  Vec3 colour{1};
  float intensity = 1;  // candela, or lux if directional
  std::optional<float> range;
  float innerCone = 0;  // radians from the axis
  float outerCone = 0;
};

struct Skin {
  std::vector<std::size_t> joints;
  std::vector<glm::mat4> inverseBindMatrices;
};

/// The keys of one property, between which it changes evenly.
struct Track {
  enum class Property : std::uint8_t {
    Translation,
    Rotation,
    Weights,
    BaseColour,
    BaseTextureOffset,
    EmissiveTextureOffset
  };

  Property property = Property::Translation;
  /// All of them take the same values. For a colour or an offset, they are materials.
  std::vector<std::size_t> nodes;
  /// In seconds, ascending. Tracks that share them store them once.
  std::shared_ptr<const std::vector<float>> times;
  /// For each key: x, y and z; x, y, z and w; a weight for each morph target; RGBA; or u and v.
  std::vector<float> values;
};

struct Animation {
  std::string name;
  std::vector<Track> tracks;  // never empty
  // In a map, as in `level::Motion`.
  std::string_view action;
  std::optional<std::size_t> entityIndex;
  bool loops = false;
  std::optional<float> returnsAfter;
  /// The name by which the map's logic asks a prop for it.
  std::optional<std::string> sequence;
};

/// A set of top-level nodes, which glTF calls a scene. Viewers show the first.
struct Root {
  std::string name;
  std::vector<std::size_t> nodes;
};

/// A block for each style of each lightmap, in one image.
struct LightSamples {
  std::optional<level::Texture> image;
  glm::uvec2 atlasSize{1};
  /// Where a block is in the image, and where its lightmap is in the atlas.
  std::vector<glm::u16vec4> places;
  /// Its width, height and style, and 1 if the three directions of a bump map follow to its right.
  std::vector<glm::u16vec4> shapes;
};

/// What a renderer needs to draw the scene as the game does.
struct Environment {
  const level::Environment* stored = nullptr;
  /// The one that the user chose, if any.
  std::optional<float> fixedExposure;
  LightSamples light;
  /// All cubemaps in one image. Of each, the corner of its first face and the size of a face.
  std::optional<level::Texture> cubemaps;
  std::vector<Vec4> cubemapPlaces;
  std::vector<std::optional<level::Texture>> colourTables;
  /// The scene's material for each of the level's that a sprite, a beam or particles have.
  std::map<std::size_t, std::size_t> effectMaterials;
  std::vector<Vec3> skyCorners;
  /// For its logic, collision, sounds and particles. Null for a model.
  const level::Level* level = nullptr;
  bool hasSounds = false;
};

struct Scene {
  std::vector<Root> roots;
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<ImageFile> images;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
  std::vector<InstanceLight> instanceLights;
  std::vector<Skin> skins;
  std::vector<Animation> animations;
  /// The names of the sets of materials that a viewer can switch between.
  std::vector<std::string> variants;
  std::optional<Environment> environment;
};

}  // namespace bsp_to_glb::scene
