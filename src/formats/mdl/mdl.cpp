
#include "bsp_to_glb/formats/mdl/mdl.hpp"

#include <functional>
#include <utility>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mdl/studio_records.hpp"
#include "bsp_to_glb/formats/mdl/vvd_records.hpp"

namespace bsp_to_glb::mdl {
namespace {

Vec3 finiteOrZero(const Vec3& vector) {
  return isFinite(vector) ? vector : Vec3(0);
}

Box finiteOrZero(const Box& box) {
  return {finiteOrZero(box.min), finiteOrZero(box.max)};
}

Variant readVariant(const studio::Model& variant, Budget& pieces) {
  const std::size_t firstVertex = variant.vertexOffset() / vvd::Vertex::kSize;
  return {variant.meshes().map(pieces, [&](const studio::Mesh& mesh) {
    return MeshRange{.material = mesh.material(),
                     .firstVertex = firstVertex + mesh.firstVertex(),
                     .vertexCount = mesh.vertexCount()};
  })};
}

std::vector<BodyPart> readBodyParts(const studio::Header& header) {
  Budget pieces("body parts, models and meshes", limits::kModelPieces);
  const auto variant = [&](const studio::Model& record) { return readVariant(record, pieces); };
  return header.bodyParts().map(pieces, [&](const studio::BodyPart& part) {
    return BodyPart{.base = std::max(part.base(), 1),
                    .variants = part.models().map(pieces, variant)};
  });
}

void readMaterials(const studio::Header& header, Model& model) {
  Budget names("textures", limits::kModelTextures);
  model.textures = header.textures().map(names, std::mem_fn(&studio::Texture::name));

  Budget("texture folders", limits::kModelTextureFolders).spend(header.textureFolderCount());
  for (std::size_t i = 0; i < header.textureFolderCount(); ++i) {
    model.textureFolders.push_back(header.textureFolder(i));
  }

  model.skinWidth = header.skinColumns();
  if (model.skinWidth == 0) return;
  const RecordArray<Record> skins = header.skins();
  model.skinCount = skins.size();
  model.skinTable = skins.bytes();
}

}  // namespace

bool Model::hasMeshes() const {
  for (const BodyPart& part : bodyParts) {
    for (const Variant& variant : part.variants) {
      if (!variant.meshes.empty()) return true;
    }
  }
  return false;
}

std::size_t Model::textureOf(std::uint32_t material, std::int32_t skin) const {
  if (material >= skinWidth || skinCount == 0) return material;
  const std::size_t row = static_cast<std::size_t>(skin) < skinCount ? skin : 0;
  return skinTable.u16(2 * (row * skinWidth + material));
}

std::vector<std::string> Model::materialCandidates(std::uint32_t material,
                                                   std::int32_t skin) const {
  const std::size_t texture = textureOf(material, skin);
  if (texture >= textures.size()) return {};
  if (textureFolders.empty()) return {withForwardSlashes(textures[texture])};
  std::vector<std::string> names;
  names.reserve(textureFolders.size());
  for (const std::string_view folder : textureFolders) {
    std::string name = withForwardSlashes(folder);
    if (!name.empty() && !name.ends_with('/')) name += '/';
    names.push_back(name + withForwardSlashes(textures[texture]));
  }
  return names;
}

Model readModel(Blob file) {
  const studio::Header header(file.bytes());
  if (!header.hasSignature()) fail("not an MDL file");
  Model model{.file = std::move(file), .version = header.version(), .checksum = header.checksum()};
  if (model.version < 44 || model.version > 49) {
    fail(ErrorKind::Unsupported, "MDL version {} is not one of 44 to 49", model.version);
  }
  model.illuminationPosition = finiteOrZero(header.illuminationPosition());
  model.hull = finiteOrZero(header.hull());
  model.view = finiteOrZero(header.view());
  model.flags = header.flags();
  model.bodyParts = readBodyParts(header);
  readMaterials(header, model);
  return model;
}

std::vector<Bone> readSkeleton(const Model& model) {
  Budget budget("bones", limits::kModelBones);
  const studio::Header header(model.file.bytes());
  std::vector<Bone> bones = header.bones().map(budget, [](const studio::Bone& bone) {
    return Bone{.name = std::string(bone.name()),
                .parent = std::max(bone.parent(), -1),
                .bindPose = {bone.position(), bone.rotation()},
                .inverseBind = bone.poseToBone()};
  });
  for (std::size_t i = 0; i < bones.size(); ++i) {
    if (bones[i].parent >= static_cast<std::int32_t>(i)) fail("bone {} comes before its parent", i);
    if (!isInModelRange(bones[i].bindPose) || !isInModelRange(bones[i].inverseBind)) {
      fail("the pose of bone {} is not finite", i);
    }
  }
  return bones;
}

}  // namespace bsp_to_glb::mdl
