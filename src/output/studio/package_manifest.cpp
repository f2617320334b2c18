#include <algorithm>

#include "bsp_to_glb/core/hash.hpp"
#include "bsp_to_glb/output/studio/package.hpp"

namespace bsp_to_glb::output::studio {
namespace {

namespace record = mdl::studio;

struct SourceFile {
  std::string_view role;
  std::string_view extension;
  std::optional<Blob> content;
  bool hasChecksum = false;
};

std::vector<SourceFile> sourceFilesOf(const PackageFiles& files) {
  std::vector<SourceFile> all{
      {.role = "header", .extension = ".mdl", .content = files.mdl, .hasChecksum = true},
      {.role = "vertices", .extension = ".vvd", .content = files.vvd, .hasChecksum = true},
      {.role = "topology", .extension = ".dx90.vtx", .content = files.vtx, .hasChecksum = true},
      {.role = "externalAnimations", .extension = ".ani", .content = files.ani},
      {.role = "physics", .extension = ".phy", .content = files.phy}};
  std::erase_if(all, [](const SourceFile& file) { return !file.content; });
  return all;
}

class PackageManifest {
 public:
  PackageManifest(JsonWriter& json, const Package& package, const WrinkleAccessors& wrinkles)
      : json_(json), package_(package), header_(package.header), wrinkles_(wrinkles) {}

  void write() {
    writeIdentity();
    json_.object("formats", [&] { writeFormatSupport(json_, package_); });
    writeMaterials();
    writeBodyParts();
    writeBones();
    writeAnimations();
    writeSequences();
    writeAttachments();
    json_.values("includeModels", header_.includes().all(records_), &record::Include::path);
    writeFlexControls();
    json_.object("physicsLink", [&] {
      json_.field("status", package_.files.phy ? "detectedOnly" : "notPresent");
      if (package_.files.phy) writeDigest(*package_.files.phy);
    });
  }

 private:
  /// An array of objects that each start with their index.
  template <class Items, class Fields>
  void indexed(std::string_view key, const Items& items, Fields&& fields) {
    json_.array(key, [&] {
      for (std::size_t i = 0; i < items.size(); ++i) {
        records_.spend(1);
        json_.object([&] {
          json_.field("index", i);
          fields(items[i], i);
        });
      }
    });
  }

  void writeRows(std::string_view key, const Transform& transform) {
    const auto& axes = transform.axes;
    json_.array(key, [&] {
      for (int row = 0; row < 3; ++row) {
        for (const Vec3& column : {axes[0], axes[1], axes[2], transform.origin})
          json_.value(column[row]);
      }
    });
  }

  void writeDigest(const Blob& file) {
    json_.field("byteLength", file.size());
    json_.field("sha256", sha256Hex(file.bytes()));
  }

  void writeIdentity() {
    json_.field("schema", kSchema);
    json_.field("schemaVersion", kSchemaVersion);
    json_.field("sourcePath", package_.sourcePath);
    json_.field("packageContentHash", package_.contentHash);
    json_.field("selectedSkin", package_.skin);
    json_.field("checksum", header_.checksum());
    json_.field("mdlVersion", header_.version());
    json_.field("mdlName", header_.name());
    json_.field("flags", header_.flags());
    json_.object("bounds", [&] {
      json_.field("eyePosition", header_.eyePosition());
      json_.field("illuminationPosition", header_.illuminationPosition());
      json_.field("hullMin", header_.hull().min);
      json_.field("hullMax", header_.hull().max);
      json_.field("viewMin", header_.view().min);
      json_.field("viewMax", header_.view().max);
    });
    json_.objects("sourceFiles", sourceFilesOf(package_.files), [&](const SourceFile& file) {
      json_.field("role", file.role);
      json_.field("extension", file.extension);
      writeDigest(file.content.value_or(Blob()));
      if (file.hasChecksum) json_.field("checksum", header_.checksum());
    });
  }

  void writeMaterials() {
    indexed("materials", package_.materials, [&](const PackagedMaterial& material, std::size_t) {
      json_.field("name", material.name);
      json_.field("searchPaths", package_.searchPaths);
      json_.field("candidates", material.candidates);
    });
    const mdl::Model& model = package_.model;
    records_.spend(model.skinCount * model.skinWidth);
    const std::vector<char> rows(model.skinCount);
    indexed("skinFamilies", rows, [&](char, std::size_t skin) {
      json_.array("textureIndices", [&] {
        for (std::uint32_t column = 0; column < model.skinWidth; ++column)
          json_.value(model.textureOf(column, static_cast<std::int32_t>(skin)));
      });
    });
  }

  void writeMeshLod(std::size_t index) {
    const PackagedMesh& mesh = package_.meshes[index];
    json_.field("lod", mesh.lod);
    json_.field("switchPoint", mesh.switchPoint);
    json_.field("gltfMesh", index);
    json_.field("gltfNode", package_.meshNode(index));
    json_.field("vertexCount", mesh.stored.mesh.positions.size());
    json_.field("indexCount", mesh.stored.mesh.indices.size());
    json_.field("materialSlot", mesh.stored.mesh.material);
    json_.field("materialIndex", mesh.material);
    writeMorphTargets(json_, "morphTargets", mesh, wrinkles_[index]);
  }

  void writeBodyParts() {
    std::size_t next = 0;
    const auto nextIsOf = [&](std::size_t part, std::size_t variant) {
      if (next == package_.meshes.size()) return false;
      const mdl::MeshSource& source = package_.meshes[next].stored.source;
      return source.bodyPart == part && source.variant == variant;
    };
    indexed(
        "bodyParts", header_.bodyParts(), [&](const record::BodyPart& stored, std::size_t part) {
          json_.field("name", stored.name());
          json_.field("base", stored.base());
          json_.field("defaultModel", 0);
          indexed("models", stored.models(), [&](const record::Model& model, std::size_t variant) {
            json_.field("name", model.name());
            json_.field("vertexCount", model.vertexCount());
            json_.array("meshLods", [&] {
              for (; nextIsOf(part, variant); ++next) json_.object([&] { writeMeshLod(next); });
            });
          });
        });
  }

  void writeBones() {
    indexed("bones", header_.bones(), [&](const record::Bone& bone, std::size_t) {
      const glm::quat turn = bone.rotation();
      json_.field("name", bone.name());
      json_.field("parent", bone.parent());
      json_.field("position", bone.position());
      json_.field("quaternion", Vec4(turn.x, turn.y, turn.z, turn.w));
      json_.field("rotationEuler", bone.eulerAngles());
      json_.field("positionScale", bone.positionScale());
      json_.field("rotationScale", bone.angleScale());
      writeRows("poseToBone", bone.poseToBone());
      json_.field("alignment", bone.alignment());
      json_.field("flags", bone.flags());
      json_.field("contents", bone.contents());
    });
  }

  void writeAnimations() {
    indexed("animations", package_.animations, [&](const PackagedAnimation& each, std::size_t i) {
      const record::Animation& stored = each.record;
      json_.field("name", stored.name());
      json_.field("fps", stored.framesPerSecond());
      json_.field("flags", stored.flags());
      json_.field("frameCount", stored.frameCount());
      json_.field("animationBlock", stored.whole().block());
      json_.field("sectionFrameCount", stored.framesPerSection());
      json_.field("ikRuleCount", stored.ikRuleCount());
      json_.field("localHierarchyCount", stored.localHierarchyCount());
      json_.field("zeroFrameCount", stored.zeroFrameCount());
      json_.field("decodeStatus", each.hasUnappliedParts() ? "detectedOnly" : "supported");
      json_.field("gltfAnimation", package_.bones.empty() ? std::nullopt : std::optional(i));
      json_.field("sampleCount", each.times.size() * package_.bones.size());
    });
  }

  void writeLayersAndLocks(const record::Sequence& sequence) {
    json_.objects("autoLayers", sequence.autoLayers().all(records_),
                  [&](const record::AutoLayer& layer) {
                    json_.field("sequence", layer.sequence());
                    json_.field("pose", layer.poseParameter());
                    json_.field("flags", layer.flags());
                    json_.field("start", layer.ramp()[0]);
                    json_.field("peak", layer.ramp()[1]);
                    json_.field("tail", layer.ramp()[2]);
                    json_.field("end", layer.ramp()[3]);
                  });
    json_.objects("ikLocks", sequence.ikLocks().all(records_), [&](const record::IkLock& lock) {
      json_.field("chain", lock.chain());
      json_.field("positionWeight", lock.positionWeight());
      json_.field("localRotationWeight", lock.localRotationWeight());
      json_.field("flags", lock.flags());
    });
  }

  void writeSequences() {
    indexed("sequences", header_.sequences(), [&](const record::Sequence& sequence, std::size_t) {
      const std::size_t columns = std::max(sequence.cellCount(0), 0);
      const std::size_t rows = std::max(sequence.cellCount(1), 0);
      records_.spend(columns * rows);
      json_.field("name", sequence.label());
      json_.field("activityName", sequence.activity());
      json_.field("flags", sequence.flags());
      json_.field("activity", sequence.activityNumber());
      json_.field("activityWeight", sequence.activityWeight());
      json_.field("groupSize", std::array{columns, rows});
      json_.array("animationIndices", [&] {
        for (std::size_t cell = 0; cell < columns * rows; ++cell)
          json_.value(sequence.animationAt(cell % columns, cell / columns));
      });
      json_.field("eventCount", sequence.eventCount());
      writeLayersAndLocks(sequence);
    });
  }

  void writeAttachments() {
    indexed("attachments", package_.attachments,
            [&](const record::Attachment& each, std::size_t i) {
              json_.field("name", each.name());
              json_.field("flags", each.flags());
              json_.field("bone", each.bone());
              writeRows("local", each.onBone());
              json_.field("gltfNode", package_.attachmentNode(i));
            });
  }

  void writeFlexControls() {
    indexed(
        "flexDescriptors", header_.flexDescriptors(),
        [&](const record::FlexDescriptor& each, std::size_t) { json_.field("name", each.name()); });
    indexed("flexControllers", header_.flexControllers(),
            [&](const record::FlexController& controller, std::size_t) {
              json_.field("controllerType", controller.type());
              json_.field("name", controller.name());
              json_.field("minimum", controller.minimum());
              json_.field("maximum", controller.maximum());
            });
    indexed("flexRules", header_.flexRules(), [&](const record::FlexRule& rule, std::size_t) {
      json_.field("flexDescriptor", rule.descriptor());
      json_.objects("operations", rule.operations().all(records_),
                    [&](const record::FlexOperation& operation) {
                      json_.field("operation", operation.code());
                      json_.field("operandBits", operation.operandBits());
                    });
    });
  }

  JsonWriter& json_;
  const Package& package_;
  const record::Header& header_;
  const WrinkleAccessors& wrinkles_;
  Budget records_{"records", limits::kPackageRecords};
};

}  // namespace

void writePackageManifest(JsonWriter& json, const Package& package,
                          const WrinkleAccessors& wrinkles) {
  PackageManifest(json, package, wrinkles).write();
}

void writeMorphTargets(JsonWriter& json, std::string_view key, const PackagedMesh& mesh,
                       std::span<const std::optional<std::size_t>> wrinkles) {
  json.objects(key, mesh.flexes, [&](const PackagedFlex& flex, std::size_t index) {
    json.field("target", index);
    json.field("flexDescriptor", flex.record.descriptor());
    json.field("flexPair", flex.record.pair());
    json.field("thresholds", flex.record.thresholds());
    json.field("affectedVertices", flex.offsets.vertices.size());
    json.field("vertexAnimationType", flex.record.hasWrinkles() ? "wrinkle" : "normal");
    json.fieldIfSet("wrinkleAccessor", wrinkles[index]);
  });
}

void writePackageSummary(JsonWriter& json, const Package& package, std::size_t glbBytes) {
  json.field("sourcePath", package.sourcePath);
  json.field("packageContentHash", package.contentHash);
  json.field("glbBytes", glbBytes);
  json.field("sourceFiles", sourceFilesOf(package.files).size());
  json.field("bodyParts", package.model.bodyParts.size());
  json.field("bones", package.bones.size());
  json.field("animations", package.animations.size());
  json.field("sequences", package.header.sequences().size());
  json.field("attachments", package.attachments.size());
}

}  // namespace bsp_to_glb::output::studio
