#pragma once

#include <optional>

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/formats/mdl/geometry.hpp"
#include "bsp_to_glb/formats/mdl/studio_records.hpp"

namespace bsp_to_glb::output::studio {

// The Rust exporter's model package: a GLB without textures, in Source's axes and units, and a
// manifest. It describes a model's records one for one, for programs with a renderer of their own.

constexpr std::string_view kSchema = "bsp-to-glb/studio-model-package";
constexpr std::uint32_t kSchemaVersion = 2;

struct PackageFiles {
  Blob mdl;
  std::optional<Blob> vvd;
  std::optional<Blob> vtx;
  std::optional<Blob> ani;
  std::optional<Blob> phy;
  /// The model's path in its game, as the user wrote it.
  std::string sourcePath;
  std::uint32_t skin = 0;
};

struct PackagedMaterial {
  std::string name;
  std::vector<std::string> candidates;
};

struct PackagedFlex {
  mdl::studio::Flex record;
  MorphOffsets offsets;
  /// For each vertex of the mesh, if the flex has wrinkles.
  std::vector<float> wrinkles;
};

/// One mesh of one variant in one LOD. Its normals, tangents and weights are as glTF demands.
struct PackagedMesh {
  mdl::StoredMesh stored;
  std::uint32_t lod = 0;
  float switchPoint = 0;
  std::size_t texture = 0;
  std::size_t material = 0;
  std::vector<glm::u16vec4> joints;
  std::vector<Vec4> weights;
  std::vector<PackagedFlex> flexes;
};

struct PackagedAnimation {
  mdl::studio::Animation record;
  std::vector<float> times;
  /// For each bone, a key at each time.
  std::vector<std::vector<Vec3>> translations;
  std::vector<std::vector<Vec4>> rotations;

  /// Whether the game does more with it than its keys say.
  bool hasUnappliedParts() const {
    return record.ikRuleCount() > 0 || record.localHierarchyCount() > 0 ||
           record.zeroFrameCount() > 0;
  }
};

struct Package {
  PackageFiles files;
  mdl::Model model;
  mdl::studio::Header header;
  /// In lower case, with forward slashes.
  std::string sourcePath;
  std::string contentHash;
  std::uint32_t skin = 0;
  std::size_t lodCount = 0;
  std::vector<Bone> bones;
  std::vector<mdl::studio::Attachment> attachments;
  std::vector<std::string> searchPaths;
  /// The model's textures, then those that LODs draw in their place.
  std::vector<PackagedMaterial> materials;
  /// By body part, variant, LOD and mesh.
  std::vector<PackagedMesh> meshes;
  std::vector<PackagedAnimation> animations;

  // The GLB's nodes are the root, the bones, the attachments and the meshes, in that order.
  static std::size_t boneNode(std::size_t bone) { return 1 + bone; }
  std::size_t attachmentNode(std::size_t index) const { return boneNode(bones.size()) + index; }
  std::size_t meshNode(std::size_t index) const {
    return attachmentNode(attachments.size()) + index;
  }
};

/// Throws a `Usage` error if the path is not a model's, or the files are not those that it needs.
Package readPackage(PackageFiles files, ThreadPool& pool);

/// For each mesh and each of its flexes, the accessor of its wrinkles, if it has any.
using WrinkleAccessors = std::vector<std::vector<std::optional<std::size_t>>>;
using ManifestTask = std::function<void(const WrinkleAccessors&)>;

/// `writeManifest` runs on another thread while the GLB's bytes go out.
void writePackageGlb(const Package& package, std::string_view generator, ThreadPool& pool,
                     const OutputSink::Append& append, const ManifestTask& writeManifest);

/// The members of the manifest's one object.
void writePackageManifest(JsonWriter& json, const Package& package,
                          const WrinkleAccessors& wrinkles);

/// The members of the manifest's `formats`: how much of each part of the model the package holds.
void writeFormatSupport(JsonWriter& json, const Package& package);

/// A mesh's flexes, as the manifest and the GLB both list them.
void writeMorphTargets(JsonWriter& json, std::string_view key, const PackagedMesh& mesh,
                       std::span<const std::optional<std::size_t>> wrinkles);

/// The members of the line that is printed.
void writePackageSummary(JsonWriter& json, const Package& package, std::size_t glbBytes);

}  // namespace bsp_to_glb::output::studio
