#include "bsp_to_glb/output/studio/package.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/byte_writer.hpp"
#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mdl/animation.hpp"
#include "bsp_to_glb/formats/mdl/flexes.hpp"
#include "bsp_to_glb/formats/mdl/vtx_records.hpp"
#include "bsp_to_glb/scene/skeleton.hpp"

namespace bsp_to_glb::output::studio {
namespace {

std::string normalisedSourcePath(std::string_view written) {
  std::string path = toLower(withForwardSlashes(written));
  if (!path.starts_with("models/") || !path.ends_with(".mdl") || assets::mayLeaveRoot(path) ||
      assets::tidyPath(path) != path) {
    fail(ErrorKind::Usage,
         "--studio-source-path takes a path such as models/props/crate.mdl, not \"{}\"", written);
  }
  return path;
}

void requireNeededFiles(const PackageFiles& files, const mdl::studio::Header& header) {
  const bool hasBlocks = header.animationBlocks().size() > 0;
  if (!files.vvd && (header.bodyParts().size() > 0 || hasBlocks)) {
    fail(ErrorKind::Usage,
         "a model with body parts or animation blocks needs --studio-vvd and --studio-vtx");
  }
  if (!files.vvd && (files.ani || files.phy || files.skin != 0)) {
    fail(ErrorKind::Usage,
         "--studio-ani, --studio-phy and --studio-skin need --studio-vvd and --studio-vtx");
  }
  if (hasBlocks && !files.ani)
    fail(ErrorKind::Usage, "a model with animation blocks needs --studio-ani");
}

std::string hashOfContent(const PackageFiles& files, std::string_view normalisedPath) {
  ByteWriter content;
  const auto add = [&](std::string_view name, const std::optional<Blob>& file) {
    const ByteSpan bytes = file ? file->bytes() : ByteSpan();
    content.text(name).put(std::uint64_t{bytes.size()}).append(bytes);
  };
  content.put(kSchemaVersion).text(files.vvd ? files.sourcePath : normalisedPath).zeros(1);
  content.put(std::uint64_t{files.skin});
  add("mdl", files.mdl);
  if (files.vvd) {
    add("vvd", files.vvd);
    add("vtx", files.vtx);
    add("ani", files.ani);
    add("phy", files.phy);
  }
  return sha256Hex(content.bytes());
}

/// glTF wants a tangent of unit length. One without a direction gives way to any along the surface.
Vec4 unitTangent(const Vec3& normal, const Vec4& tangent) {
  const Vec3 axis = std::abs(normal.z) < 0.9F ? Vec3(0, 0, 1) : Vec3(0, 1, 0);
  return {unitOr(Vec3(tangent), glm::normalize(glm::cross(axis, normal))), tangent.w < 0 ? -1 : 1};
}

/// Fills in a package's materials and meshes.
class MeshPackager {
 public:
  explicit MeshPackager(Package& package) : package_(package) {}

  void run() {
    for (const std::string_view folder : package_.model.textureFolders)
      package_.searchPaths.push_back(assets::tidyPath(toLower(folder)));
    for (const std::string_view name : package_.model.textures) addMaterial(name);
    const PackageFiles& files = package_.files;
    if (!files.vvd || !files.vtx) return;

    const std::vector<mdl::Lod> lods = mdl::readAllLods(files.vtx->bytes(), package_.model);
    package_.lodCount = lods.size();
    for (const mdl::Lod& lod : lods) addLod(lod, files.vvd->bytes(), files.vtx->bytes());
    std::stable_sort(package_.meshes.begin(), package_.meshes.end(),
                     [](const PackagedMesh& a, const PackagedMesh& b) {
                       return std::pair(a.stored.source.bodyPart, a.stored.source.variant) <
                              std::pair(b.stored.source.bodyPart, b.stored.source.variant);
                     });
  }

 private:
  std::size_t addMaterial(std::string_view name) {
    records_.spend(1 + package_.searchPaths.size());
    PackagedMaterial material{.name = std::string(name)};
    const auto addCandidate = [&](std::string_view folder) {
      material.candidates.push_back(
          assets::tidyPath(fmt::format("materials/{}/{}.vmt", folder, toLower(name))));
    };
    for (const std::string& folder : package_.searchPaths) addCandidate(folder);
    if (package_.searchPaths.empty()) addCandidate("");
    package_.materials.push_back(std::move(material));
    return package_.materials.size() - 1;
  }

  /// By texture, the material that a LOD draws in its place.
  std::map<std::size_t, std::size_t> addReplacements(const mdl::vtx::Header& vtx, std::size_t lod) {
    std::map<std::size_t, std::size_t> replaced;
    if (!vtx.hasReplacementLists()) return replaced;
    for (const mdl::vtx::Replacement& each :
         vtx.replacementLists()[lod].replacements().all(records_)) {
      const auto [found, isNew] = replacements_.try_emplace(each.name());
      if (isNew) found->second = addMaterial(each.name());
      replaced[each.texture()] = found->second;
    }
    return replaced;
  }

  void addLod(const mdl::Lod& lod, ByteSpan vvdFile, ByteSpan vtxFile) {
    const mdl::Model& model = package_.model;
    const mdl::vtx::Header vtx(vtxFile);
    const std::map<std::size_t, std::size_t> replaced = addReplacements(vtx, lod.number);
    for (mdl::StoredMesh& stored : buildAllMeshes(model, vvdFile, lod, package_.bones.size())) {
      PackagedMesh mesh{.stored = std::move(stored), .lod = lod.number};
      const mdl::MeshSource& source = mesh.stored.source;
      vertices_.spend(source.vertices.size());
      mesh.switchPoint = vtx.bodyParts()[source.bodyPart]
                             .models()[source.variant]
                             .lods()[lod.number]
                             .switchPoint();
      mesh.texture =
          model.textureOf(mesh.stored.mesh.material, static_cast<std::int32_t>(package_.skin));
      if (mesh.texture >= model.textures.size())
        fail("a mesh has texture {} of {}", mesh.texture, model.textures.size());
      mesh.material = replaced.contains(mesh.texture) ? replaced.at(mesh.texture) : mesh.texture;
      finishAttributes(mesh);
      addFlexes(mesh);
      package_.meshes.push_back(std::move(mesh));
    }
  }

  void finishAttributes(PackagedMesh& mesh) const {
    normaliseNormals(mesh.stored.mesh);
    const std::vector<Vec3>& normals = mesh.stored.mesh.normals;
    mesh.stored.tangents.resize(normals.size(), Vec4(0));
    for (std::size_t i = 0; i < normals.size(); ++i)
      mesh.stored.tangents[i] = unitTangent(normals[i], mesh.stored.tangents[i]);
    if (package_.bones.empty()) return;
    scene::Geometry weighted;
    scene::addJointWeights(weighted, mesh.stored.mesh);
    mesh.joints = std::move(weighted.joints);
    mesh.weights = std::move(weighted.weights);
  }

  void addFlexes(PackagedMesh& mesh) const {
    const mdl::MeshSource& source = mesh.stored.source;
    const auto flexes = mdl::meshRecord(package_.header, source).flexes().all(records_);
    if (flexes.empty()) return;
    const mdl::FlexReader reader(package_.header, source, flexVertices_);
    for (const mdl::studio::Flex& record : flexes) {
      PackagedFlex flex{.record = record};
      if (record.hasWrinkles()) {
        flexVertices_.spend(source.vertices.size());
        flex.wrinkles.resize(source.vertices.size());
      }
      for (const mdl::FlexedVertex& moved : reader.read(record)) {
        flex.offsets.vertices.push_back(moved.vertex);
        flex.offsets.positions.push_back(moved.position);
        flex.offsets.normals.push_back(moved.normal);
        if (record.hasWrinkles()) flex.wrinkles[moved.vertex] = moved.wrinkle;
      }
      mesh.flexes.push_back(std::move(flex));
    }
  }

  Package& package_;
  std::map<std::string_view, std::size_t> replacements_;
  Budget records_{"records", limits::kPackageRecords};
  Budget vertices_{"vertices", limits::kModelVertices};
  Budget flexVertices_{"vertices in flexes", limits::kFlexVertices};
};

void readKeys(PackagedAnimation& animation, const Package& package) {
  const float rate = animation.record.framesPerSecond();
  const std::vector<Pose> frames =
      mdl::readFrames(package.header, animation.record, [&](std::string_view) {
        return package.files.ani ? package.files.ani->bytes() : ByteSpan();
      });
  const bool isUsable = rate >= 1e-6F && rate <= 1e6F;
  if (frames.size() > 1 && !isUsable) fail("it has {} frames a second", rate);
  for (std::size_t frame = 0; frame < frames.size(); ++frame)
    animation.times.push_back(frame == 0 ? 0 : static_cast<float>(frame) / rate);

  for (std::size_t bone = 0; bone < package.bones.size(); ++bone) {
    std::vector<Vec3>& translations = animation.translations.emplace_back();
    std::vector<Vec4>& rotations = animation.rotations.emplace_back();
    translations.reserve(frames.size());
    rotations.reserve(frames.size());
    for (const Pose& pose : frames) {
      const glm::quat turn = glm::normalize(pose[bone].rotation);
      translations.push_back(pose[bone].position);
      rotations.emplace_back(turn.x, turn.y, turn.z, turn.w);
    }
  }
}

void packageAnimations(Package& package, ThreadPool& pool) {
  const Budget poses("poses of bones", limits::kBonePoses);
  const Budget tracks("animated bones", limits::kPackageRecords);
  for (const mdl::studio::Animation& record :
       package.header.animations().all(Budget("animations", limits::kModelSequences))) {
    poses.spend(mdl::countFrames(record) * (package.bones.size() + 1));
    tracks.spend(package.bones.size());
    package.animations.push_back({.record = record});
  }
  pool.forEach(package.animations.size(), [&](std::size_t i) {
    within("animation", i, [&] { readKeys(package.animations[i], package); });
  });
}

}  // namespace

Package readPackage(PackageFiles files, ThreadPool& pool) {
  const std::string sourcePath = normalisedSourcePath(files.sourcePath);
  const mdl::Model model = mdl::readModel(files.mdl);
  const mdl::studio::Header header(model.file.bytes());
  requireNeededFiles(files, header);
  const std::uint32_t skin = files.skin < model.skinCount ? files.skin : 0;
  Package package{
      .files = std::move(files),
      .model = model,
      .header = header,
      .sourcePath = sourcePath,
      .skin = skin,
      .bones = mdl::readSkeleton(model),
      .attachments = header.attachments().all(Budget("attachments", limits::kModelAttachments))};
  for (std::size_t i = 0; i < package.attachments.size(); ++i) {
    const mdl::studio::Attachment& attachment = package.attachments[i];
    if (attachment.bone() >= package.bones.size())
      fail("attachment {} is on bone {} of {}", i, attachment.bone(), package.bones.size());
    if (!mdl::isInModelRange(attachment.onBone())) fail("attachment {} is not finite", i);
  }
  pool.run({[&] { packageAnimations(package, pool); }, [&] { MeshPackager(package).run(); },
            [&] { package.contentHash = hashOfContent(package.files, sourcePath); }});
  return package;
}

}  // namespace bsp_to_glb::output::studio
