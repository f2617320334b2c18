#include "bsp_to_glb/output/coordinates.hpp"
#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/container.hpp"
#include "bsp_to_glb/output/studio/package.hpp"

namespace bsp_to_glb::output::studio {
namespace {

/// A node's matrix must split into a translation, a rotation and a scale. One that does not, which
/// only a damaged model has, keeps its place and its aim.
Transform withoutShear(const Transform& transform) {
  constexpr float kLeastScale = 1e-3F;
  constexpr float kLargestScale = 10;
  constexpr float kLargestCosine = 2e-6F;
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& axis = transform.axes[i];
    const Vec3& next = transform.axes[(i + 1) % 3];
    const float scale = glm::length(axis);
    if (scale < kLeastScale || scale > kLargestScale ||
        std::abs(glm::dot(axis, next)) > kLargestCosine * scale * glm::length(next))
      return Transform::fromAngles(transform.origin, transform.angles());
  }
  return transform;
}

std::string nameOfMesh(const PackagedMesh& mesh) {
  const mdl::MeshSource& source = mesh.stored.source;
  return fmt::format("body{}_model{}_lod{}_mesh{}", source.bodyPart, source.variant, mesh.lod,
                     source.mesh);
}

void writeMeshPlace(JsonWriter& json, const PackagedMesh& mesh) {
  json.field("sourceBodyPart", mesh.stored.source.bodyPart);
  json.field("sourceModel", mesh.stored.source.variant);
  json.field("sourceLod", mesh.lod);
  json.field("sourceMesh", mesh.stored.source.mesh);
}

/// Writes the members of the document, and fills the buffer as it meets each array.
class PackageDocument {
 public:
  explicit PackageDocument(const Package& package) : package_(package) {}

  void write(std::string_view generator, ThreadPool& pool, const OutputSink::Append& append,
             const ManifestTask& writeManifest) {
    json_.object([&] {
      writeHead(generator);
      writeNodes();
      writeSkin();
      writeAnimations();
      writeMaterials();
      writeMeshes();
      GltfExtensions unused;
      buffer_.layOut(pool);
      buffer_.writeAccessors(json_);
      buffer_.writeViews(json_, unused);
    });
    pool.run({[&] { writeContainer({json_.text()}, buffer_, append); },
              [&] { writeManifest(wrinkles_); }});
  }

 private:
  void writeHead(std::string_view generator) {
    json_.object("asset", [&] {
      json_.field("version", "2.0");
      json_.field("generator", generator);
      json_.object("extras", [&] {
        json_.field("schema", kSchema);
        json_.field("schemaVersion", kSchemaVersion);
        json_.field("packageContentHash", package_.contentHash);
        json_.field("sourcePath", package_.sourcePath);
        json_.field("sourceChecksum", package_.model.checksum);
      });
    });
    std::size_t alternates = 0;
    std::size_t vertices = 0;
    std::size_t indices = 0;
    for (const PackagedMesh& mesh : package_.meshes) {
      alternates += mesh.lod > 0 ? 1 : 0;
      vertices += mesh.stored.mesh.positions.size();
      indices += mesh.stored.mesh.indices.size();
    }
    json_.object("extras", [&] {
      json_.field("defaultBodygroups", "model zero per bodypart");
      json_.field("defaultLod", 0);
      json_.field("retainedAlternateNodeCount", alternates);
      json_.field("vertexCount", vertices);
      json_.field("indexCount", indices);
    });
    json_.field("scene", 0);
    json_.key("scenes").raw(R"([{"name":"StudioModel defaults","nodes":[0]}])");
  }

  /// Of the root and of each bone.
  std::vector<std::vector<std::size_t>> childrenOfNodes() const {
    std::vector<std::vector<std::size_t>> children(1 + package_.bones.size());
    for (std::size_t i = 0; i < package_.bones.size(); ++i)
      children[package_.bones[i].parent + 1].push_back(Package::boneNode(i));
    for (std::size_t i = 0; i < package_.attachments.size(); ++i) {
      children[Package::boneNode(package_.attachments[i].bone())].push_back(
          package_.attachmentNode(i));
    }
    for (std::size_t i = 0; i < package_.meshes.size(); ++i) {
      const PackagedMesh& mesh = package_.meshes[i];
      if (mesh.lod == 0 && mesh.stored.source.variant == 0)
        children.front().push_back(package_.meshNode(i));
    }
    return children;
  }

  void writeNodes() {
    const std::vector<std::vector<std::size_t>> children = childrenOfNodes();
    json_.array("nodes", [&] {
      for (std::size_t node = 0; node < children.size(); ++node) {
        json_.object([&] {
          if (node == 0) {
            writeRoot();
          } else {
            writeBone(node - 1);
          }
          if (!children[node].empty()) json_.field("children", children[node]);
        });
      }
      for (std::size_t i = 0; i < package_.attachments.size(); ++i)
        json_.object([&] { writeAttachment(i); });
      for (std::size_t i = 0; i < package_.meshes.size(); ++i)
        json_.object([&] { writeMeshNode(i); });
    });
  }

  void writeRoot() {
    constexpr float kRootOfHalf = 0.70710677F;
    json_.field("name", "source_to_gltf");
    json_.field("rotation", Vec4(-kRootOfHalf, 0, 0, kRootOfHalf));
    json_.object("extras", [&] { json_.field("coordinateTransform", kCoordinateTransform); });
  }

  void writeBone(std::size_t index) {
    const mdl::studio::Bone bone = package_.header.bones()[index];
    const glm::quat turn = glm::normalize(bone.rotation());
    json_.field("name", bone.name());
    json_.field("translation", bone.position());
    json_.field("rotation", glm::clamp(Vec4(turn.x, turn.y, turn.z, turn.w), -1.0F, 1.0F));
    json_.object("extras", [&] {
      json_.field("sourceBoneIndex", index);
      json_.field("sourceBoneFlags", bone.flags());
      json_.field("sourceBoneContents", bone.contents());
    });
  }

  void writeAttachment(std::size_t index) {
    const mdl::studio::Attachment& attachment = package_.attachments[index];
    const glm::mat4 matrix = matrixOf(withoutShear(attachment.onBone()));
    json_.field("name", fmt::format("attachment_{}", attachment.name()));
    json_.array("matrix", [&] {
      for (int i = 0; i < 16; ++i) json_.value(matrix[i / 4][i % 4]);
    });
    json_.object("extras", [&] {
      json_.field("sourceAttachmentIndex", index);
      json_.field("sourceAttachmentName", attachment.name());
      json_.field("sourceAttachmentFlags", attachment.flags());
      json_.field("sourceAttachmentBone", attachment.bone());
    });
  }

  void writeMeshNode(std::size_t index) {
    const PackagedMesh& mesh = package_.meshes[index];
    json_.field("name", nameOfMesh(mesh));
    json_.field("mesh", index);
    if (!package_.bones.empty()) json_.field("skin", 0);
    json_.object("extras", [&] {
      writeMeshPlace(json_, mesh);
      json_.field("defaultBodygroup", mesh.stored.source.variant == 0);
      json_.field("defaultLod", mesh.lod == 0);
    });
  }

  void writeSkin() {
    if (package_.bones.empty()) return;
    std::vector<std::size_t> joints;
    std::size_t roots = 0;
    for (const Bone& bone : package_.bones) {
      joints.push_back(Package::boneNode(joints.size()));
      inverseBinds_.push_back(matrixOf(bone.inverseBind));
      roots += bone.parent < 0 ? 1 : 0;
    }
    json_.array("skins", [&] {
      json_.object([&] {
        json_.field("name", "Source skeleton");
        json_.field("joints", joints);
        json_.field("inverseBindMatrices", buffer_.addAccessor(inverseBinds_, {}));
        // glTF wants a node above all joints here.
        json_.field("skeleton", roots == 1 ? joints.front() : 0);
      });
    });
  }

  void writeAnimation(const PackagedAnimation& animation, std::size_t index) {
    const std::size_t times = buffer_.addAccessor(animation.times, {.withRange = true});
    const auto writeSampler = [&](const auto& keys) {
      json_.object([&] {
        json_.field("input", times);
        json_.field("interpolation", "LINEAR");
        json_.field("output", buffer_.addAccessor(keys, {}));
      });
    };
    json_.field("name", animation.record.name());
    json_.array("samplers", [&] {
      for (std::size_t bone = 0; bone < package_.bones.size(); ++bone) {
        writeSampler(animation.translations[bone]);
        writeSampler(animation.rotations[bone]);
      }
    });
    json_.array("channels", [&] {
      for (std::size_t sampler = 0; sampler < 2 * package_.bones.size(); ++sampler) {
        json_.object([&] {
          json_.field("sampler", sampler);
          json_.object("target", [&] {
            json_.field("node", Package::boneNode(sampler / 2));
            json_.field("path", sampler % 2 == 0 ? "translation" : "rotation");
          });
        });
      }
    });
    json_.object("extras", [&] {
      json_.field("sourceAnimationIndex", index);
      json_.field("sourceFlags", animation.record.flags());
      json_.field("sourceAnimationBlock", animation.record.whole().block());
      json_.field("sourceSectionFrameCount", animation.record.framesPerSection());
    });
  }

  void writeAnimations() {
    if (package_.animations.empty() || package_.bones.empty()) return;
    json_.objects("animations", package_.animations,
                  [&](const PackagedAnimation& each, std::size_t i) { writeAnimation(each, i); });
  }

  void writeMaterials() {
    if (package_.materials.empty()) return;
    json_.objects("materials", package_.materials, [&](const PackagedMaterial& material) {
      json_.field("name", material.name);
      json_.key("pbrMetallicRoughness")
          .raw(R"({"baseColorFactor":[1,1,1,1],"metallicFactor":0,"roughnessFactor":1})");
      json_.object("extras", [&] {
        json_.field("sourceMaterial", material.name);
        json_.field("sourceCandidates", material.candidates);
        json_.field("resolutionStatus", "referenceOnly");
      });
    });
  }

  void writePrimitive(const PackagedMesh& packaged) {
    constexpr int kTriangles = 4;
    const SkinnedMesh& mesh = packaged.stored.mesh;
    const auto writeAttribute = [&](std::string_view name, const auto& values) {
      const AccessorOptions options{.target = BufferTarget::Vertices,
                                    .withRange = name == "POSITION"};
      if (!values.empty()) json_.field(name, buffer_.addAccessor(values, options));
    };
    json_.object("attributes", [&] {
      writeAttribute("POSITION", mesh.positions);
      writeAttribute("NORMAL", mesh.normals);
      writeAttribute("TANGENT", packaged.stored.tangents);
      writeAttribute("TEXCOORD_0", mesh.uvs);
      writeAttribute("JOINTS_0", packaged.joints);
      writeAttribute("WEIGHTS_0", packaged.weights);
    });
    json_.field("indices", buffer_.addAccessor(mesh.indices, {.target = BufferTarget::Indices}));
    json_.field("material", packaged.material);
    json_.field("mode", kTriangles);
    if (packaged.flexes.empty()) return;
    json_.objects("targets", packaged.flexes, [&](const PackagedFlex& flex) {
      const auto add = [&](const std::vector<Vec3>& offsets) {
        return buffer_.addSparse(mesh.positions.size(), flex.offsets.vertices, offsets, 0);
      };
      json_.field("POSITION", add(flex.offsets.positions));
      json_.field("NORMAL", add(flex.offsets.normals));
    });
  }

  void writeMesh(const PackagedMesh& mesh) {
    std::vector<std::optional<std::size_t>>& wrinkles = wrinkles_.emplace_back(mesh.flexes.size());
    for (std::size_t i = 0; i < wrinkles.size(); ++i) {
      if (!mesh.flexes[i].wrinkles.empty())
        wrinkles[i] = buffer_.addAccessor(mesh.flexes[i].wrinkles, {});
    }
    json_.field("name", nameOfMesh(mesh));
    json_.array("primitives", [&] { json_.object([&] { writePrimitive(mesh); }); });
    if (!mesh.flexes.empty()) json_.field("weights", std::vector<float>(mesh.flexes.size()));
    json_.object("extras", [&] {
      writeMeshPlace(json_, mesh);
      json_.field("sourceMaterialSlot", mesh.stored.mesh.material);
      json_.field("sourceTextureIndex", mesh.texture);
      json_.field("sourceMaterial", package_.materials[mesh.material].name);
      json_.field("lodSwitchPoint", mesh.switchPoint);
      json_.values("targetNames", mesh.flexes, [&](const PackagedFlex& flex) {
        return package_.header.flexDescriptors()[flex.record.descriptor()].name();
      });
      writeMorphTargets(json_, "sourceMorphTargets", mesh, wrinkles);
    });
  }

  void writeMeshes() {
    if (package_.meshes.empty()) return;
    json_.objects("meshes", package_.meshes, [&](const PackagedMesh& mesh) { writeMesh(mesh); });
  }

  const Package& package_;
  JsonWriter json_;
  GltfBuffer buffer_;
  std::vector<glm::mat4> inverseBinds_;
  WrinkleAccessors wrinkles_;
};

}  // namespace

void writePackageGlb(const Package& package, std::string_view generator, ThreadPool& pool,
                     const OutputSink::Append& append, const ManifestTask& writeManifest) {
  PackageDocument(package).write(generator, pool, append, writeManifest);
}

}  // namespace bsp_to_glb::output::studio
