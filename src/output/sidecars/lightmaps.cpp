#include "bsp_to_glb/image/png.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr std::array<std::string_view, RawAtlas::kLayers> kLayerNames{"flat", "bump-0", "bump-1",
                                                                      "bump-2"};

constexpr WarningKind kNoLight{"noLightmaps", "no face has a lightmap, so the atlas is empty"};

/// The flat atlas, then the three directional ones beside it.
std::array<Path, RawAtlas::kLayers> atlasPaths(const Path& flat) {
  const std::string extension = flat.has_extension() ? flat.extension().string() : ".png";
  std::array<Path, RawAtlas::kLayers> paths{flat};
  for (std::size_t layer = 1; layer < paths.size(); ++layer) {
    paths[layer] = Path(flat).replace_filename(
        fmt::format("{}.{}{}", flat.stem().string(), kLayerNames[layer], extension));
  }
  return paths;
}

/// The address of each layer's atlas from the manifest; none if the job writes no atlases.
std::vector<std::string> atlasUris(const Job& job, const Path& manifest) {
  std::vector<std::string> uris;
  const std::optional<Path> flat = job.pathOf(flag::kLightmapAtlas);
  if (!flat) return uris;
  const auto folderOf = [&](const Path& path) {
    return job.files().resolve(path.parent_path() / ".");
  };
  for (const Path& file : atlasPaths(*flat)) {
    uris.push_back(
        (folderOf(file) / file.filename()).lexically_relative(folderOf(manifest)).generic_string());
  }
  return uris;
}

const RawAtlas& atlasOrWarning(const Job& job) {
  if (job.source().lights().all().empty()) job.warnings().add(kNoLight);
  return job.rawAtlas();
}

void writeSource(JsonWriter& json, const importers::source::LightSet& set,
                 std::int32_t bspVersion) {
  json.field("bspVersion", bspVersion);
  json.field("lightingSet", set.isHdr() ? "hdr" : "ldr");
  json.field("facesLump", static_cast<int>(set.faces));
  json.field("lightingLump", static_cast<int>(set.lighting.value_or(bsp::Lump::Lighting)));
  json.field("lumpVersion", 1);
}

void writeAtlas(JsonWriter& json, const RawAtlas& atlas, const std::vector<std::string>& uris) {
  json.field("width", atlas.size().x);
  json.field("height", atlas.size().y);
  json.field("pixelFormat", "rgba8");
  json.field("encoding", "color-rgb-exp-32");
  json.field("colorSpace", "linear");
  json.field("componentOrder", "RGBE");
  json.field("exponent", "alpha-as-signed-int8-twos-complement");
  json.field("decode", "linearRgb = rgb8 * 2^signedExponent / 255");
  json.field("origin", "top-left");
  json.objects("channels", kLayerNames, [&](std::string_view name, std::size_t layer) {
    json.field("semantic", name);
    json.field("layer", layer);
    if (!uris.empty()) json.field("uri", uris[layer]);
  });
}

void writeFace(JsonWriter& json, const RawAtlas& atlas, std::size_t index, const bsp::Face& face) {
  const importers::source::FaceLight& light = atlas.lights().all()[index];
  const auto writeCorner = [&](std::size_t slot) {
    json.field("atlasX", atlas.corner(index, slot).x);
    json.field("atlasY", atlas.corner(index, slot).y);
  };
  json.field("faceIndex", light.face);
  writeCorner(0);
  json.field("width", light.size.x);
  json.field("height", light.size.y);
  json.field("lightOffset", face.lightOffset);
  json.field("lightmapMins", face.lightmapMins);
  json.field("lightmapSize", face.lightmapSize);
  json.field("styles", std::span(face.styles).first(1));
  json.field("bumpLight", light.bumped);
  if (light.styleCount == 1) return;
  json.objects("extraStyles", std::span(face.styles).subspan(1, light.styleCount - 1),
               [&](std::uint8_t style, std::size_t extra) {
                 json.field("style", style);
                 writeCorner(extra + 1);
               });
}

}  // namespace

std::vector<Path> lightmapAtlasCompanions(const Path& path) {
  const std::array<Path, RawAtlas::kLayers> paths = atlasPaths(path);
  return {paths.begin() + 1, paths.end()};
}

void writeLightmapAtlases(const Job& job, const Path& path) {
  const RawAtlas& atlas = atlasOrWarning(job);
  ThreadPool& pool = job.pool();
  const std::array<Path, RawAtlas::kLayers> paths = atlasPaths(path);
  // Without bumped faces, one empty image serves all three directions.
  const std::size_t distinct = atlas.hasBumpedFaces() ? paths.size() : 2;
  pool.forEach(distinct, [&](std::size_t layer) {
    const auto paint = [&](std::uint32_t firstRow, Image& rows) {
      atlas.paint(layer, firstRow, rows);
    };
    const std::vector<Bytes> png = encodeSmoothPng(atlas.size().x, atlas.size().y, paint, pool);
    const std::size_t end = layer + 1 == distinct ? paths.size() : layer + 1;
    for (std::size_t copy = layer; copy < end; ++copy) {
      job.sink().stream(paths[copy], [&](const OutputSink::Append& append) {
        for (const Bytes& piece : png) append(piece);
      });
    }
  });
}

void writeLightmapManifest(const Job& job, const Path& path) {
  const RawAtlas& atlas = atlasOrWarning(job);
  const importers::source::BspFaces& faces = job.source().faces();
  job.sink().writeJson(path, [&](JsonWriter& json) {
    json.object([&] {
      json.field("schema", "https://tf2jump.xyz/schemas/bsp-lightmaps/v1");
      json.field("version", 1);
      json.object("source",
                  [&] { writeSource(json, atlas.lights().set(), faces.map().version()); });
      json.object("atlas", [&] { writeAtlas(json, atlas, atlasUris(job, path)); });
      json.object("styles", [&] {
        json.field("supportedPerFace", 1);
        json.field("unusedValue", bsp::kUnusedStyle);
        json.field("composition", "single-style");
        json.field("storageOrder", "style-major-then-flat-and-directional");
      });
      json.objects("faces", atlas.lights().all(),
                   [&](const importers::source::FaceLight& light, std::size_t index) {
                     writeFace(json, atlas, index, faces[light.face]);
                   });
    });
  });
}

}  // namespace bsp_to_glb::output
