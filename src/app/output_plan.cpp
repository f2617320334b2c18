#include "bsp_to_glb/app/output_plan.hpp"

#include <set>

#include "bsp_to_glb/app/map_input.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/output/lightmap_sidecar.hpp"
#include "bsp_to_glb/output/obj_materials.hpp"
#include "bsp_to_glb/output/obj_writer.hpp"

namespace bsp_to_glb::app {
namespace {

struct FileOutput {
  std::optional<Path> OutputPaths::*path;
  std::string_view sidecarSuffix;  // empty if --sidecars does not write it
};

constexpr std::array<FileOutput, 13> kFileOutputs{{
    {&OutputPaths::glb, ""},
    {&OutputPaths::lightmapAtlas, ".lightmap.png"},
    {&OutputPaths::lightmapManifest, ".lightmaps.json"},
    {&OutputPaths::materialManifest, ".materials.json"},
    {&OutputPaths::textureManifest, ""},
    {&OutputPaths::props, ".props.json"},
    {&OutputPaths::visibility, ".visibility.json"},
    {&OutputPaths::decals, ""},
    {&OutputPaths::collision, ".collision.json"},
    {&OutputPaths::entities, ".entities.json"},
    {&OutputPaths::physicsManifest, ".physics.json"},
    {&OutputPaths::physicsBinary, ".physics.bin"},
    {&OutputPaths::pakManifest, ""},
}};

void requireWith(const std::optional<Path>& given, std::string_view flag,
                 const std::optional<Path>& needed, std::string_view neededFlag) {
  if (given && !needed) fail(ErrorKind::Usage, "{} needs {}", flag, neededFlag);
}

}  // namespace

std::string mapName(const Path& input) {
  const std::optional<ArchiveMember> member = asArchiveMember(input);
  const Path file = member ? Path(member->name) : input;
  const bool compressed = equalsNoCase(file.extension().string(), ".bz2");
  return (compressed ? file.stem() : file).stem().string();
}

bool writesObj(const OutputPaths& outputs) {
  return outputs.glb && output::isObjPath(*outputs.glb);
}

void applyObjRules(const OutputPaths& outputs, Settings& settings) {
  if (!writesObj(outputs)) {
    if (settings.objDialect)
      fail(ErrorKind::Usage, "--obj-dialect needs an --out that ends in .obj");
    return;
  }
  if (outputs.visibility) {
    fail(ErrorKind::Usage,
         "--visibility-out counts the primitives of a GLB, so it cannot go with an OBJ");
  }
  if (settings.brushes.collisionMeshes)
    fail(ErrorKind::Usage, "--collision-meshes needs a GLB, not an OBJ");
  if (settings.scene.lighting.value_or(scene::Lighting::None) != scene::Lighting::None) {
    fail(ErrorKind::Usage, "an OBJ holds no light, so --lighting can only be none");
  }
  settings.scene.lighting = scene::Lighting::None;
  settings.scene.sky = false;  // it would be a box around the map
  if (settings.objDialect == output::ObjDialect::Unity) settings.scene.units = scene::Units::Source;
}

void addSidecars(OutputPaths& outputs) {
  if (!outputs.glb) fail(ErrorKind::Usage, "--sidecars needs --out");
  for (const FileOutput& output : kFileOutputs) {
    if (output.sidecarSuffix.empty() || outputs.*output.path) continue;
    if (output.path == &OutputPaths::visibility && writesObj(outputs)) continue;
    outputs.*output.path = Path(*outputs.glb).replace_extension(output.sidecarSuffix);
  }
}

void checkFlagRules(const OutputPaths& outputs, const Settings& settings) {
  requireWith(outputs.physicsManifest, "--physics-manifest", outputs.physicsBinary,
              "--physics-binary");
  requireWith(outputs.physicsBinary, "--physics-binary", outputs.physicsManifest,
              "--physics-manifest");
  requireWith(outputs.pakFolder, "--pak-output", outputs.pakManifest, "--pak-manifest");
  requireWith(outputs.pakManifest, "--pak-manifest", outputs.pakFolder, "--pak-output");
  requireWith(outputs.textureManifest, "--texture-manifest", outputs.textureFolder,
              "--texture-output");
  requireWith(outputs.visibility, "--visibility-out", outputs.glb, "--out");
  requireWith(outputs.props, "--props-out", outputs.glb, "--out");
  requireWith(outputs.lightmapAtlas, "--lightmap-atlas", outputs.glb, "--out");
  requireWith(outputs.lightmapManifest, "--lightmap-manifest", outputs.glb, "--out");
  requireWith(outputs.materialManifest, "--material-manifest", outputs.glb, "--out");
  requireWith(outputs.textureFolder, "--texture-output", outputs.glb, "--out");
  requireWith(outputs.decals, "--decal-overlays-out", outputs.glb, "--out");
  requireWith(settings.mountPlan, "--material-mount-plan", outputs.glb, "--out");
  if (settings.atlasDescription && (outputs.lightmapAtlas || outputs.lightmapManifest)) {
    fail(ErrorKind::Usage,
         "--lightmaps describes an atlas made elsewhere, so it cannot go with --lightmap-atlas, "
         "--lightmap-manifest or --sidecars");
  }
  if (outputFiles(outputs).empty()) {
    fail(ErrorKind::Usage,
         "nothing to write: give --out, --collision-out, --entities-out, --physics-manifest or "
         "--pak-output");
  }
}

std::vector<Path> outputFiles(const OutputPaths& outputs) {
  std::vector<Path> files;
  for (const FileOutput& output : kFileOutputs) {
    if (outputs.*output.path) files.push_back(*(outputs.*output.path));
  }
  if (writesObj(outputs)) files.push_back(output::mtlPath(*outputs.glb));
  if (outputs.lightmapAtlas) {
    const auto atlases = output::atlasPaths(*outputs.lightmapAtlas);
    files.insert(files.end(), atlases.begin() + 1, atlases.end());
  }
  return files;
}

void refuseOverwrites(const std::vector<Path>& inputs, const std::vector<Path>& outputs) {
  std::set<Path> taken;
  for (const Path& output : outputs) {
    std::error_code absent;
    const std::filesystem::file_status status = std::filesystem::status(output, absent);
    if (is_other(status)) continue;  // such as /dev/null, which may take several
    if (is_directory(status) || !output.has_filename()) {
      fail(ErrorKind::Usage, "{} is a folder; name the file to write", output.string());
    }
    const Path resolved = resolvedPath(output);
    for (const Path& input : inputs) {
      if (std::filesystem::equivalent(input, resolved, absent)) {
        fail(ErrorKind::Usage, "writing {} would overwrite the input {}", output.string(),
             input.string());
      }
    }
    if (!taken.insert(resolved).second) {
      fail(ErrorKind::Usage, "two outputs would be written to {}", output.string());
    }
  }
}

}  // namespace bsp_to_glb::app
