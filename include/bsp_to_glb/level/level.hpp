#pragma once

#include <memory>

#include "bsp_to_glb/level/collision.hpp"
#include "bsp_to_glb/level/environment.hpp"
#include "bsp_to_glb/level/light.hpp"
#include "bsp_to_glb/level/logic.hpp"
#include "bsp_to_glb/level/material.hpp"
#include "bsp_to_glb/level/node.hpp"
#include "bsp_to_glb/level/particles.hpp"
#include "bsp_to_glb/level/sounds.hpp"

namespace bsp_to_glb::level {

/// Triangles of one material that belong to one node, in that node's space.
struct Surface {
  geometry::Mesh mesh;
  std::size_t material = 0;
  std::size_t node = 0;
  /// Its light is a lightmap, or a value for each vertex. With neither it is at full brightness.
  std::optional<std::size_t> lightmap;
  std::vector<Vec3> vertexLight;
  /// For baking its light: the wanted size of a luxel, and Quake II's strength of its glow.
  float luxelSize = 16;
  float glowStrength = 0;
  /// Whether all of its triangles lie in one plane.
  bool planar = true;
  /// Above 0 for a decal, which lies on another surface: how far a renderer without depth bias
  /// should move it along its normals.
  float lift = 0;
  /// The face of a compiled map that it comes from, or lies on.
  std::optional<std::uint32_t> face;
  /// Among the environment's, in place of its material's.
  std::optional<std::size_t> cubemap;
  /// For each vertex, if its shading needs it: the four weights of a four-way blend, or the way to
  /// the axis of a sprite that turns and the vertex's distance to the right of that.
  std::vector<Vec4> shaderInputs;
};

struct Viewpoint {
  std::string name;
  Vec3 eye{0};
  Vec3 angles{0};
  NodeSource source;
};

/// A file that the map names and no mount has.
struct MissingAsset {
  std::string_view kind;  // "material", "texture", "model", "sound" or "particles"
  std::string path;

  auto operator<=>(const MissingAsset&) const = default;
};

/// What a map means, whatever file it came from and whatever is to be made of it. It is in the
/// map's own axes and units, and its members refer to each other by index. It points into the
/// `Input` that built it. Reading it changes nothing, so any number of outputs can share it.
struct Level {
  ImageLibrary images;
  std::vector<Material> materials;
  /// Null if the map has no stored light.
  std::unique_ptr<const Lightmaps> lightmaps;
  std::vector<Model> models;
  std::vector<Pose> poses;
  std::vector<Node> nodes;
  std::vector<Surface> surfaces;
  std::vector<Light> lights;
  std::vector<Collider> colliders;
  /// The eyes of a player who has just arrived, if the map says where that is.
  std::optional<Viewpoint> start;
  /// The map's own cameras, and the eyes of a player of each team.
  std::vector<Viewpoint> viewpoints;
  /// Moves and scales the nodes of the 3D skybox into place.
  Transform skyboxTransform;
  /// The way that suits the light that the map has.
  Lighting defaultLighting = Lighting::Baked;
  /// Empty unless the import asked for it.
  Environment environment;
  // What the running game needs. Each is empty unless the import asked for it.
  std::optional<Logic> logic;
  Collision collision;
  Sounds sounds;
  std::vector<ParticleSystem> particles;

  std::vector<MissingAsset> missing;

  std::size_t add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }
  std::size_t add(Material material) {
    materials.push_back(std::move(material));
    return materials.size() - 1;
  }
};

}  // namespace bsp_to_glb::level
