// To add an output, write its writer in a file under src/output, and declare it and give it a row
// here. The help, the man page, --sidecars, the refusals, --version-json and campaigns follow.
#include "bsp_to_glb/convert/output_table.hpp"

#include <array>

#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {

void writeGlbFile(const Job& job, const Path& path);
void writeGltfFile(const Job& job, const Path& path);
void writeObjFile(const Job& job, const Path& path);
void writePageFile(const Job& job, const Path& path);
void writeSitePage(const Job& job, const Path& page);
void writePictureFile(const Job& job, const Path& path);
void writeSchematic(const Job& job, const Path& path);
void writeEnvironment(const Job& job, const Path& path);
void writeCubemaps(const Job& job, const Path& path);
void writeLogic(const Job& job, const Path& path);
void writeSounds(const Job& job, const Path& path);
void writeParticles(const Job& job, const Path& path);
void writeCollision(const Job& job, const Path& path);
void writePhysics(const Job& job, const Path& path);
void writePak(const Job& job, const Path& path);
void writeEntities(const Job& job, const Path& path);
void writeProps(const Job& job, const Path& path);
void writeVisibility(const Job& job, const Path& path);
void writeLightmapAtlases(const Job& job, const Path& path);
void writeDecals(const Job& job, const Path& path);
void writeLightmapManifest(const Job& job, const Path& path);
void writeTextures(const Job& job, const Path& path);
void writeMaterialManifest(const Job& job, const Path& path);

std::vector<Path> gltfCompanions(const Path& path);
std::vector<Path> objCompanions(const Path& path);
std::vector<Path> pictureCompanions(const Path& path);
std::vector<Path> sitePageCompanions(const Path& page);
std::vector<Path> lightmapAtlasCompanions(const Path& path);

}  // namespace bsp_to_glb::output

namespace bsp_to_glb::convert {
namespace {

using bsp::Lump;
using importers::InputKinds;
using enum importers::InputKind;
namespace flag = output::flag;

constexpr InputKinds kAnyMap{SourceBsp, QuakeBsp, GoldSrcBsp, Quake2Bsp, Vmf, QuakeMap};

constexpr InputKinds kAnyModel{SourceModel, GoldSrcModel, QuakeModel, Quake2Model};
constexpr InputKinds kAnyMapOrModel = kAnyMap | kAnyModel;
constexpr InputKinds kAnyInput = kAnyMapOrModel | InputKinds{SourceTexture, SourceMaterial};

std::vector<Lump> joined(std::vector<Lump> first, const std::vector<Lump>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Lump> sceneLumps(const output::Job& job) {
  if (job.preset() == Preset::Data) return job.source().faceLumps();
  return joined(job.source().faceLumps(), job.source().levelLumps());
}

std::vector<Lump> lightingLump(const output::Job& job) {
  const std::optional<Lump> lighting = job.source().lightSet().lighting;
  if (!lighting) return {};
  return {*lighting};
}

template <Lump... Wanted>
std::vector<Lump> only(const output::Job& /*job*/) {
  return {Wanted...};
}

template <Lump... Wanted>
std::vector<Lump> treeAnd(const output::Job& /*job*/) {
  return joined(importers::source::LeafTree::lumps(), {Wanted...});
}

constexpr std::array kOutputs{
    OutputKind{.flag = flag::kOut,
               .shortFlag = "-o",
               .topic = Topic::General,
               .help = "The output; its extension picks the format",
               .inputs = kAnyInput,
               .stage = Stage::Scene,
               .lumps = sceneLumps,
               .timing = "glb"},
    OutputKind{
        .flag = "--collision-out",
        .help = "Brushes, planes and leaves",
        .sidecarSuffix = ".collision.json",
        .lumps = treeAnd<Lump::Brushes, Lump::BrushSides, Lump::LeafBrushes, Lump::PhysCollide>,
        .timing = "collision",
        .write = output::writeCollision},
    OutputKind{.flag = flag::kPhysicsManifest,
               .help = "Physics solids; needs --physics-binary",
               .needs = flag::kPhysicsBinary,
               .sidecarSuffix = ".physics.json",
               .component = {"staticPhysics", 1},
               .lumps = only<Lump::PhysCollide>,
               .timing = "physics",
               .write = output::writePhysics},
    OutputKind{.flag = flag::kPhysicsBinary,
               .help = "The convex shapes of the physics solids",
               .needs = flag::kPhysicsManifest,
               .sidecarSuffix = ".physics.bin"},
    OutputKind{.flag = flag::kPakFolder,
               .help = "A new folder for the packed files; needs --pak-manifest",
               .destination = Destination::NewFolder,
               .needs = flag::kPakManifest,
               .component = {"bspPak", 1},
               .timing = "pakfile",
               .write = output::writePak},
    OutputKind{.flag = flag::kPakManifest,
               .help = "The list of the packed files",
               .needs = flag::kPakFolder},
    OutputKind{.flag = "--entities-out",
               .help = "Entities and their connections",
               .sidecarSuffix = ".entities.json",
               .component = {"entityGraph", 1},
               .inputs = kAnyMap,
               .timing = "entities",
               .write = output::writeEntities},
    OutputKind{.flag = "--props-out",
               .help = "Static and dynamic props",
               .needs = flag::kOut,
               .sidecarSuffix = ".props.json",
               .timing = "props",
               .write = output::writeProps},
    OutputKind{.flag = flag::kVisibility,
               .help = "The BSP tree and the visible sets",
               .needs = flag::kOut,
               .sidecarSuffix = ".visibility.json",
               .component = {"visibilitySidecar", 2},
               .stage = Stage::Scene,
               .lumps = treeAnd<Lump::Visibility, Lump::LeafFaces>,
               .timing = "visibility",
               .write = output::writeVisibility},
    OutputKind{.flag = flag::kLightmapAtlas,
               .topic = Topic::Lightmaps,
               .help = "A lossless PNG, and three more beside it",
               .needs = flag::kOut,
               .sidecarSuffix = ".lightmap.png",
               .stage = Stage::Faces,
               .goesFirst = true,
               .lumps = lightingLump,
               .timing = "lightmap atlases",
               .write = output::writeLightmapAtlases,
               .companions = output::lightmapAtlasCompanions},
    OutputKind{.flag = flag::kDecals,
               .help = "Decals and overlays, clipped to their faces",
               .needs = flag::kOut,
               .component = {"decalOverlays", 1},
               .stage = Stage::Faces,
               .timing = "decals",
               .write = output::writeDecals},
    OutputKind{.flag = flag::kLightmapManifest,
               .topic = Topic::Lightmaps,
               .help = "Where each face is in the atlas",
               .needs = flag::kOut,
               .sidecarSuffix = ".lightmaps.json",
               .stage = Stage::Faces,
               .timing = "lightmap manifest",
               .write = output::writeLightmapManifest},
    OutputKind{.flag = flag::kTextureFolder,
               .topic = Topic::Textures,
               .help = "A folder for PNGs, named by content",
               .destination = Destination::Folder,
               .needs = flag::kOut,
               .component = {.name = "materialTextures", .version = 1, .versionAtHead = 2},
               .stage = Stage::Materials,
               .timing = "textures",
               .write = output::writeTextures},
    OutputKind{.flag = flag::kTextureManifest,
               .topic = Topic::Textures,
               .help = "Which texture became which PNG",
               .needs = flag::kTextureFolder},
    OutputKind{.flag = flag::kMaterialManifest,
               .help = "Materials, and where each was found",
               .needs = flag::kOut,
               .sidecarSuffix = ".materials.json",
               .component = {"materialManifest", 3},
               .stage = Stage::Materials,
               .timing = "material manifest",
               .write = output::writeMaterialManifest},
    OutputKind{.flag = flag::kEnvironment,
               .help = "Fog, exposure, light styles, sprites and beams",
               .component = {"environment", 1},
               .inputs = kAnyMap,
               .stage = Stage::Faces,
               .timing = "environment",
               .write = output::writeEnvironment},
    OutputKind{.flag = flag::kCubemapFolder,
               .help = "A folder for the built cubemaps, and their list",
               .destination = Destination::Folder,
               .component = {"cubemaps", 1},
               .stage = Stage::Faces,
               .timing = "cubemaps",
               .write = output::writeCubemaps},
    OutputKind{.flag = flag::kLogic,
               .help = "What each entity does, and how players move",
               .component = {"logic", 1},
               .inputs = kAnyMap,
               .stage = Stage::Faces,
               .timing = "logic",
               .write = output::writeLogic},
    OutputKind{.flag = flag::kSoundFolder,
               .help = "A folder for the map's sounds, and their list",
               .destination = Destination::Folder,
               .component = {"sounds", 1},
               .inputs = kAnyMap,
               .stage = Stage::Faces,
               .timing = "sounds",
               .write = output::writeSounds},
    OutputKind{.flag = flag::kParticles,
               .help = "The particle systems that the map shows",
               .component = {"particles", 1},
               .inputs = kAnyMap,
               .stage = Stage::Faces,
               .timing = "particles",
               .write = output::writeParticles},
};

constexpr SceneFormat pictureFormat(std::string_view extension) {
  return {.extension = extension,
          .product = Product::Picture,
          .write = output::writePictureFile,
          .companions = output::pictureCompanions};
}

constexpr SceneFormat kSitePageFormat{
    .extension = ".html", .write = output::writeSitePage, .companions = output::sitePageCompanions};

constexpr std::array kSceneFormats{
    SceneFormat{.extension = ".glb", .write = output::writeGlbFile},
    SceneFormat{
        .extension = ".gltf", .write = output::writeGltfFile, .companions = output::gltfCompanions},
    SceneFormat{.extension = ".html", .write = output::writePageFile},
    SceneFormat{
        .extension = ".obj", .write = output::writeObjFile, .companions = output::objCompanions},
    pictureFormat(".png"),
    pictureFormat(".jpg"),
    pictureFormat(".jpeg"),
    pictureFormat(".webp"),
    SceneFormat{
        .extension = ".schem", .product = Product::Schematic, .write = output::writeSchematic},
};

constexpr std::array kFlagScopes{
    FlagScope{.flag = "--lighting", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--exposure", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--units", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--compress", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--texture-budget", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--size", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--view", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--from", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--floor", .inputs = kAnyMapOrModel},
    FlagScope{.flag = "--sidecars", .inputs = kAnyMap},
    FlagScope{.flag = "--chunks", .inputs = kAnyMap},
    FlagScope{.flag = "--join-colliders", .inputs = kAnyMap},
    FlagScope{.flag = "--no-sky", .inputs = kAnyMap},
    FlagScope{.flag = "--no-hidden", .inputs = kAnyMap},
    FlagScope{.flag = "--no-sounds", .inputs = kAnyMap},
    FlagScope{.flag = "--relight", .inputs = kAnyMap},
    FlagScope{.flag = "--light-quality", .inputs = kAnyMap},
    FlagScope{.flag = "--light-units", .inputs = kAnyMap},
    FlagScope{.flag = "--qsmat", .inputs = {QuakeBsp, GoldSrcBsp, Quake2Bsp, QuakeMap}},
    FlagScope{.flag = "--lightmap-set", .inputs = {SourceBsp}},
    FlagScope{.flag = "--atlas-width", .inputs = {SourceBsp, QuakeBsp, GoldSrcBsp, Quake2Bsp}},
    FlagScope{.flag = "--no-csg", .inputs = {Vmf, QuakeMap}},
    FlagScope{.flag = "--collision-meshes", .inputs = kAnyMap | InputKinds{SourceModel}},
    FlagScope{.flag = "--no-props", .inputs = kAnyMap},
    FlagScope{.flag = "--prop-lod", .inputs = {SourceBsp, Vmf, SourceModel}},
    FlagScope{.flag = "--skin", .inputs = kAnyModel},
    FlagScope{.flag = "--body", .inputs = {SourceModel, GoldSrcModel}},
    FlagScope{.flag = "--sequences", .inputs = kAnyModel},
    FlagScope{.flag = "--animations-from", .inputs = {SourceModel, GoldSrcModel}},
};

}  // namespace

std::span<const OutputKind> outputTable() {
  return kOutputs;
}

std::span<const SceneFormat> sceneFormats() {
  return kSceneFormats;
}

const SceneFormat& sitePageFormat() {
  return kSitePageFormat;
}

std::span<const FlagScope> flagScopes() {
  return kFlagScopes;
}

}  // namespace bsp_to_glb::convert
