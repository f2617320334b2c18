#include "bsp_to_glb/scene/view_variety.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace bsp_to_glb::scene {
namespace {

constexpr glm::ivec2 kPictureSize(16, 12);
constexpr std::size_t kPixels = std::size_t{kPictureSize.x} * kPictureSize.y;

/// A depth buffer of a few pixels. Its space has X ahead, Y to the left and Z up, and it spans 90
/// degrees from side to side.
class RoughPicture {
 public:
  struct Pixel {
    float depth = INFINITY;
    /// Equal for pixels that look alike. The sky is 0.
    std::size_t appearance = 0;
  };

  /// `appearanceAt` takes the weights of the triangle's corners at a pixel.
  template <class AppearanceAt>
  void draw(const std::array<Vec3, 3>& corners, AppearanceAt&& appearanceAt) {
    const auto& [a, b, c] = corners;
    const std::array edges{glm::cross(c, b), glm::cross(a, c), glm::cross(b, a)};
    const float volume = glm::dot(a, edges[0]);
    // If it is finite, so are the corners.
    if (!std::isfinite(volume)) return;
    if (volume <= 0 || std::max({a.x, b.x, c.x}) <= 0) return;  // it faces away, or is behind
    glm::ivec2 low(0);
    glm::ivec2 high = kPictureSize - 1;
    if (std::min({a.x, b.x, c.x}) > 1) {
      low = glm::max(low,
                     glm::ivec2(glm::ceil(glm::min(glm::min(pixelOf(a), pixelOf(b)), pixelOf(c)))));
      high = glm::min(
          high, glm::ivec2(glm::floor(glm::max(glm::max(pixelOf(a), pixelOf(b)), pixelOf(c)))));
    }
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const Vec3 ray(1, (Vec2(x, y) - centre()) / kPixelsPerSlope);
        const Vec3 weights(glm::dot(ray, edges[0]), glm::dot(ray, edges[1]),
                           glm::dot(ray, edges[2]));
        const float sum = weights.x + weights.y + weights.z;
        Pixel& pixel = pixels_[y * kPictureSize.x + x];
        if (std::min({weights.x, weights.y, weights.z}) >= 0 && volume / sum < pixel.depth)
          pixel = {.depth = volume / sum, .appearance = appearanceAt(weights / sum)};
      }
    }
  }

  float variety() const {
    std::map<std::size_t, std::size_t> counts;
    std::size_t commonest = 0;
    for (const Pixel& pixel : pixels_) commonest = std::max(commonest, ++counts[pixel.appearance]);
    return 1 - static_cast<float>(commonest) / kPixels;
  }

 private:
  static constexpr float kPixelsPerSlope = kPictureSize.x / 2.0F;

  static Vec2 centre() { return Vec2(kPictureSize - 1) / 2.0F; }
  static Vec2 pixelOf(const Vec3& point) {
    return glm::clamp(Vec2(point.y, point.z) / point.x, -2.0F, 2.0F) * kPixelsPerSlope + centre();
  }

  std::array<Pixel, kPixels> pixels_{};
};

/// Tells materials apart, and the sides of a room. All that is black looks alike.
std::size_t appearanceOf(const PreparedLevel& prepared, const level::Surface& surface,
                         const geometry::Vertex& vertex) {
  constexpr float kBlack = 0.004F;  // linear; 13 of 255
  constexpr std::size_t kAppearanceOfBlack = 1;
  const level::Layer& layer = prepared.level.materials[surface.material].base;
  Vec3 colour = layer.pbr.baseColour;
  if (surface.lightmap && layer.lit)
    colour *= prepared.lightmaps[*surface.lightmap].sample(vertex.luxel);
  if (brightestChannel(colour) < kBlack) return kAppearanceOfBlack;
  // Full brightness shows no corners.
  const bool showsCorners = layer.lit && (surface.lightmap || !prepared.level.lightmaps);
  return 2 + 3 * surface.material + (showsCorners ? largestAxis(glm::abs(vertex.normal)) : 0);
}

void drawModel(RoughPicture& picture, const PosedModel& model, const Transform& toView,
               std::size_t appearance) {
  for (const SkinnedMesh& mesh : model.meshes) {
    const auto corner = [&](std::size_t at) {
      return toView.point(mesh.positions[mesh.indices[at]]);
    };
    for (std::size_t at = 0; at < mesh.indices.size(); at += 3)
      picture.draw({corner(at), corner(at + 1), corner(at + 2)},
                   [&](const Vec3&) { return appearance; });
  }
}

}  // namespace

float varietyOfView(const PreparedLevel& prepared, const level::Viewpoint& viewpoint) {
  const level::Level& level = prepared.level;
  const Transform view = Transform::fromAngles(viewpoint.eye, viewpoint.angles).rigidInverse();
  const auto toViewOf = [&](const level::Node& node) {
    return (node.group == level::Group::Skybox ? view * level.skyboxTransform : view) *
           node.placement.transform();
  };
  RoughPicture picture;
  const level::Node* node = nullptr;
  Transform toView;
  for (const level::Surface& surface : level.surfaces) {
    if (node != &level.nodes[surface.node]) {
      node = &level.nodes[surface.node];
      toView = toViewOf(*node);
    }
    const bool isSeenThrough =
        level.materials[surface.material].base.pbr.alphaMode == level::AlphaMode::Blend;
    if (node->hidden || node->group == level::Group::Sky || surface.lift > 0 || isSeenThrough)
      continue;
    for (const geometry::Triangle& triangle : surface.mesh.triangles) {
      const geometry::Vertex& a = surface.mesh.vertices[triangle[0]];
      const geometry::Vertex& b = surface.mesh.vertices[triangle[1]];
      const geometry::Vertex& c = surface.mesh.vertices[triangle[2]];
      picture.draw({toView.point(a.position), toView.point(b.position), toView.point(c.position)},
                   [&](const Vec3& weights) {
                     return appearanceOf(prepared, surface,
                                         {.normal = a.normal,
                                          .luxel = a.luxel * weights.x + b.luxel * weights.y +
                                                   c.luxel * weights.z});
                   });
    }
  }
  // Props are most of the triangles, and most maps show enough without them.
  constexpr std::size_t kMostProps = 2000;
  std::size_t drawn = 0;
  for (const std::size_t index : prepared.nodes) {
    const level::Node& prop = level.nodes[index];
    if (!prop.model || prop.hidden) continue;
    // Once props are drawn at all, they go on until views can be ranked by the result.
    const float enough = drawn == 0 ? kLeastVariety : 10 * kLeastVariety;
    if (drawn == kMostProps || picture.variety() >= enough) break;
    ++drawn;
    drawModel(picture, prepared.models.of(*prop.model), toViewOf(prop), SIZE_MAX - index);
  }
  return picture.variety();
}

}  // namespace bsp_to_glb::scene
