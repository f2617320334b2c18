#include "bsp_to_glb/output/picture/stage.hpp"

namespace bsp_to_glb::output {
namespace {

std::vector<std::size_t> shownNodesOf(const level::Level& level) {
  std::vector<std::size_t> shown;
  for (std::size_t i = 0; i < level.nodes.size(); ++i) {
    if (!level.nodes[i].hidden) shown.push_back(i);
  }
  return shown;
}

bool isDrawable(const level::Material& material) {
  const std::optional<level::Shading>& shading = material.base.shading;
  return material.base.pbr.baseColour.a > 0 && !(shading && shading->shader == "none");
}

}  // namespace

Stage::Stage(const level::Level& level, ThreadPool& pool)
    : level_(level), models_(level, shownNodesOf(level), pool) {
  const std::vector<Vec3>& skyCorners = level.environment.skyCorners;
  for (std::uint32_t i = 0; i < skyCorners.size(); ++i) {
    skyFaces_.mesh.vertices.push_back({.position = skyCorners[i]});
    if (i % 3 == 2) skyFaces_.mesh.triangles.push_back({i - 2, i - 1, i});
  }
  pieces_.push_back({.surface = &skyFaces_, .bounds = skyFaces_.mesh.bounds()});

  std::vector<Transform> transforms;
  transforms.reserve(level.nodes.size());
  for (const level::Node& node : level.nodes) transforms.push_back(node.placement.transform());
  for (const level::Surface& surface : level.surfaces) {
    const level::Node& node = level.nodes[surface.node];
    if (node.hidden || !isDrawable(level.materials[surface.material])) continue;
    pieces_.push_back({.surface = &surface,
                       .node = surface.node,
                       .group = node.group,
                       .material = &level.materials[surface.material],
                       .transform = transforms[surface.node],
                       .bounds = transforms[surface.node].bounds(surface.mesh.bounds())});
  }
  for (const std::size_t node : shownNodesOf(level)) addModel(node);

  const Box world{Vec3(-kWorldReach), Vec3(kWorldReach)};
  std::erase_if(pieces_, [&](const Piece& piece) {
    return piece.triangleCount() == 0 || !(glm::length(piece.bounds.size()) < kWorldReach) ||
           !piece.bounds.touches(world);
  });
  for (const Piece& piece : pieces_) {
    if (piece.material != nullptr && !piece.isBackdrop()) bounds_.add(piece.bounds);
  }
  if (bounds_.empty()) bounds_ = {Vec3(-64), Vec3(64)};
}

void Stage::addModel(std::size_t index) {
  const level::Node& node = level_.nodes[index];
  if (!node.model) return;
  const scene::PosedModel& model = models_.of(*node.model);
  const Transform transform = node.placement.transform();
  for (std::size_t i = 0; i < model.meshes.size(); ++i) {
    const std::optional<std::size_t> material = node.model->materials[i];
    if (!material || !isDrawable(level_.materials[*material])) continue;
    pieces_.push_back({.mesh = &model.meshes[i],
                       .meshIndex = i,
                       .node = index,
                       .group = node.group,
                       .material = &level_.materials[*material],
                       .transform = transform,
                       .bounds = transform.bounds(model.bounds)});
  }
}

}  // namespace bsp_to_glb::output
