#pragma once

#include <memory>
#include <optional>
#include <string>

#include <glm/ext/vector_uint4_sized.hpp>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/transform.hpp"
#include "bsp_to_glb/formats/entities/entities.hpp"

// What every input format is turned into, and every writer of geometry works from. It is in glTF's
// axes and in the units of the output. Parts refer to each other by index.
namespace bsp_to_glb::scene {

/// An attribute that a primitive lacks is empty.
struct Geometry {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec2> uvs;
  std::vector<Vec2> lightmapUvs;
  std::vector<float> displacementAlphas;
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
};

struct Primitive {
  /// Placements of one prop share it, and differ in `colours`.
  std::shared_ptr<const Geometry> geometry;
  std::vector<VertexColour> colours;
  std::size_t material = 0;
  std::vector<FaceRun> faces;
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;  // never empty, and each has a triangle
  std::optional<std::size_t> bspModel;
  /// The 3D skybox belongs to the world model, but the clusters of its faces say nothing.
  bool seenFromEverywhere = false;
};

/// What in the map a node stands for.
struct NodeSource {
  std::string_view role;  // of a node that only groups others
  std::optional<std::size_t> bspModel;
  std::optional<std::size_t> entityIndex;
  std::optional<std::size_t> staticProp;
  const Entity* entity = nullptr;
  std::string modelPath;
};

struct Node {
  std::string name;
  Transform transform;
  NodeSource source;
  std::optional<std::size_t> mesh;
  std::optional<std::size_t> camera;
  std::optional<std::size_t> light;
  std::vector<std::size_t> children;
  /// Faces that have vertices but no triangle, which a glTF mesh cannot hold.
  std::vector<Primitive> undrawn;
};

struct EncodedImage {
  std::string name;
  std::string_view mimeType;
  Blob bytes;
  /// If set, the image is a file of its own at this relative address, and is not embedded.
  std::string uri;
};

struct Texture {
  std::size_t image = 0;
  bool clampU = false;
  bool clampV = false;
  bool pointSampled = false;
  bool mipmapped = true;

  auto operator<=>(const Texture&) const = default;
};

enum class AlphaMode { Opaque, Mask, Blend };

struct Material {
  std::string name;
  Vec4 baseColour{1};
  std::optional<Texture> baseTexture;
  std::optional<Texture> normalTexture;
  Vec3 emissive{0};
  std::optional<Texture> emissiveTexture;
  std::optional<Texture> specularTexture;  // the strength is its alpha
  std::optional<Texture> lightmap;         // addressed by `lightmapUvs`
  float lightmapIntensity = 1;
  float roughness = 1;
  AlphaMode alphaMode = AlphaMode::Opaque;
  float alphaCutoff = 0.5F;
  bool doubleSided = false;
  bool unlit = false;
  /// The map's name for it, and its place in the material manifest if it has one.
  std::string sourceName;
  std::optional<std::size_t> manifestIndex;
};

/// It looks along its node's -Z.
struct Camera {
  float verticalFov;  // radians
  float near;
  float far;
};

/// As in KHR_lights_punctual. It shines along its node's -Z.
struct Light {
  enum class Kind { Point, Spot, Directional };
  Kind kind = Kind::Point;
  Vec3 colour{1};
  float intensity = 1;  // candela, or lux if directional
  std::optional<float> range;
  float innerCone = 0;  // radians from the axis
  float outerCone = 0;
};

/// A set of top-level nodes. Viewers show the first.
struct Layer {
  std::string name;
  std::vector<std::size_t> nodes;
};

struct Scene {
  std::vector<Layer> layers;
  std::vector<Node> nodes;
  std::vector<Mesh> meshes;
  std::vector<Material> materials;
  std::vector<EncodedImage> images;
  std::vector<Camera> cameras;
  std::vector<Light> lights;
};

}  // namespace bsp_to_glb::scene
