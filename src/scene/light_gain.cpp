// The game multiplies a texture by light that may be several times white, and only then clamps. A
// vertex colour ends at white. So a texture that lies in strong light is multiplied by a gain, and
// its vertex colours are divided by the same.
#include "bsp_to_glb/scene/light_gain.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "bsp_to_glb/image/filters.hpp"
#include "bsp_to_glb/scene/gain_choice.hpp"
#include "bsp_to_glb/scene/passes.hpp"

namespace bsp_to_glb::scene {
namespace {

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

/// Copies the faces that have this gain into a primitive of their own.
Primitive facesWithGain(const Primitive& whole, std::span<const std::size_t> gainOfFace,
                        std::size_t gain) {
  const Geometry& all = *whole.geometry;
  Geometry geometry;
  Primitive chosen{.material = whole.material};
  std::size_t nextVertex = 0;
  std::size_t nextTriangle = 0;
  for (std::size_t face = 0; face < gainOfFace.size(); ++face) {
    const FaceRun& run = whole.faces[face];
    const std::size_t firstVertex = nextVertex;
    const std::size_t firstTriangle = nextTriangle;
    nextVertex += run.vertices;
    nextTriangle += run.triangles;
    if (gainOfFace[face] != gain) continue;
    const auto shift = static_cast<std::uint32_t>(firstVertex - geometry.positions.size());
    for (const std::uint32_t index :
         std::span(all.indices).subspan(3 * firstTriangle, std::size_t{3} * run.triangles))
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
    const Vec3 light(lightOfColour(colour.r), lightOfColour(colour.g), lightOfColour(colour.b));
    colour = {glm::u16vec3(toVertexColour(colourUnderGain(light, gain))), colour.a};
  }
}

/// Splits the primitives whose faces differ. Returns the gain of each primitive that results.
std::vector<std::size_t> splitByGain(std::vector<Primitive>& mesh, const ChosenGains& chosen) {
  std::vector<Primitive> split;
  std::vector<std::size_t> gains;
  for (Primitive& primitive : mesh) {
    const auto found = chosen.find(&primitive);
    std::set<std::size_t> used;
    if (found != chosen.end()) used.insert(found->second.begin(), found->second.end());
    if (used.size() < 2) {
      split.push_back(std::move(primitive));
      gains.push_back(used.empty() ? 0 : *used.begin());
      continue;
    }
    for (const std::size_t gain : used) {
      split.push_back(facesWithGain(primitive, found->second, gain));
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
  const ChosenGains chosen = chooseGains(meshes, materials, images, pool);
  std::vector<std::pair<Primitive*, std::size_t>> gains;
  for (std::vector<Primitive>* mesh : meshes) {
    const std::vector<std::size_t> ofMesh = splitByGain(*mesh, chosen);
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
