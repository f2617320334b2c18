#include "bsp_to_glb/output/data/statistics.hpp"

#include <map>

#include "bsp_to_glb/formats/bsp/overlays.hpp"

namespace bsp_to_glb::output {
namespace {

using bsp::Lump;
using importers::source::BspFaces;
using importers::source::Triangulation;

struct Totals {
  std::size_t faces = 0;
  std::size_t vertices = 0;
  std::size_t triangles = 0;

  void add(const scene::FaceRun& run) {
    ++faces;
    vertices += run.vertices;
    triangles += run.triangles;
  }
};

struct FaceCounts {
  Totals all;
  std::map<Triangulation, Totals> byTriangulation;
  std::size_t zeroAreaTriangles = 0;
  std::size_t opposedNormals = 0;
  std::size_t lit = 0;
  std::size_t bumped = 0;
  std::size_t rendered = 0;

  void add(const scene::Primitive& primitive, const BspFaces& faces) {
    const BspFaces::Face& first = faces[primitive.faces.front().face];
    Totals& alike = byTriangulation[first.triangulation];
    for (const scene::FaceRun& run : primitive.faces) {
      all.add(run);
      alike.add(run);
      zeroAreaTriangles += run.zeroAreaTriangles;
      opposedNormals += run.opposedNormals;
    }
    const std::size_t count = primitive.faces.size();
    const bool isLit = !primitive.geometry->lightmapUvs.empty();
    if (isLit) lit += count;
    if (isLit && (first.flags & bsp::kSurfaceBumpLight) != 0) bumped += count;
    if (first.shown() && faces.map().placedModels()[first.model].initiallyRendered)
      rendered += count;
  }
};

void writeGeometryCounts(JsonWriter& json, const scene::Scene& scene, const BspFaces& faces) {
  FaceCounts counts;
  std::size_t primitives = 0;
  for (const scene::Mesh& mesh : scene.meshes) {
    primitives += mesh.primitives.size();
    for (const scene::Primitive& primitive : mesh.primitives) counts.add(primitive, faces);
  }
  for (const scene::Node& node : scene.nodes) {
    for (const scene::Primitive& primitive : node.undrawn) counts.add(primitive, faces);
  }
  const Totals& fans = counts.byTriangulation[Triangulation::Fan];
  const Totals& compiled = counts.byTriangulation[Triangulation::Compiled];
  const Totals& displaced = counts.byTriangulation[Triangulation::Displacement];
  json.field("models", faces.map().placedModels().size());
  json.field("meshes", scene.meshes.size());
  json.field("primitives", primitives);
  json.field("materials", scene.materials.size());
  json.field("faces", counts.all.faces);
  json.field("vertices", counts.all.vertices);
  json.field("sourceTriangles", counts.all.triangles + counts.zeroAreaTriangles);
  json.field("zeroAreaTriangles", counts.zeroAreaTriangles);
  json.field("triangles", counts.all.triangles);
  json.field("rasterizableTriangles", counts.all.triangles);
  json.field("fanFaces", fans.faces);
  json.field("compiledPrimitiveFaces", compiled.faces);
  json.field("displacementFaces", displaced.faces);
  json.field("displacementVertices", displaced.vertices);
  json.field("displacementTriangles", displaced.triangles);
  json.field("lightmappedFaces", counts.lit);
  json.field("bumpedLightmappedFaces", counts.bumped);
  json.field("compiledNormalVertices",
             faces.hasCompiledNormals() ? fans.vertices + compiled.vertices : 0);
  json.field("compiledNormalOpposedVertices", counts.opposedNormals);
  json.field("initiallyRenderedFaces", counts.rendered);
}

void writeAssetCounts(JsonWriter& json, const assets::MaterialTable& materials,
                      const TextureCounts& textures) {
  json.field("embeddedMaterialResources", materials.embeddedResourceCount);
  json.field("unresolvedMaterialAssets", materials.unresolved.size());
  json.field("materialTextureSources", textures.sources);
  json.field("decodedMaterialTextures", textures.decoded);
  json.field("unsupportedMaterialTextures", textures.unsupported);
  json.field("invalidMaterialTextures", textures.invalid);
  json.field("uniqueMaterialTextureOutputs", textures.outputs);
}

void writePropCounts(JsonWriter& json, const bsp::Map& map, const bsp::PropReferences& props) {
  json.field("staticPropModels", props.assetOfDictionaryEntry.size());
  json.field("staticProps", map.staticPropList().size());
  json.field("solidStaticProps", map.staticProps() ? map.staticProps()->solidCount() : 0);
  json.field("dynamicProps", props.dynamicProps.size());
  json.field("unresolvedPropModels", props.assets.size());
}

struct Capability {
  std::optional<std::size_t> count;
  std::string_view status = "detectedOnly";
  std::optional<std::string_view> detail;
};

constexpr Capability kUnknownVersion{{}, "unsupportedVersion", "the lump's version is unknown"};
constexpr Capability kPartialRecord{{}, "malformed", "the lump ends inside a record"};

Capability overlayCapability(const bsp::Map& map, Lump lump, assets::Contract contract) {
  using State = bsp::OverlayLump::State;
  const bsp::OverlayLump overlays = bsp::decodeOverlays(map, lump);
  if (overlays.state == State::UnknownVersion) return kUnknownVersion;
  if (overlays.state == State::PartialRecord) return kPartialRecord;
  if (overlays.state == State::Sound)
    return {overlays.storedCount, contract == assets::Contract::Head ? "exported" : "detectedOnly"};
  return {overlays.storedCount, "malformed", "a record has too many faces, or a NaN"};
}

Capability cubemapCapability(const bsp::Map& map) {
  constexpr std::size_t kRecordSize = 16;
  const std::size_t size = map.size(Lump::Cubemaps);
  if (size != 0 && map.lumpVersion(Lump::Cubemaps) != 0) return kUnknownVersion;
  return size % kRecordSize == 0 ? Capability{size / kRecordSize} : kPartialRecord;
}

void writeCapabilities(JsonWriter& json, const bsp::Map& map, assets::Contract contract) {
  using NamedLumps = std::vector<std::pair<std::string_view, Lump>>;
  const auto write = [&](std::string_view key, const Capability& capability,
                         const NamedLumps& lumps) {
    json.object(key, [&] {
      json.field("present", map.has(lumps.front().second));
      json.field("count", capability.count);
      json.object("lumpVersions", [&] {
        for (const auto& [name, lump] : lumps) json.field(name, map.lumpVersion(lump));
      });
      json.field("status", capability.status);
      json.fieldIfSet("detail", capability.detail);
    });
  };
  write("displacements", {bsp::dispInfos(map).size(), "exported"},
        {{"DISPINFO", Lump::DispInfo},
         {"DISP_VERTS", Lump::DispVerts},
         {"DISP_TRIS", Lump::DispTris}});
  write("overlays", overlayCapability(map, Lump::Overlays, contract),
        {{"OVERLAYS", Lump::Overlays}});
  write("waterOverlays", overlayCapability(map, Lump::WaterOverlays, contract),
        {{"WATEROVERLAYS", Lump::WaterOverlays}});
  write("cubemaps", cubemapCapability(map), {{"CUBEMAPS", Lump::Cubemaps}});
}

}  // namespace

void Statistics::write(JsonWriter& json) const {
  const auto group = [&](std::string_view key, const std::string& text) {
    json.key(key).raw(text.empty() ? "null" : text);
  };
  json.object([&] {
    group("render", render);
    group("collision", collision);
    group("entityGraph", entityGraph);
    group("staticPhysics", staticPhysics);
    group("bspPak", bspPak);
  });
}

std::string Statistics::line() const {
  std::vector groups{&render, &collision, &entityGraph, &staticPhysics};
  std::erase_if(groups, [](const std::string* group) { return group->empty(); });
  if (groups.size() == 1 && bspPak.empty()) return *groups.front();
  return jsonText([&](JsonWriter& json) { write(json); });
}

std::string renderStatistics(const scene::Scene& scene, const BspFaces& faces,
                             const bsp::PropReferences& props,
                             const assets::MaterialTable& materials,
                             const TextureCounts& textures) {
  return jsonText([&](JsonWriter& json) {
    json.object([&] {
      writeGeometryCounts(json, scene, faces);
      writeAssetCounts(json, materials, textures);
      writePropCounts(json, faces.map(), props);
      json.object("capabilities",
                  [&] { writeCapabilities(json, faces.map(), materials.contract); });
    });
  });
}

}  // namespace bsp_to_glb::output
