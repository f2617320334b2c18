#include "bsp_to_glb/importers/light/glowing_textures.hpp"

#include <numbers>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/texture_lights.hpp"
#include "bsp_to_glb/importers/light/quake_rig.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"
#include "bsp_to_glb/importers/source/world_lights.hpp"
#include "bsp_to_glb/importers/source_bsp/source_map.hpp"
#include "bsp_to_glb/importers/vmf/lights.hpp"

namespace bsp_to_glb::importers {
namespace {

using game::Engine;
using lighting::Emitter;
using lighting::Lamp;

constexpr WarningKind kBadTextureLights{"unusableLightsFile",
                                        "lists of glowing textures could not be read"};

TextureLights findTextureLights(const Input& input) {
  const FileSource& files = input.context().mounts.files();
  const Path own = Path(input.context().path).replace_extension(".rad");
  const std::array<std::pair<std::string, std::optional<Blob>>, 2> lists{
      {{"lights.rad", input.readGameFile("lights.rad")},
       {own.filename().string(),
        files.isFile(own) ? std::optional(files.read(own)) : std::nullopt}}};
  TextureLights lights;
  for (const auto& [name, content] : lists) {
    try {
      if (content) readTextureLights(content->text(), lights);
    } catch (const Error& error) {
      input.context().warnings.add(kBadTextureLights, fmt::format("{} ({})", name, error.what()));
    }
  }
  for (const Entity& entity : input.entities()) {
    if (!entity.isA("info_texlights")) continue;
    for (const auto& [key, value] : entity.pairs) lights[toLower(key)] = value;
  }
  return lights;
}

/// Glowing triangles, summed by the cell that each small part of them lies in and the way it faces.
class GlowPatches {
 public:
  struct Patch {
    Vec3 place{0};
    Vec3 normal{0};
    Vec3 intensity{0};
    float area = 0;
  };

  explicit GlowPatches(float size) : size_(size) {}

  /// `intensity` is of the whole triangle.
  void add(const geometry::Corners& corners, const Vec3& intensity) {
    const auto& [a, b, c] = corners;
    const Vec3 twice = glm::cross(b - a, c - a);
    const float longest = std::max({glm::distance(a, b), glm::distance(b, c), glm::distance(c, a)});
    const bool isUsable = glm::length(twice) > 0 && longest < 1e7F;
    // One large triangle makes thousands of patches, and a map with this many is refused anyway.
    if (!isUsable || patches.size() > limits::kBakedLamps) return;
    const Vec3 normal = glm::normalize(twice);
    // Each edge is cut into this many pieces, which gives their square in equal triangles.
    const auto cuts = static_cast<int>(std::min(2 * longest / size_ + 1, 48.0F));
    const auto count = static_cast<float>(cuts * cuts);
    for (int i = 0; i < cuts * cuts; ++i) {
      Vec2 at = (Vec2(i % cuts, i / cuts) + 1.0F / 3) / static_cast<float>(cuts);
      if (i % cuts + i / cuts >= cuts) at = 1.0F - at;
      const Vec3 point = a + (b - a) * at.x + (c - a) * at.y;
      // Parts of two planes, as on the two sides of a wall, are never one patch.
      const Vec3 cell = glm::floor(point / size_);
      const Vec4 plane =
          glm::round(Vec4(normal * 2.0F, glm::dot(normal, point - cell * size_) / 8));
      Patch& patch = patches[{cell.x, cell.y, cell.z, plane.x, plane.y, plane.z, plane.w}];
      const float area = glm::length(twice) / 2 / count;
      patch.area += area;
      patch.place += (point - patch.place) * (area / patch.area);
      patch.normal = normal;
      patch.intensity += intensity / count;
    }
  }

  std::map<std::array<float, 7>, Patch> patches;

 private:
  float size_;
};

template <class Visit>
void forEachTriangle(const level::Level& level, const level::Surface& surface, Visit&& visit) {
  const level::Node& node = level.nodes[surface.node];
  if (node.group == level::Group::Sky || surface.lift > 0) return;
  const Transform transform = node.placement.transform();
  for (const geometry::Triangle& triangle : surface.mesh.triangles) {
    geometry::Corners corners = geometry::cornersOf(surface.mesh, triangle);
    for (Vec3& corner : corners) corner = transform.point(corner);
    visit(triangle, corners);
  }
}

std::string textureNameOf(const level::Material& material) {
  return source::originalMaterialName(material.sourceName.empty() ? material.name
                                                                  : material.sourceName);
}

/// ericw-tools copies a light with `_surface` onto that texture, once in every 128 units.
void addSurfaceCopies(lighting::LightRig& rig, const level::Level& level, const Input& input) {
  constexpr std::size_t kMostTemplates = 256;
  std::size_t templates = 0;
  for (const Entity& entity : input.entities()) {
    if (!entity.isAnyOf("light*") || entity.text("_surface").empty() ||
        ++templates > kMostTemplates)
      continue;
    GlowPatches glows(128);
    for (const level::Surface& surface : level.surfaces) {
      if (!equalsNoCase(level.materials[surface.material].sourceName, entity.text("_surface")))
        continue;
      forEachTriangle(level, surface, [&](const auto&, const geometry::Corners& corners) {
        glows.add(corners, Vec3(0));
      });
    }
    Lamp lamp = quakeLampOf(entity, input.rules());
    for (const auto& [cell, patch] : glows.patches) {
      lamp.emitter.origin = patch.place + patch.normal * entity.number("_surface_offset", 2);
      if (rig.lamps.size() <= limits::kBakedLamps) rig.lamps.push_back(lamp);
    }
  }
}

bool addCompiledPatches(lighting::LightRig& rig, const source::SourceMap& map) {
  // The compiler makes a patch about this large.
  constexpr float kPatchArea = 32 * 32;
  const std::size_t before = rig.lamps.size();
  for (const bsp::WorldLight& light : bsp::decodeWorldLights(map.lumps(), true)) {
    if (light.kind != bsp::WorldLight::Kind::Surface) continue;
    Lamp& lamp =
        rig.lamps.emplace_back(Lamp{.emitter = source::emitterOf(light), .area = kPatchArea});
    lamp.emitter.origin += light.direction;
  }
  return rig.lamps.size() > before;
}

GlowPatches findGlows(const level::Level& level, const Input& input, const TextureLights& lights,
                      const ImageSampler& textures, float size) {
  // vrad states the light of one repeat of a texture, as it is 100 units away.
  constexpr float kSourceScale = 100 * 100;
  constexpr float kQuake2Scale = 0.4F * kPerQuakeSample;
  const bool isSource = input.rules().engine() == Engine::Source;
  std::vector<Vec3> ofMaterial;
  for (const level::Material& material : level.materials) {
    const auto found = lights.find(textureNameOf(material));
    // A missing texture is mapped as one of 512 texels, and those of lamps have about 128.
    const float repeats = material.mappingSize || input.bspVersion() != 0 ? 1 : 16;
    ofMaterial.push_back(found == lights.end() ? Vec3(0)
                         : isSource
                             ? source::readBrightness(found->second) * (kSourceScale * repeats)
                             : goldSrcIntensityOf(found->second) / std::numbers::pi_v<float>);
  }
  GlowPatches glows(size);
  for (const level::Surface& surface : level.surfaces) {
    Vec3 light = ofMaterial[surface.material];
    if (surface.glowStrength > 0) {
      const Vec3 colour = glm::sqrt(albedoOf(level.materials[surface.material], textures)) + 1e-3F;
      light =
          colour / brightestChannel(colour) * std::min(surface.glowStrength, 1e6F) * kQuake2Scale;
    }
    if (light == Vec3(0)) continue;
    forEachTriangle(
        level, surface, [&](const geometry::Triangle& triangle, const geometry::Corners& corners) {
          const auto uvOf = [&](std::size_t i) { return surface.mesh.vertices[triangle[i]].uv; };
          const double twice = isSource ? geometry::cross(uvOf(1) - uvOf(0), uvOf(2) - uvOf(0))
                                        : glm::length(surface.mesh.areaVector(triangle));
          glows.add(corners, light * static_cast<float>(std::min(std::abs(twice) / 2, 1e9)));
        });
  }
  return glows;
}

}  // namespace

Vec3 albedoOf(const level::Material& material, const ImageSampler& textures) {
  // An editor's colour stands in for a missing texture, and is far brighter than most.
  constexpr float kUsualAlbedo = 0.25F;
  const level::Pbr& pbr = material.base.pbr;
  if (pbr.baseTexture)
    return saturate(Vec3(pbr.baseColour * textures.mean(pbr.baseTexture->image)));
  return material.sourceIndex ? saturate(Vec3(pbr.baseColour))
                              : Vec3(std::min(luminance(pbr.baseColour), kUsualAlbedo));
}

void addGlowingTextures(lighting::LightRig& rig, const level::Level& level, const Input& input,
                        const ImageSampler& textures) {
  constexpr std::size_t kEnoughPatches = 2048;
  if (input.asSourceMap() != nullptr && addCompiledPatches(rig, *input.asSourceMap())) return;
  if (input.rules().engine() != Engine::Source) addSurfaceCopies(rig, level, input);
  const TextureLights lights = findTextureLights(input);
  // Patches start 64 units wide, and grow while there are too many.
  GlowPatches glows = findGlows(level, input, lights, textures, 64);
  for (float size = 128; size <= 512 && glows.patches.size() > kEnoughPatches; size *= 2)
    glows = findGlows(level, input, lights, textures, size);
  for (const auto& [cell, patch] : glows.patches) {
    rig.lamps.push_back({.emitter = {.kind = Emitter::Kind::Surface,
                                     .origin = patch.place + patch.normal * 0.5F,
                                     .intensity = patch.intensity,
                                     .direction = patch.normal},
                         .area = patch.area});
  }
}

}  // namespace bsp_to_glb::importers
