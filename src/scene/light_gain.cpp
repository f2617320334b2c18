// The game multiplies a texture by light that may be several times white, and only then clamps. A
// vertex colour ends at white. So a texture that lies in strong light is multiplied by a gain, and
// its vertex colours are divided by the same. That clips the texture's highlights where the light
// is weak, so each gain is judged by the error that it leaves, over samples of both. If one gain
// cannot suit all that show a texture, they are split between two.
#include "bsp_to_glb/scene/light_gain.hpp"

#include <map>
#include <numeric>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/lighting/exposure.hpp"
#include "bsp_to_glb/scene/passes.hpp"

namespace bsp_to_glb::scene {
namespace {

constexpr std::array kGains{1.0F, 1.25F, 1.6F, 2.0F, 3.0F, 4.5F};
using PerGain = std::array<float, kGains.size()>;

/// Errors are differences of square roots, which are close to those of sRGB. A gain must save this
/// much on average; a second one costs a copy of the texture, and must save more.
constexpr float kWorthAGain = 0.3F / 255;
constexpr float kWorthASplit = 1.5F / 255;
/// Of the area of the whole scene, so that a small sign is not stored twice.
constexpr float kWorthASplitOverall = 0.03F / 255;

/// The exposed light that a vertex colour stands for.
float lightOf(std::uint16_t colour) {
  return colour == UINT16_MAX ? 1 : lighting::undoRollOff(static_cast<float>(colour) / UINT16_MAX);
}

/// Light rolls off only where it has no gain. With one, a clipped texel must be able to reach
/// white.
Vec3 colourFor(const Vec3& light, float gain) {
  return gain == 1 ? lighting::expose(light, 1) : glm::min(light / gain, 1.0F);
}

/// The error of each gain for one material, by channel and brightness of light.
class ErrorTable {
 public:
  /// `texels` are linear.
  ErrorTable(const std::vector<Vec3>& texels, const Vec3& factor) {
    for (std::size_t level = 0; level < kLevels; ++level) {
      const float root = (static_cast<float>(level) + 0.5F) / kLevelsToWhite;
      const float light = root * root;
      for (std::size_t gain = 0; gain < kGains.size(); ++gain) {
        const Vec3 colour = colourFor(Vec3(light), kGains[gain]) * factor;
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
          static_cast<std::size_t>(std::sqrt(lightOf(colour[channel])) * kLevelsToWhite);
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
struct Part {
  Primitive* primitive = nullptr;
  std::size_t firstTriangle = 0;
  std::size_t triangles = 0;
  float area = 0;
  PerGain errors{};
  std::size_t gain = 0;  // among kGains
};

/// All that show one image, and so would share its brightened copies.
struct Users {
  std::vector<Part> parts;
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

void addParts(std::vector<Part>& parts, Primitive& primitive, const Material& material) {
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
void measure(Part& part, const ErrorTable* table) {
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

bool hasStrongLight(const Part& part) {
  constexpr auto kStrong = static_cast<std::uint16_t>(0.8F * UINT16_MAX);
  const std::vector<VertexColour>& colours = part.primitive->colours;
  return part.firstTriangle == 0 &&
         std::any_of(colours.begin(), colours.end(), [](const VertexColour& colour) {
           const std::uint16_t brightest = std::max({colour.r, colour.g, colour.b});
           return brightest > kStrong && brightest < UINT16_MAX;
         });
}

void compareGains(Users& users) {
  const auto errorOf = [&](std::size_t dim, std::size_t bright) {
    double sum = 0;
    for (const Part& part : users.parts) sum += std::min(part.errors[dim], part.errors[bright]);
    return static_cast<float>(sum);
  };
  float least = errorOf(0, 0) - kWorthAGain * users.area;
  for (std::size_t gain = 1; gain < kGains.size(); ++gain) {
    const float error = errorOf(gain, gain);
    if (error < least) std::tie(least, users.single) = std::pair(error, gain);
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

void judge(Users& users, const std::vector<Material>& materials, const ImageLibrary& images) {
  const level::Pbr& first = materials[users.parts.front().primitive->material].pbr;
  std::vector<Vec3> texels;
  if (std::any_of(users.parts.begin(), users.parts.end(), hasStrongLight)) {
    texels = first.baseTexture ? sampleTexels(images[first.baseTexture->image])
                               : std::vector{Vec3(first.baseColour)};
  }
  std::map<std::size_t, ErrorTable> tables;
  for (Part& part : users.parts) {
    const std::size_t material = part.primitive->material;
    const Vec3 factor = first.baseTexture ? Vec3(materials[material].pbr.baseColour) : Vec3(1);
    measure(part,
            texels.empty() ? nullptr : &tables.try_emplace(material, texels, factor).first->second);
    users.area += part.area;
  }
  if (!texels.empty()) compareGains(users);
}

void assignGains(Users& users, float sceneArea) {
  const bool splits =
      users.savedByPair > std::max(kWorthASplit * users.area, kWorthASplitOverall * sceneArea);
  const auto [dim, bright] = splits ? users.pair : std::pair(users.single, users.single);
  for (Part& part : users.parts) part.gain = part.errors[bright] < part.errors[dim] ? bright : dim;
}

ImageRecipe brightened(const ImageRecipe& recipe, float gain) {
  const std::string ending = fmt::format(" times {}", gain);
  ImageRecipe bright = recipe;
  bright.name += ending;
  if (recipe.identity)
    bright.identity = [identity = recipe.identity, ending] { return identity() + ending; };
  bright.decode = [decode = recipe.decode, gain](std::uint32_t maxSide) {
    Image image = decode(maxSide);
    multiplyColours(image, gain);
    return image;
  };
  return bright;
}

/// Moves the faces of `parts` that have this gain into a primitive of their own.
Primitive facesWithGain(const Primitive& whole, std::span<const Part> parts, std::size_t gain) {
  const Geometry& all = *whole.geometry;
  Geometry geometry;
  Primitive chosen{.material = whole.material};
  std::size_t firstVertex = 0;
  for (std::size_t face = 0; face < parts.size(); firstVertex += whole.faces[face++].vertices) {
    if (parts[face].gain != gain) continue;
    const FaceRun& run = whole.faces[face];
    const auto shift = static_cast<std::uint32_t>(firstVertex - geometry.positions.size());
    for (const std::uint32_t index :
         std::span(all.indices)
             .subspan(3 * parts[face].firstTriangle, std::size_t{3} * run.triangles))
      geometry.indices.push_back(index - shift);
    const auto copy = [&]<class T>(std::vector<T>& to, const std::vector<T>& from) {
      const std::span values = std::span(from).subspan(firstVertex, run.vertices);
      to.insert(to.end(), values.begin(), values.end());
    };
    copy(geometry.positions, all.positions);
    copy(geometry.normals, all.normals);
    copy(geometry.uvs, all.uvs);
    copy(chosen.colours, whole.colours);
    chosen.faces.push_back(run);
  }
  chosen.geometry = std::make_shared<const Geometry>(std::move(geometry));
  return chosen;
}

/// Gives primitives their gains.
class GainApplier {
 public:
  GainApplier(std::vector<Material>& materials, ImageLibrary& images)
      : materials_(materials), images_(images), leastGain_(materials.size(), kGains.size()) {}

  void noteUse(std::size_t material, std::size_t gain) {
    leastGain_[material] = std::min(leastGain_[material], gain);
  }

  /// Call it after every `noteUse`. A material keeps its place and its name for its least gain.
  void setMaterial(Primitive& primitive, std::size_t gain) {
    if (gain == leastGain_[primitive.material]) return;
    const auto [twin, isNew] = twins_.try_emplace({primitive.material, gain}, materials_.size());
    if (isNew) {
      Material bright = materials_[primitive.material];
      bright.name += " (bright)";
      brighten(bright, gain);
      materials_.push_back(std::move(bright));
    }
    primitive.material = twin->second;
  }

  /// Call it last, as the twins are made from the materials as they were.
  void brightenOriginals() {
    for (std::size_t i = 0; i < leastGain_.size(); ++i) {
      if (leastGain_[i] > 0 && leastGain_[i] < kGains.size())
        brighten(materials_[i], leastGain_[i]);
    }
  }

 private:
  void brighten(Material& material, std::size_t gain) {
    material.lightGain = kGains[gain];
    level::Pbr& pbr = material.pbr;
    if (pbr.baseTexture) {
      pbr.baseTexture->image =
          images_.add(brightened(images_[pbr.baseTexture->image], kGains[gain]));
    } else {
      pbr.baseColour = Vec4(saturate(Vec3(pbr.baseColour) * kGains[gain]), pbr.baseColour.a);
    }
  }

  std::vector<Material>& materials_;
  ImageLibrary& images_;
  std::vector<std::size_t> leastGain_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> twins_;
};

void divideColours(Primitive& primitive, float gain) {
  if (gain == 1) return;
  for (VertexColour& colour : primitive.colours) {
    const Vec3 light(lightOf(colour.r), lightOf(colour.g), lightOf(colour.b));
    colour = {glm::u16vec3(toVertexColour(colourFor(light, gain))), colour.a};
  }
}

std::vector<Users> groupByImage(std::span<std::vector<Primitive>* const> meshes,
                                const std::vector<Material>& materials) {
  std::map<std::pair<bool, std::size_t>, Users> byImage;  // or by material, if that has none
  for (std::vector<Primitive>* mesh : meshes) {
    for (Primitive& primitive : *mesh) {
      const Material& material = materials[primitive.material];
      const std::optional<level::Texture>& texture = material.pbr.baseTexture;
      if (primitive.colours.empty() || (!texture && material.pbr.pulse)) continue;
      addParts(byImage[{texture.has_value(), texture ? texture->image : primitive.material}].parts,
               primitive, material);
    }
  }
  std::vector<Users> groups;
  groups.reserve(byImage.size());
  for (auto& [image, users] : byImage) groups.push_back(std::move(users));
  return groups;
}

/// The parts of each primitive that has any.
std::map<const Primitive*, std::span<const Part>> partsByPrimitive(
    const std::vector<Users>& groups) {
  std::map<const Primitive*, std::span<const Part>> found;
  for (const Users& users : groups) {
    for (auto first = users.parts.begin(); first != users.parts.end();) {
      const auto end = std::find_if(first, users.parts.end(), [&](const Part& part) {
        return part.primitive != first->primitive;
      });
      found[first->primitive] = {first, end};
      first = end;
    }
  }
  return found;
}

/// Splits the primitives whose faces differ. Returns the gain of each primitive that results.
std::vector<std::size_t> splitByGain(
    std::vector<Primitive>& mesh,
    const std::map<const Primitive*, std::span<const Part>>& partsOf) {
  std::vector<Primitive> split;
  std::vector<std::size_t> gains;
  for (Primitive& primitive : mesh) {
    const auto found = partsOf.find(&primitive);
    const std::span<const Part> parts =
        found != partsOf.end() ? found->second : std::span<const Part>();
    std::set<std::size_t> used;
    for (const Part& part : parts) used.insert(part.gain);
    if (used.size() < 2) {
      split.push_back(std::move(primitive));
      gains.push_back(used.empty() ? 0 : *used.begin());
      continue;
    }
    for (const std::size_t gain : used) {
      split.push_back(facesWithGain(primitive, parts, gain));
      gains.push_back(gain);
    }
  }
  mesh = std::move(split);
  return gains;
}

}  // namespace

void moveLightIntoTextures(std::span<std::vector<Primitive>* const> meshes,
                           std::vector<Material>& materials, ImageLibrary& images,
                           ThreadPool& pool) {
  std::vector<Users> groups = groupByImage(meshes, materials);
  pool.forEach(groups.size(), [&](std::size_t i) { judge(groups[i], materials, images); });
  float sceneArea = 0;
  for (const Users& users : groups) sceneArea += users.area;
  for (Users& users : groups) assignGains(users, sceneArea);

  const auto partsOf = partsByPrimitive(groups);
  std::vector<std::pair<Primitive*, std::size_t>> gains;
  for (std::vector<Primitive>* mesh : meshes) {
    const std::vector<std::size_t> ofMesh = splitByGain(*mesh, partsOf);
    for (std::size_t i = 0; i < ofMesh.size(); ++i) gains.emplace_back(&(*mesh)[i], ofMesh[i]);
  }
  GainApplier applier(materials, images);
  for (const auto& [primitive, gain] : gains) applier.noteUse(primitive->material, gain);
  for (const auto& [primitive, gain] : gains) applier.setMaterial(*primitive, gain);
  applier.brightenOriginals();
  pool.forEach(gains.size(),
               [&](std::size_t i) { divideColours(*gains[i].first, kGains[gains[i].second]); });
}

}  // namespace bsp_to_glb::scene
