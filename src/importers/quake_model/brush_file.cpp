#include "bsp_to_glb/importers/quake_bsp/quake_faces.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"
#include "bsp_to_glb/lighting/subdivision.hpp"

namespace bsp_to_glb::importers {
namespace {

/// The game lights such a model by its own lightmaps, wherever it stands. They become light at the
/// vertices, of which this adds as many as that takes.
void bakeLightmaps(std::vector<level::Surface>& surfaces, const level::Lightmaps& lightmaps,
                   ThreadPool& pool) {
  std::vector<lighting::LightGrid> grids(surfaces.size(), {.luxels = {Vec3(1)}});
  std::vector<lighting::LitMesh> meshes;
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    if (surfaces[i].lightmap) grids[i] = lightmaps.atStart(*surfaces[i].lightmap);
    meshes.push_back(
        {.mesh = &surfaces[i].mesh, .light = &grids[i], .planar = true, .space = 0, .copies = 1});
  }
  std::vector<geometry::Mesh> finer = lighting::subdivideForLight(meshes, pool);
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    surfaces[i].mesh = std::move(finer[i]);
    for (const geometry::Vertex& vertex : surfaces[i].mesh.vertices)
      surfaces[i].vertexLight.push_back(grids[i].sample(vertex.luxel));
  }
}

void appendSurface(SkinnedMesh& mesh, const geometry::Mesh& surface) {
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const geometry::Vertex& vertex : surface.vertices) {
    mesh.positions.push_back(vertex.position);
    mesh.normals.push_back(vertex.normal);
    mesh.uvs.push_back(vertex.uv);
  }
  for (const geometry::Triangle& triangle : surface.triangles) {
    for (const std::uint32_t corner : triangle) mesh.indices.push_back(first + corner);
  }
}

class BrushFile : public ModelFile {
 public:
  BrushFile(const Blob& file, std::string_view path, ModelAssets& assets,
            QuakeTextureLibrary& textures) {
    // The level's images will point into the file, even if its faces turn out to be damaged.
    assets.input().modelStorage().push_back({.file = file});
    const ImportContext& context = assets.input().context();
    const quake::Bsp bsp = quake::readBsp(file);
    QuakeFaces faces(
        bsp, bsp.family == quake::Family::Quake ? assets.readPart(path, ".lit") : std::nullopt,
        textures, context.warnings);
    std::vector<level::Surface> surfaces;
    faces.addModel(0, {.isEntity = true}, surfaces);
    const std::unique_ptr<const level::Lightmaps> lightmaps = faces.takeLightmaps();
    if (lightmaps) bakeLightmaps(surfaces, *lightmaps, context.pool);

    std::map<std::size_t, std::size_t> meshOfMaterial;
    for (const level::Surface& surface : surfaces) {
      const auto [found, isNew] =
          meshOfMaterial.try_emplace(surface.material, content_.meshes.size());
      if (isNew)
        content_.meshes.push_back({.material = static_cast<std::uint32_t>(surface.material)});
      appendSurface(content_.meshes[found->second], surface.mesh);
      if (!lightmaps) continue;
      content_.light.resize(content_.meshes.size());
      std::vector<Vec3>& light = content_.light[found->second];
      light.insert(light.end(), surface.vertexLight.begin(), surface.vertexLight.end());
    }
    for (SkinnedMesh& mesh : content_.meshes) normaliseNormals(mesh);
  }

  game::ModelType type() const override { return game::ModelType::Brushes; }
  ModelContent content(const game::ModelChoice& /*choice*/) override { return content_; }
  /// A mesh's slot is the level's material.
  std::optional<std::size_t> material(std::uint32_t slot, std::size_t /*skin*/,
                                      const game::ModelRendering& /*rendering*/) override {
    return slot;
  }

 private:
  ModelContent content_;
};

}  // namespace

std::unique_ptr<ModelFile> openBrushFile(const Blob& file, std::string_view path,
                                         ModelAssets& assets, QuakeTextureLibrary& textures) {
  return std::make_unique<BrushFile>(file, path, assets, textures);
}

}  // namespace bsp_to_glb::importers
