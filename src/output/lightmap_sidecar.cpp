#include "bsp_to_glb/output/lightmap_sidecar.hpp"

#include "bsp_to_glb/core/png.hpp"

namespace bsp_to_glb::output {
namespace {

using lighting::RawAtlas;

constexpr std::array<std::string_view, RawAtlas::kLayers> kLayerNames{"flat", "bump-0", "bump-1",
                                                                      "bump-2"};

std::string relativeUri(const Path& file, const Path& manifest) {
  const auto folderOf = [](const Path& path) { return resolvedPath(path.parent_path() / "."); };
  return (folderOf(file) / file.filename()).lexically_relative(folderOf(manifest)).generic_string();
}

void writeSource(JsonWriter& json, const lighting::LightSet& set, std::int32_t bspVersion) {
  json.field("bspVersion", bspVersion);
  json.field("lightingSet", set.isHdr() ? "hdr" : "ldr");
  json.field("facesLump", static_cast<int>(set.faces));
  json.field("lightingLump", static_cast<int>(set.lighting.value_or(bsp::Lump::Lighting)));
  json.field("lumpVersion", 1);
}

void writeAtlas(JsonWriter& json, const RawAtlas& atlas, const Path& manifest,
                const std::optional<Path>& flat) {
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
    if (flat) json.field("uri", relativeUri(atlasPaths(*flat)[layer], manifest));
  });
}

void writeFace(JsonWriter& json, const RawAtlas& atlas, std::size_t index, const bsp::Face& face) {
  const lighting::FaceLight& light = atlas.lights().all()[index];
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

std::array<Path, RawAtlas::kLayers> atlasPaths(const Path& flat) {
  const std::string extension = flat.has_extension() ? flat.extension().string() : ".png";
  std::array<Path, RawAtlas::kLayers> paths{flat};
  for (std::size_t layer = 1; layer < paths.size(); ++layer) {
    paths[layer] = Path(flat).replace_filename(
        fmt::format("{}.{}{}", flat.stem().string(), kLayerNames[layer], extension));
  }
  return paths;
}

void stageAtlases(const RawAtlas& atlas, const Path& flat, StagedFiles& files, ThreadPool& pool) {
  const std::array<Path, RawAtlas::kLayers> paths = atlasPaths(flat);
  // Without bumped faces, one empty image serves all three directions.
  const std::size_t distinct = atlas.hasBumpedFaces() ? paths.size() : 2;
  pool.forEach(distinct, [&](std::size_t layer) {
    const auto paint = [&](std::uint32_t firstRow, Image& rows) {
      atlas.paint(layer, firstRow, rows);
    };
    const std::vector<Bytes> png = encodeSmoothPng(atlas.size().x, atlas.size().y, paint, pool);
    const std::size_t end = layer + 1 == distinct ? paths.size() : layer + 1;
    for (std::size_t copy = layer; copy < end; ++copy) {
      files.write(paths[copy], [&](const StagedFiles::Append& append) {
        for (const Bytes& piece : png) append(piece);
      });
    }
  });
}

void writeLightmapManifest(JsonWriter& json, const RawAtlas& atlas, const geometry::BspFaces& faces,
                           const Path& manifest, const std::optional<Path>& flat) {
  json.object([&] {
    json.field("schema", "https://tf2jump.xyz/schemas/bsp-lightmaps/v1");
    json.field("version", 1);
    json.object("source", [&] { writeSource(json, atlas.lights().set(), faces.map().version()); });
    json.object("atlas", [&] { writeAtlas(json, atlas, manifest, flat); });
    json.object("styles", [&] {
      json.field("supportedPerFace", 1);
      json.field("unusedValue", bsp::kUnusedStyle);
      json.field("composition", "single-style");
      json.field("storageOrder", "style-major-then-flat-and-directional");
    });
    json.objects("faces", atlas.lights().all(),
                 [&](const lighting::FaceLight& light, std::size_t index) {
                   writeFace(json, atlas, index, faces[light.face]);
                 });
  });
}

}  // namespace bsp_to_glb::output
