#pragma once

#include <vector>

#include "bsp_to_glb/geometry/ray_caster.hpp"
#include "bsp_to_glb/scene/posed_models.hpp"

namespace bsp_to_glb::output {

/// What lies further from the origin, in map units, is left out. A stray vertex must not take a
/// camera or a grid to infinity.
constexpr float kWorldReach = 1e7F;

/// One of a level's surfaces, or one mesh of a placed model.
struct Piece {
  const level::Surface* surface = nullptr;
  const SkinnedMesh* mesh = nullptr;
  /// Among those of its model.
  std::size_t meshIndex = 0;
  std::size_t node = 0;
  level::Group group = level::Group::World;
  /// Null for the faces through which the sky is seen.
  const level::Material* material = nullptr;
  /// To the world, but for the 3D skybox's enlargement.
  Transform transform;
  Box bounds;

  std::size_t vertexCount() const {
    return surface != nullptr ? surface->mesh.vertices.size() : mesh->positions.size();
  }
  std::size_t triangleCount() const {
    return surface != nullptr ? surface->mesh.triangles.size() : mesh->indices.size() / 3;
  }
  geometry::Triangle triangle(std::size_t index) const {
    if (surface != nullptr) return surface->mesh.triangles[index];
    return {mesh->indices[3 * index], mesh->indices[3 * index + 1], mesh->indices[3 * index + 2]};
  }
  /// Before its transform. A decal is lifted off its surface.
  Vec3 position(std::size_t vertex) const {
    if (surface == nullptr) return mesh->positions[vertex];
    const geometry::Vertex& stored = surface->mesh.vertices[vertex];
    return stored.position + stored.normal * surface->lift;
  }
  /// After its transform.
  geometry::Corners corners(std::size_t index) const {
    const auto [a, b, c] = triangle(index);
    return {transform.point(position(a)), transform.point(position(b)),
            transform.point(position(c))};
  }
  bool isBackdrop() const { return group == level::Group::Sky || group == level::Group::Skybox; }
  bool isDecal() const { return surface != nullptr && surface->lift > 0; }
  level::AlphaMode alphaMode() const {
    return material != nullptr ? material->base.pbr.alphaMode : level::AlphaMode::Opaque;
  }
};

/// All of a level that is seen when it starts.
class Stage {
 public:
  /// `level` must outlive this.
  Stage(const level::Level& level, ThreadPool& pool);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  const level::Level& level() const { return level_; }
  const scene::PosedModels& models() const { return models_; }
  const std::vector<Piece>& pieces() const { return pieces_; }
  /// Without the sky and the 3D skybox. It is never empty.
  const Box& bounds() const { return bounds_; }

 private:
  void addModel(std::size_t index);

  const level::Level& level_;
  scene::PosedModels models_;
  level::Surface skyFaces_;
  std::vector<Piece> pieces_;
  Box bounds_;
};

}  // namespace bsp_to_glb::output
