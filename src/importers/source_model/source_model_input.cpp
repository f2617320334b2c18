#include "bsp_to_glb/importers/source_model/source_model_input.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/formats/mdl/flexes.hpp"
#include "bsp_to_glb/importers/source/materials.hpp"
#include "bsp_to_glb/importers/source_model/eyes.hpp"
#include "bsp_to_glb/importers/source_model/model_clips.hpp"
#include "bsp_to_glb/importers/source_model/model_colliders.hpp"
#include "bsp_to_glb/importers/source_model/model_files.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadInclude{"badIncludedModel",
                                  "some included models could not be read, and are left out"};
constexpr WarningKind kNoSuchSkin{"noSuchSkin", "the model has no such skin, so the first is used"};
constexpr WarningKind kEmptyBody{"emptyBody",
                                 "this body of the model has no mesh; choose another with --body"};
constexpr WarningKind kNoPhysics{"noPhysics",
                                 "the model has no .phy file, so it has no collision meshes"};

/// For each skin, the material of each mesh.
using SkinMaterials = std::vector<std::vector<std::optional<std::size_t>>>;

/// What the level's one model points into.
struct ModelParts {
  std::vector<Bone> bones;
  mdl::Geometry geometry;
  std::vector<mdl::MeshSource> sources;
  std::vector<std::string> morphTargets;
  std::vector<Attachment> attachments;
  std::vector<Clip> clips;
  Pose rest;
};

/// Names a broken download for what it is, where that is why the file cannot be read.
mdl::Model readWholeModel(const Blob& file) {
  constexpr std::size_t kLengthField = 76;
  try {
    return mdl::readModel(file);
  } catch (const Error& error) {
    const ByteView bytes("MDL", file.bytes());
    if (error.kind() != ErrorKind::Invalid) throw;
    if (!bytes.holds(kLengthField, 4) || bytes.u32(kLengthField) > file.size())
      fail("the file is cut short, after {} bytes", file.size());
    throw;
  }
}

class SourceModelInput : public Input {
 public:
  SourceModelInput(const Blob& file, const ImportContext& context)
      : Input(context),
        model_(readWholeModel(file)),
        game_({}, context.mounts, assets::OnBadMountedFile::Warn, context.warnings),
        resolver_(game_, context.warnings),
        files_(this->context(), game_) {}

  InputKind kind() const override { return InputKind::SourceModel; }
  const EntityList& entities() const override { return entities_; }
  const assets::MapFiles* gameFiles() const override { return &game_; }

 private:
  game::Engine engine() const override { return game::Engine::Source; }
  game::BrushShapes brushShapes() const override { return {}; }

  void buildLevel(level::Level& level) const override {
    // The level is built once. `parts_` keeps alive what it points into.
    const ModelParts& parts = parts_.get([&] {
      ModelParts read{.bones = mdl::readSkeleton(model_)};
      readMeshes(read);
      readMotion(read, level);
      addInstance(read, level);
      return read;
    });
    // Without its one still sequence, a static prop has no use for a skeleton.
    const bool isRigid = model_.has(mdl::Flag::StaticProp) && parts.clips.empty() &&
                         parts.attachments.empty() && model_.hasMeshes();
    level.defaultLighting = level::Lighting::None;
    level.poses.push_back(isRigid ? Pose() : parts.rest);
    level.models.push_back({.meshes = parts.geometry.meshes,
                            .bones = isRigid ? std::span<const Bone>() : parts.bones,
                            .bounds = parts.geometry.bounds,
                            .clips = parts.clips,
                            .attachments = parts.attachments,
                            .morphTargets = parts.morphTargets});
    if (context().options.colliders) addColliders(parts, level);
  }

  /// From the first sound file. One that is left from an earlier build can lie beside a good one.
  mdl::Lod readTriangles() const {
    std::optional<Error> firstError;
    for (const char* ending : mdl::kVtxEndings) {
      const std::optional<Blob> vtx = files_.companion(ending);
      if (!vtx) continue;
      try {
        return mdl::readLod(vtx->bytes(), model_, context().options.propLod);
      } catch (const Error& error) {
        if (!firstError) firstError = error;
      }
    }
    throw firstError.value_or(Error(
        ErrorKind::Invalid, "its .dx90.vtx file is missing; it belongs beside the .mdl file"));
  }

  void readMeshes(ModelParts& parts) const {
    if (!model_.hasMeshes()) return;
    const std::optional<Blob> vvd = files_.companion(".vvd");
    if (!vvd) fail("its .vvd file is missing; it belongs beside the .mdl file");
    const mdl::Lod lod = readTriangles();
    const auto body = static_cast<std::int32_t>(context().options.body);
    parts.geometry = mdl::buildGeometry(model_, vvd->bytes(), lod, body, parts.bones.size());
    if (parts.geometry.meshes.empty()) context().warnings.note(kEmptyBody);
    parts.sources = mdl::findSources(parts.geometry, lod);
    parts.morphTargets = mdl::addFlexes(model_, parts.sources, parts.geometry.meshes);
  }

  void readMotion(ModelParts& parts, level::Level& level) const {
    const mdl::ModelFamily family(
        model_, [&](std::string_view path) { return files_.named(path); },
        readLendingModels(context(), parts.bones));
    for (const std::string& path : family.missing()) level.missing.push_back({"model", path});
    for (const std::string& fault : family.faults()) context().warnings.add(kBadInclude, fault);
    const mdl::SequencePlayer player(family, {.movesForward = true});
    parts.attachments = family.attachments();
    parts.rest = player.restPose();
    parts.clips = playSequences(family, player, context());
  }

  SkinMaterials findMaterials(std::span<const SkinnedMesh> meshes, level::Level& level) const {
    const std::size_t skinCount = std::max<std::size_t>(model_.skinCount, 1);
    requireAtMost(skinCount * std::max<std::size_t>(meshes.size(), 1), limits::kMeshVariants,
                  "materials of meshes");
    SkinMaterials skins(skinCount);
    MaterialImporter materials(level, resolver_, {.shading = context().options.shading});
    std::map<std::vector<std::string>, std::optional<std::size_t>> found;
    for (std::size_t skin = 0; skin < skins.size(); ++skin) {
      for (const SkinnedMesh& mesh : meshes) {
        const auto [entry, isNew] = found.try_emplace(
            model_.materialCandidates(mesh.material, static_cast<std::int32_t>(skin)));
        if (isNew) {
          entry->second = materials.find(
              {.material = assets::findModelMaterial(game_, entry->first), .usage = Usage::Model});
        }
        skins[skin].push_back(entry->second);
      }
    }
    return skins;
  }

  /// Gives each eye the texture coordinates of its iris, and materials to match.
  void projectIrises(ModelParts& parts, SkinMaterials& skins, std::size_t shownSkin,
                     level::Level& level) const {
    const auto isEye = [&](const std::optional<std::size_t>& material) {
      return material && projectsIris(level.materials[*material]);
    };
    std::map<std::size_t, std::size_t> copies;
    for (std::size_t i = 0; i < parts.sources.size(); ++i) {
      if (!isEye(skins[shownSkin][i])) continue;
      SkinnedMesh& mesh = parts.geometry.meshes[i];
      std::optional<std::vector<Vec2>> uvs = mdl::irisCoordinates(model_, parts.sources[i], mesh);
      if (!uvs) continue;
      mesh.uvs = std::move(*uvs);
      for (auto& skin : skins) {
        if (!isEye(skin[i])) continue;
        const auto [copy, isNew] = copies.try_emplace(*skin[i]);
        if (isNew) copy->second = level.add(withIris(level.materials[*skin[i]], level.images));
        skin[i] = copy->second;
      }
    }
  }

  void addInstance(ModelParts& parts, level::Level& level) const {
    SkinMaterials skins = findMaterials(parts.geometry.meshes, level);
    std::size_t skin = context().options.skin;
    if (skin >= skins.size()) {
      context().warnings.add(kNoSuchSkin, fmt::format("--skin {} of {}", skin, skins.size()));
      skin = 0;
    }
    projectIrises(parts, skins, skin, level);
    level::ModelInstance instance{.materials = skins[skin]};
    if (skins.size() > 1) instance.skins = std::move(skins);
    level.add(level::Node{.name = assets::mapName(context().mounts.files(), context().path),
                          .group = level::Group::Props,
                          .model = std::move(instance)});
  }

  void addColliders(const ModelParts& parts, level::Level& level) const {
    const std::optional<Blob> file = files_.companion(".phy");
    if (!file) {
      context().warnings.note(kNoPhysics);
      return;
    }
    const phy::File physics =
        within("its .phy file", [&] { return phy::readPhy(file->bytes(), context().pool); });
    level.colliders = modelColliders(physics.model, parts.bones, parts.rest);
  }

  mdl::Model model_;
  EntityList entities_;
  assets::MapFiles game_;
  assets::MaterialResolver resolver_;
  ModelFiles files_;
  Lazy<ModelParts> parts_;
};

}  // namespace

std::unique_ptr<const Input> openSourceModel(const Blob& file, const ImportContext& context) {
  return std::make_unique<SourceModelInput>(file, context);
}

}  // namespace bsp_to_glb::importers::source
