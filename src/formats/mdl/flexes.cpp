#include "bsp_to_glb/formats/mdl/flexes.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include <glm/gtc/packing.hpp>

namespace bsp_to_glb::mdl {
namespace {

/// Numbers the morph targets in the order in which they first appear. An eyelid has one descriptor
/// and several shapes, each for a range of its values, and each shape is a target.
class TargetNames {
 public:
  explicit TargetNames(const studio::Header& header) : descriptors_(header.flexDescriptors()) {}

  std::uint32_t targetOf(std::uint32_t descriptor, const Vec4& thresholds) {
    const Key key{descriptor, std::bit_cast<std::array<std::uint32_t, 4>>(thresholds)};
    const auto [found, isNew] = targets_.try_emplace(key, names.size());
    if (isNew) {
      const std::string_view name = descriptors_[descriptor].name();
      const std::size_t uses = ++uses_[name];
      names.push_back(uses == 1 ? std::string(name) : fmt::format("{}_{}", name, uses));
    }
    return static_cast<std::uint32_t>(found->second);
  }

  std::vector<std::string> names;

 private:
  using Key = std::pair<std::uint32_t, std::array<std::uint32_t, 4>>;

  RecordArray<studio::FlexDescriptor> descriptors_;
  std::map<Key, std::size_t> targets_;
  std::map<std::string_view, std::size_t> uses_;
};

/// The offsets of positions and normals, by target and then by vertex.
using OffsetSums = std::map<std::pair<std::uint32_t, std::uint32_t>, std::pair<Vec3, Vec3>>;

void addShare(OffsetSums& sums, std::uint32_t target, const FlexedVertex& moved, float share) {
  if (share == 0) return;
  auto& [position, normal] =
      sums.try_emplace({target, moved.vertex}, Vec3(0), Vec3(0)).first->second;
  position += moved.position * share;
  normal += moved.normal * share;
}

std::vector<MorphOffsets> toMorphs(const OffsetSums& sums) {
  std::vector<MorphOffsets> morphs;
  for (const auto& [place, offsets] : sums) {
    const auto [target, vertex] = place;
    if (morphs.empty() || morphs.back().target != target) morphs.push_back({.target = target});
    morphs.back().vertices.push_back(vertex);
    morphs.back().positions.push_back(offsets.first);
    morphs.back().normals.push_back(offsets.second);
  }
  return morphs;
}

}  // namespace

studio::Mesh meshRecord(const studio::Header& header, const MeshSource& source) {
  return header.bodyParts()[source.bodyPart].models()[source.variant].meshes()[source.mesh];
}

FlexReader::FlexReader(const studio::Header& header, const MeshSource& source,
                       const Budget& vertices)
    : header_(header), vertices_(vertices) {
  for (std::uint32_t i = 0; i < source.vertices.size(); ++i)
    byNumber_.emplace_back(source.vertices[i], i);
  std::sort(byNumber_.begin(), byNumber_.end());
}

Vec3 FlexReader::offset(const ByteView& packed) const {
  Vec3 value(0);
  for (int axis = 0; axis < 3; ++axis) {
    value[axis] = header_.hasFixedPointFlexes()
                      ? static_cast<float>(packed.i16(2 * axis)) * header_.flexScale()
                      : glm::unpackHalf1x16(packed.u16(2 * axis));
  }
  if (!isInModelRange(Vec4(value, 0))) fail("the offset of a flex is not finite");
  return value;
}

std::vector<FlexedVertex> FlexReader::read(const studio::Flex& flex) const {
  const RecordArray<studio::FlexVertex> stored = flex.vertices();
  vertices_.spend(stored.size());
  std::vector<FlexedVertex> moved;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const studio::FlexVertex record = stored[i];
    const float wrinkle = flex.hasWrinkles() ? record.wrinkle() : 0;
    auto copy =
        std::lower_bound(byNumber_.begin(), byNumber_.end(), std::pair(record.vertex(), 0U));
    for (; copy != byNumber_.end() && copy->first == record.vertex(); ++copy) {
      vertices_.spend(1);
      moved.push_back({.vertex = copy->second,
                       .position = offset(record.positionOffset()),
                       .normal = offset(record.normalOffset()),
                       .side = static_cast<float>(record.side()) / 255,
                       .wrinkle = wrinkle * header_.flexScale()});
    }
  }
  std::stable_sort(moved.begin(), moved.end(),
                   [](const auto& a, const auto& b) { return a.vertex < b.vertex; });
  moved.erase(std::unique(moved.begin(), moved.end(),
                          [](const auto& a, const auto& b) { return a.vertex == b.vertex; }),
              moved.end());
  return moved;
}

std::vector<std::string> addFlexes(const Model& model, std::span<const MeshSource> sources,
                                   std::span<SkinnedMesh> meshes) {
  const studio::Header header(model.file.bytes());
  const Budget flexCount("flexes", limits::kMeshVariants);
  const Budget vertices("vertices in flexes", limits::kFlexVertices);
  TargetNames targets(header);
  std::size_t flexedMeshes = 0;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const RecordArray<studio::Flex> flexes = meshRecord(header, sources[i]).flexes();
    if (flexes.size() == 0) continue;
    flexCount.spend(flexes.size());
    const FlexReader reader(header, sources[i], vertices);
    OffsetSums sums;
    for (std::size_t index = 0; index < flexes.size(); ++index) {
      const studio::Flex flex = flexes[index];
      const bool isPaired = flex.pair() != 0;
      const std::uint32_t first = targets.targetOf(flex.descriptor(), flex.thresholds());
      const std::uint32_t second = isPaired ? targets.targetOf(flex.pair(), flex.thresholds()) : 0;
      for (const FlexedVertex& moved : reader.read(flex)) {
        addShare(sums, first, moved, isPaired ? 1 - moved.side : 1);
        if (isPaired) addShare(sums, second, moved, moved.side);
      }
    }
    meshes[i].morphs = toMorphs(sums);
    ++flexedMeshes;
  }
  requireAtMost(flexedMeshes * targets.names.size(), limits::kMeshVariants, "flexes of meshes");
  return std::move(targets.names);
}

std::optional<std::vector<Vec2>> irisCoordinates(const Model& model, const MeshSource& source,
                                                 const SkinnedMesh& mesh) {
  const studio::Header header(model.file.bytes());
  const studio::Mesh record = meshRecord(header, source);
  if (!record.isEye()) return std::nullopt;
  const studio::Eyeball eye =
      header.bodyParts()[source.bodyPart].models()[source.variant].eyeballs()[record.eyeball()];
  const Transform toBone = header.bones()[eye.bone()].poseToBone();
  const Vec3 across = glm::cross(eye.up(), eye.forward());
  std::vector<Vec2> uvs;
  Box covered;
  for (const Vec3& position : mesh.positions) {
    const Vec3 offset = (toBone.point(position) - eye.centre()) * eye.irisScale();
    uvs.push_back(Vec2(glm::dot(offset, across), -glm::dot(offset, eye.up())) + 0.5F);
    if (!isFinite(uvs.back())) fail("an eyeball is not finite");
    covered.add(Vec3(uvs.back(), 0));
  }
  // Models ship with an eyeball that lies clear of its mesh, which would then show no pupil.
  const Vec3 pupil(0.5F, 0.5F, 0);
  if (!covered.touches({pupil, pupil})) {
    for (Vec2& uv : uvs) uv += Vec2(pupil - covered.centre());
  }
  return uvs;
}

}  // namespace bsp_to_glb::mdl
