// Halves one image at a time, always the one whose halving costs least for each pixel that it
// saves. The cost is the width that a texel gains in the world, times the size of what shows the
// image. That size is the square root of its area: a wall of a hundred times a sign's area matters
// more than the sign, but not a hundred times more, because a player walks up to both.
#include "bsp_to_glb/scene/texture_budget.hpp"

#include <algorithm>
#include <queue>

namespace bsp_to_glb::scene {
namespace {

/// Of an image's area, the share that counts where the game hides it at first, and where it only
/// changes the shading.
constexpr double kHiddenShare = 1.0 / 16;
constexpr double kShadingShare = 1.0 / 4;

/// Sprites and cubemaps cover no triangles. Their images are small, and shrink last.
constexpr ImageUse kUseByEffect{.used = true, .area = 1e9, .repeats = 1};

ImageUse useBy(const Geometry& geometry) {
  ImageUse use;
  if (geometry.uvs.empty()) return use;
  for (std::size_t at = 0; at + 2 < geometry.indices.size(); at += 3) {
    const std::uint32_t a = geometry.indices[at];
    const std::uint32_t b = geometry.indices[at + 1];
    const std::uint32_t c = geometry.indices[at + 2];
    const DVec3 corner = geometry.positions[a];
    const DVec3 normal =
        glm::cross(DVec3(geometry.positions[b]) - corner, DVec3(geometry.positions[c]) - corner);
    const DVec2 u = DVec2(geometry.uvs[b]) - DVec2(geometry.uvs[a]);
    const DVec2 v = DVec2(geometry.uvs[c]) - DVec2(geometry.uvs[a]);
    use.area += glm::length(normal) / 2;
    use.repeats += std::abs(u.x * v.y - u.y * v.x) / 2;
  }
  return use;
}

/// By how much a scale multiplies an area, on average over the three planes.
double areaFactor(const DVec3& scale) {
  const DVec3 size = glm::abs(scale);
  return (size.x * size.y + size.y * size.z + size.z * size.x) / 3;
}

double areaFactor(const Node& node) {
  // The game draws the 3D skybox far away, so its enlargement fills no more of the screen.
  if (node.role == "skybox_3d") return 1;
  if (node.trs) return areaFactor(node.trs->scale);
  const auto& [x, y, z] = node.transform.axes;
  return areaFactor(DVec3(glm::length(x), glm::length(y), glm::length(z)));
}

/// How often a mesh is drawn, and the sum of the factors by which its copies multiply its area.
struct Copies {
  double count = 0;
  double areaFactor = 0;
};

std::vector<Copies> countCopies(const Scene& scene) {
  std::vector<Copies> ofMesh(scene.meshes.size());
  std::vector<std::pair<std::size_t, Copies>> pending;
  for (const Root& root : scene.roots) {
    const double share = &root == &scene.roots.front() ? 1 : kHiddenShare;
    for (const std::size_t node : root.nodes)
      pending.emplace_back(node, Copies{.count = share, .areaFactor = share});
  }
  while (!pending.empty()) {
    auto [index, copies] = pending.back();
    pending.pop_back();
    const Node& node = scene.nodes[index];
    copies.areaFactor *= areaFactor(node);
    for (const std::size_t child : node.children) pending.emplace_back(child, copies);
    if (!node.mesh) continue;
    const auto addCopy = [&total = ofMesh[*node.mesh], each = copies](const Vec3& scale) {
      total.count += each.count;
      total.areaFactor += each.areaFactor * areaFactor(scale);
    };
    if (node.instances) {
      for (const Vec3& scale : node.instances->scales) addCopy(scale);
    } else {
      addCopy(Vec3(1));
    }
  }
  return ofMesh;
}

void addUse(ImageUse& total, const ImageUse& use, double share) {
  total.used = true;
  total.area += use.area * share;
  total.repeats += use.repeats * share;
}

std::vector<ImageUse> measureMaterialUse(const Scene& scene, ThreadPool& pool) {
  std::map<const Geometry*, ImageUse> ofGeometry;
  std::vector<std::pair<const Geometry* const, ImageUse>*> distinct;
  for (const Mesh& mesh : scene.meshes) {
    for (const Primitive& primitive : mesh.primitives) {
      const auto [entry, added] = ofGeometry.try_emplace(primitive.geometry.get());
      if (added) distinct.push_back(&*entry);
    }
  }
  pool.forEach(distinct.size(),
               [&](std::size_t i) { distinct[i]->second = useBy(*distinct[i]->first); });

  std::vector<ImageUse> ofMaterial(scene.materials.size());
  const std::vector<Copies> copies = countCopies(scene);
  for (std::size_t i = 0; i < scene.meshes.size(); ++i) {
    for (const Primitive& primitive : scene.meshes[i].primitives) {
      ImageUse use = ofGeometry.at(primitive.geometry.get());
      use.area *= copies[i].areaFactor;
      use.repeats *= copies[i].count;
      addUse(ofMaterial[primitive.material], use, 1);
      for (const std::size_t material : primitive.variantMaterials) {
        if (material != primitive.material) addUse(ofMaterial[material], use, 1);
      }
    }
  }
  if (!scene.environment) return ofMaterial;
  for (const auto& [ofLevel, material] : scene.environment->effectMaterials)
    addUse(ofMaterial[material], kUseByEffect, 1);
  return ofMaterial;
}

glm::uvec2 halfOf(const glm::uvec2& size) {
  return glm::max(size / 2U, 1U);
}

double pixelsOf(const glm::uvec2& size) {
  return static_cast<double>(size.x) * size.y;
}

double costOfHalving(const glm::uvec2& size, const ImageUse& use) {
  const double texelWidth = std::sqrt(use.area / (use.repeats * pixelsOf(size)));
  const double cost = std::sqrt(use.area) * texelWidth / (pixelsOf(size) - pixelsOf(halfOf(size)));
  // Where all texture coordinates are equal, no detail of the image is seen.
  return std::isfinite(cost) ? cost : 0;
}

}  // namespace

std::vector<ImageUse> measureImageUse(const Scene& scene, std::size_t imageCount,
                                      ThreadPool& pool) {
  const std::vector<ImageUse> ofMaterial = measureMaterialUse(scene, pool);
  std::vector<ImageUse> ofImage(imageCount);
  for (std::size_t i = 0; i < scene.materials.size(); ++i) {
    const auto add = [&](const std::optional<level::Texture>& texture, double share) {
      if (texture) addUse(ofImage[texture->image], ofMaterial[i], share);
    };
    const level::Pbr& pbr = scene.materials[i].pbr;
    add(pbr.baseTexture, 1);
    add(pbr.emissiveTexture, 1);
    add(pbr.normalTexture, kShadingShare);
    add(pbr.specularTexture, kShadingShare);
    if (!scene.materials[i].shading) continue;
    for (const auto& [role, frames] : scene.materials[i].shading->textures) {
      const double share = role.starts_with("base") ? 1 : kShadingShare;
      for (const level::Texture& frame : frames) {
        if (frame != pbr.baseTexture && frame != pbr.normalTexture)
          add(frame, share / static_cast<double>(frames.size()));
      }
    }
  }
  if (scene.environment && scene.environment->cubemaps)
    ofImage[scene.environment->cubemaps->image] = kUseByEffect;
  return ofImage;
}

std::vector<std::uint32_t> fitTextureBudget(const ImageLibrary& images,
                                            std::span<const ImageUse> uses, std::uint32_t maxSide,
                                            double pixels) {
  using Halving = std::pair<double, std::size_t>;  // its cost, and the image
  std::priority_queue<Halving, std::vector<Halving>, std::greater<>> cheapestFirst;
  std::vector<glm::uvec2> sizes(images.size());
  const auto offer = [&](std::size_t image) {
    if (pixelsOf(sizes[image]) > 1)
      cheapestFirst.emplace(costOfHalving(sizes[image], uses[image]), image);
  };

  // An image that no material names must not raise the limit of a twin that one does name.
  std::vector<std::uint32_t> maxSides(images.size(), 1);
  double total = 0;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (uses[i].used || images[i].exact) maxSides[i] = maxSide;
    if (!uses[i].used || images[i].exact) continue;
    sizes[i] = images[i].size;
    while (std::max(sizes[i].x, sizes[i].y) > maxSide) sizes[i] = halfOf(sizes[i]);
    total += pixelsOf(sizes[i]);
    offer(i);
  }
  while (total > pixels && !cheapestFirst.empty()) {
    const std::size_t image = cheapestFirst.top().second;
    cheapestFirst.pop();
    total -= pixelsOf(sizes[image]) - pixelsOf(halfOf(sizes[image]));
    sizes[image] = halfOf(sizes[image]);
    maxSides[image] = std::max(sizes[image].x, sizes[image].y);
    offer(image);
  }
  return maxSides;
}

}  // namespace bsp_to_glb::scene
