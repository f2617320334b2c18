#include "bsp_to_glb/importers/quake_bsp/quake_faces.hpp"

#include "bsp_to_glb/importers/quake_bsp/stored_lightmaps.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kBadLit{"unusableLit", "the .lit file was left out, so light has no colour"};
constexpr WarningKind kBadLightmap{"damagedLightmap",
                                   "faces with damaged lightmaps are at full brightness"};
constexpr WarningKind kBadMiptex{"damagedMapTexture",
                                 "damaged textures in the map count as missing"};

/// A fan from the first corner that is in line with no edge but its own two. Compilers put
/// corners along edges to meet their neighbours', and dropping a flat triangle would undo that.
void triangulate(geometry::Mesh& mesh) {
  const auto count = static_cast<std::uint32_t>(mesh.vertices.size());
  const auto isFlat = [&](const geometry::Triangle& triangle) {
    constexpr double kLeastArea = 0.01;  // doubled, in square units
    return glm::dot(mesh.areaVector(triangle), DVec3(mesh.vertices[0].normal)) < kLeastArea;
  };
  mesh.triangles.reserve(count);
  constexpr std::uint32_t kMostTries = 8;
  for (std::uint32_t apex = 0; apex < std::min(count, kMostTries); ++apex) {
    for (std::uint32_t k = 1; k + 1 < count; ++k) {
      mesh.triangles.push_back({apex, (apex + k) % count, (apex + k + 1) % count});
    }
    if (std::none_of(mesh.triangles.begin(), mesh.triangles.end(), isFlat)) return;
    mesh.triangles.clear();
  }
  // There is no such corner, so fan from the middle.
  geometry::Vertex middle = mesh.vertices[0];
  for (std::uint32_t k = 1; k < count; ++k) {
    middle = geometry::mix(middle, mesh.vertices[k], 1 / static_cast<float>(k + 1));
  }
  mesh.vertices.push_back(middle);
  for (std::uint32_t k = 0; k < count; ++k) {
    const geometry::Triangle triangle{count, k, (k + 1) % count};
    if (!geometry::isZeroArea(mesh.areaVector(triangle))) mesh.triangles.push_back(triangle);
  }
}

/// Zero where damaged axes give no usable number.
Vec2 projected(const std::array<Vec4, 2>& axes, const Vec3& point) {
  constexpr double kFarthest = 1e9;
  const DVec2 result = geometry::project(axes, point);
  return glm::length(result) < kFarthest ? Vec2(result) : Vec2(0);
}

std::optional<quake::LightSamples> readLit(const std::optional<Blob>& file, const quake::Bsp& bsp,
                                           Warnings& warnings) {
  try {
    if (file) return quake::readLit(file->bytes(), bsp);
  } catch (const Error& error) {
    warnings.add(kBadLit, error.what());
  }
  return std::nullopt;
}

}  // namespace

QuakeFaces::QuakeFaces(const quake::Bsp& bsp, std::optional<Blob> litFile,
                       QuakeTextureLibrary& textures, Warnings& warnings)
    : bsp_(bsp),
      warnings_(warnings),
      textures_(textures),
      litFile_(std::move(litFile)),
      lightmaps_(bsp, readLit(litFile_, bsp, warnings)) {
  embedTextures();
}

std::unique_ptr<const level::Lightmaps> QuakeFaces::takeLightmaps() {
  if (lit_.empty()) return nullptr;
  return std::make_unique<QuakeLightmaps>(std::move(lit_), lightmaps_.samples(), litFile_,
                                          bsp_.entities);
}

void QuakeFaces::addSkyFaces(level::Environment& environment) {
  for (const std::uint32_t index : skyFaces_) {
    bsp_.readCorners(bsp_.faces[index], corners_);
    for (std::size_t k = 2; k < corners_.size(); ++k) {
      environment.skyCorners.insert(environment.skyCorners.end(),
                                    {corners_[0], corners_[k - 1], corners_[k]});
    }
  }
}

void QuakeFaces::embedTextures() {
  for (const ByteView& bytes : quake::splitTextureLump(bsp_.textures)) {
    const std::size_t index = textureNames_.size();
    const std::string_view name = bytes.holds(0, 16) ? bytes.text(0, 16) : "";
    textureNames_.push_back(name.empty() ? fmt::format("unnamed_{}", index) : std::string(name));
    try {
      if (bytes.empty()) continue;
      quake::IndexedTexture texture = quake::readMiptex(bytes);
      texture.name = textureNames_.back();
      textureNames_.back() = textures_.embed(texture);
    } catch (const Error& error) {
      warnings_.add(kBadMiptex, fmt::format("{} ({})", textureNames_.back(), error.what()));
    }
  }
}

void QuakeFaces::addModel(std::size_t index, const Owner& owner,
                          std::vector<level::Surface>& surfaces) {
  const quake::Model model = bsp_.models[index];
  if (model.faceCount == 0) return;
  within("model", index, [&] { bsp_.faces.require(model.firstFace, model.faceCount); });
  for (std::uint32_t i = 0; i < model.faceCount; ++i) {
    within("face", model.firstFace + i,
           [&] { addFace(model.firstFace + i, model, owner, surfaces); });
  }
}

const QuakeFaces::TextureUse& QuakeFaces::textureUseOf(std::size_t index, const Owner& owner) {
  const quake::Texinfo texinfo = bsp_.texinfos[index];
  TextureUse& use = textureUses_[index];
  if (use.node == owner.node) return use;
  std::string name(texinfo.name);
  if (bsp_.family != quake::Family::Quake2) {
    name = texinfo.miptex < textureNames_.size() ? textureNames_[texinfo.miptex]
                                                 : fmt::format("unnamed_{}", texinfo.miptex);
  }
  const QuakeTraits traits = textures_.traits(name, texinfo.surfaceFlags);
  if (traits.sky && !skyTexture_) skyTexture_ = name;
  use = {.node = owner.node, .sky = traits.sky};
  // A trigger keeps its shape, in the hidden layer.
  if (!traits.drawn() && !owner.hidden) return use;
  const Vec2 size = textures_.size(name);
  use.material = textures_.material(name, texinfo.surfaceFlags, owner.rendering);
  use.uvAxes = {texinfo.axes[0] / size.x, texinfo.axes[1] / size.y};
  // Compilers store nothing for a face that no light reaches, nor for what they never light.
  use.darkWithoutLight = hasLight_ && !texinfo.special && !traits.liquid && traits.opacity == 1;
  use.liquid = traits.liquid;
  return use;
}

void QuakeFaces::addFace(std::uint32_t index, const quake::Model& model, const Owner& owner,
                         std::vector<level::Surface>& surfaces) {
  const quake::Face face = bsp_.faces[index];
  allCorners_.spend(1 + std::size_t{face.surfedgeCount});
  if (face.surfedgeCount < 3) return;
  const TextureUse& use = textureUseOf(face.texinfo, owner);
  if (use.sky && !owner.isEntity) skyFaces_.push_back(index);
  if (!use.material) return;
  bsp_.readCorners(face, corners_);
  level::Surface surface{.material = *use.material, .node = owner.node, .face = index};
  const std::optional<quake::Lightmap> lightmap = lightmapOf(index, use);
  const Vec3 normal =
      unitOr(bsp_.planeNormals[face.plane], {0, 0, 1}) * (face.onBack ? -1.0F : 1.0F);
  const bool isLiquidOfEntity =
      use.liquid && bsp_.family == quake::Family::GoldSrc && owner.isEntity;
  if (isLiquidOfEntity && !isLiquidTop(normal, corners_[0].z - model.bounds.min.z)) return;
  surface.mesh.vertices.reserve(corners_.size());
  for (const Vec3& corner : corners_) {
    surface.mesh.vertices.push_back({corner, normal, projected(use.uvAxes, corner),
                                     lightmap ? projected(lightmap->axes, corner) : Vec2(0)});
  }
  triangulate(surface.mesh);
  if (surface.mesh.triangles.empty()) return;
  if (lightmap) {
    allLuxels_.spend(std::size_t{lightmap->size.x} * lightmap->size.y);
    surface.lightmap = lit_.size();
    lit_.push_back(*lightmap);
  }
  surfaces.push_back(std::move(surface));
}

std::optional<quake::Lightmap> QuakeFaces::lightmapOf(std::size_t face,
                                                      const TextureUse& use) const {
  if (!hasLight_) return std::nullopt;
  try {
    const std::optional<quake::Lightmap> found = lightmaps_.find(face, corners_);
    return !found && use.darkWithoutLight ? quake::Lightmap{glm::uvec2(1)} : found;
  } catch (const Error& error) {
    warnings_.add(kBadLightmap, fmt::format("face {} ({})", face, error.what()));
    return std::nullopt;
  }
}

}  // namespace bsp_to_glb::importers
