// A gain clips a texture's highlights where the light is weak, so each gain is judged by the error
// that it leaves, over samples of the texture and of its light. If one gain cannot suit all that
// show a texture, they are split between two.
#include "bsp_to_glb/scene/gain_choice.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::scene {
namespace {

using PerGain = std::array<float, kGains.size()>;

/// Errors are differences of square roots, which are close to those of sRGB. A gain must save this
/// much on average; a second one costs a copy of the texture, and must save more.
constexpr float kWorthAGain = 0.3F / 255;
constexpr float kWorthASplit = 1.5F / 255;
/// Of the area of the whole scene, so that a small sign is not stored twice.
constexpr float kWorthASplitOverall = 0.03F / 255;

/// The error of each gain for one material, by channel and brightness of light.
class ErrorTable {
 public:
  /// `texels` are linear.
  ErrorTable(const std::vector<Vec3>& texels, const Vec3& factor) {
    for (std::size_t level = 0; level < kLevels; ++level) {
      const float root = (static_cast<float>(level) + 0.5F) / kLevelsToWhite;
      const float light = root * root;
      for (std::size_t gain = 0; gain < kGains.size(); ++gain) {
        const Vec3 colour = colourUnderGain(Vec3(light), kGains[gain]) * factor;
        Vec3 sum(0);
        for (const Vec3& texel : texels) {
          sum += glm::abs(glm::sqrt(glm::min(texel * factor * light, 1.0F)) -
                          glm::sqrt(glm::min(texel * kGains[gain], 1.0F) * colour));
        }
        errors_[level][gain] = sum / static_cast<float>(3 * texels.size());
      }
    }
  }

  void add(PerGain& sums, const VertexColour& colour, float weight) const {
    for (int channel = 0; channel < 3; ++channel) {
      const auto level =
          static_cast<std::size_t>(std::sqrt(lightOfColour(colour[channel])) * kLevelsToWhite);
      for (std::size_t gain = 0; gain < kGains.size(); ++gain)
        sums[gain] += weight * errors_[std::min(level, kLevels - 1)][gain][channel];
    }
  }

 private:
  static constexpr std::size_t kLevels = 24;
  static constexpr float kLevelsToWhite = 11;
  std::array<std::array<Vec3, kGains.size()>, kLevels> errors_{};
};

/// A face of a primitive, or the whole of one that cannot be split.
struct LitPart {
  const Primitive* primitive = nullptr;
  std::size_t firstTriangle = 0;
  std::size_t triangles = 0;
  float area = 0;
  PerGain errors{};
};

/// All that show one image, and so would share its brightened copies.
struct ImageUsers {
  std::vector<LitPart> parts;
  /// The parts' best gain together, and their best two.
  std::size_t single = 0;
  std::pair<std::size_t, std::size_t> pair;
  float savedByPair = 0;
  float area = 0;
};

/// Empty if the image cannot be decoded, which is reported when it is encoded.
std::vector<Vec3> sampleTexels(const ImageRecipe& recipe) {
  constexpr std::uint32_t kSide = 64;
  constexpr std::size_t kSamples = 61;
  std::vector<Vec3> texels;
  try {
    const Image image = recipe.decode(kSide);
    for (std::size_t i = 0; i < kSamples; ++i) {
      const Rgba8& pixel = image.pixels[(2 * i + 1) * image.pixels.size() / (2 * kSamples)];
      if (!recipe.keepsAlpha || pixel.a >= 128)
        texels.emplace_back(decodedSrgb(pixel.r), decodedSrgb(pixel.g), decodedSrgb(pixel.b));
    }
  } catch (const Error&) {
    return {};
  }
  return texels;
}

void addParts(std::vector<LitPart>& parts, const Primitive& primitive, const Material& material) {
  // Blended primitives keep their order of drawing only if they stay whole.
  if (primitive.faces.empty() || material.pbr.alphaMode == level::AlphaMode::Blend) {
    parts.push_back({.primitive = &primitive, .triangles = primitive.geometry->indices.size() / 3});
    return;
  }
  std::size_t first = 0;
  for (const FaceRun& run : primitive.faces) {
    parts.push_back({.primitive = &primitive, .firstTriangle = first, .triangles = run.triangles});
    first += run.triangles;
  }
}

/// Without a table, it measures only the area.
void measurePart(LitPart& part, const ErrorTable* table) {
  constexpr std::size_t kMostSamples = 24;
  const Geometry& geometry = *part.primitive->geometry;
  const std::size_t step = 1 + part.triangles / kMostSamples;
  for (std::size_t i = 0; i < part.triangles; i += step) {
    const std::uint32_t* corners = &geometry.indices[3 * (part.firstTriangle + i)];
    const Vec3 first = geometry.positions[corners[0]];
    const float area =
        static_cast<float>(step) * glm::length(glm::cross(geometry.positions[corners[1]] - first,
                                                          geometry.positions[corners[2]] - first));
    if (!std::isfinite(area)) continue;
    part.area += area;
    if (table != nullptr) table->add(part.errors, part.primitive->colours[corners[i % 3]], area);
  }
}

/// It looks at the whole primitive, so only the first part of each answers.
bool hasStrongLight(const LitPart& part) {
  constexpr auto kStrong = static_cast<std::uint16_t>(0.8F * UINT16_MAX);
  const std::vector<VertexColour>& colours = part.primitive->colours;
  return part.firstTriangle == 0 &&
         std::any_of(colours.begin(), colours.end(), [](const VertexColour& colour) {
           const std::uint16_t brightest = std::max({colour.r, colour.g, colour.b});
           return brightest > kStrong && brightest < UINT16_MAX;
         });
}

void compareGains(ImageUsers& users) {
  const auto errorOf = [&](std::size_t dim, std::size_t bright) {
    double sum = 0;
    for (const LitPart& part : users.parts) sum += std::min(part.errors[dim], part.errors[bright]);
    return static_cast<float>(sum);
  };
  float least = errorOf(0, 0) - kWorthAGain * users.area;
  for (std::size_t gain = 1; gain < kGains.size(); ++gain) {
    const float error = errorOf(gain, gain);
    if (error < least) {
      least = error;
      users.single = gain;
    }
  }
  const float alone = errorOf(users.single, users.single);
  for (std::size_t dim = 0; dim < kGains.size(); ++dim) {
    for (std::size_t bright = dim + 1; bright < kGains.size(); ++bright) {
      const float saved = alone - errorOf(dim, bright);
      if (saved <= users.savedByPair) continue;
      users.savedByPair = saved;
      users.pair = {dim, bright};
    }
  }
}

void judgeGains(ImageUsers& users, const std::vector<Material>& materials,
                const ImageLibrary& images) {
  const level::Pbr& first = materials[users.parts.front().primitive->material].pbr;
  std::vector<Vec3> texels;
  if (std::any_of(users.parts.begin(), users.parts.end(), hasStrongLight)) {
    texels = first.baseTexture ? sampleTexels(images[first.baseTexture->image])
                               : std::vector{Vec3(first.baseColour)};
  }
  std::map<std::size_t, ErrorTable> tables;
  for (LitPart& part : users.parts) {
    const std::size_t material = part.primitive->material;
    const Vec3 factor = first.baseTexture ? Vec3(materials[material].pbr.baseColour) : Vec3(1);
    measurePart(part, texels.empty() ? nullptr
                                     : &tables.try_emplace(material, texels, factor).first->second);
    users.area += part.area;
  }
  if (!texels.empty()) compareGains(users);
}

void assignGains(const ImageUsers& users, float sceneArea, ChosenGains& chosen) {
  const bool splits =
      users.savedByPair > std::max(kWorthASplit * users.area, kWorthASplitOverall * sceneArea);
  const auto [dim, bright] = splits ? users.pair : std::pair(users.single, users.single);
  for (const LitPart& part : users.parts)
    chosen[part.primitive].push_back(part.errors[bright] < part.errors[dim] ? bright : dim);
}

std::vector<ImageUsers> groupByImage(std::span<std::vector<Primitive>* const> meshes,
                                     const std::vector<Material>& materials) {
  std::map<std::pair<bool, std::size_t>, ImageUsers> byImage;  // or by material, if that has none
  for (const std::vector<Primitive>* mesh : meshes) {
    for (const Primitive& primitive : *mesh) {
      const Material& material = materials[primitive.material];
      const std::optional<level::Texture>& texture = material.pbr.baseTexture;
      if (primitive.colours.empty() || (!texture && material.pbr.pulse)) continue;
      addParts(byImage[{texture.has_value(), texture ? texture->image : primitive.material}].parts,
               primitive, material);
    }
  }
  std::vector<ImageUsers> groups;
  groups.reserve(byImage.size());
  for (auto& [image, users] : byImage) groups.push_back(std::move(users));
  return groups;
}

}  // namespace

ChosenGains chooseGains(std::span<std::vector<Primitive>* const> meshes,
                        const std::vector<Material>& materials, const ImageLibrary& images,
                        ThreadPool& pool) {
  std::vector<ImageUsers> groups = groupByImage(meshes, materials);
  pool.forEach(groups.size(), [&](std::size_t i) { judgeGains(groups[i], materials, images); });
  float sceneArea = 0;
  for (const ImageUsers& users : groups) sceneArea += users.area;
  ChosenGains chosen;
  for (const ImageUsers& users : groups) assignGains(users, sceneArea, chosen);
  return chosen;
}

}  // namespace bsp_to_glb::scene
