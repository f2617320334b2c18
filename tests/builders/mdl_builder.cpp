#include "builders/mdl_builder.hpp"

#include <numeric>

#include <glm/exponential.hpp>

#include "builders/fields.hpp"
#include "builders/map_builder.hpp"

// Layouts: studio.h, optimize.h and hardwareverts.h of Valve's public SDK.
namespace bsp_to_glb::test {
namespace {

std::int32_t vertexCount(const MdlBuilder& model) {
  std::size_t count = 0;
  for (const MdlMesh& mesh : model.meshes) count += mesh.vertices.size();
  return i32(count);
}

Box boundsOf(const MdlBuilder& model) {
  Box bounds;
  for (const MdlMesh& mesh : model.meshes) {
    for (const MdlVertex& vertex : mesh.vertices) bounds.add(vertex.position);
  }
  return bounds;
}

/// Fills in a count and the offset, from `base`, of what is appended next.
void beginArray(ByteWriter& out, std::size_t field, std::size_t count, std::size_t base = 0) {
  out.set(field, std::array{i32(count), i32(out.size() - base)});
}

/// Appends a name, and puts its offset from `base` into `field`.
void putName(ByteWriter& out, std::size_t field, std::size_t base, std::string_view name) {
  out.set(field, i32(out.size() - base));
  out.text(name).zeros(1).align(4);
}

void putFixedName(ByteWriter& out, std::string name) {
  name.resize(64);
  out.text(name);
}

void putBone(ByteWriter& out) {
  const std::size_t bone = out.size();
  beginArray(out, 156, 1);
  out.put(0, -1, std::array{-1, -1, -1, -1, -1, -1}, Vec3(0), Vec4(0, 0, 0, 1), Vec3(0));
  out.put(Vec3(1), Vec3(1), Vec4(1, 0, 0, 0), Vec4(0, 1, 0, 0), Vec4(0, 0, 1, 0));
  out.zeros(bone + 216 - out.size());
  putName(out, bone, bone, "static_prop");
}

/// For a model whose one bone follows its header.
void putSwing(ByteWriter& out, std::size_t bone, const std::vector<float>& angles) {
  constexpr float kRadiansPerStep = 1.0F / 8192;
  constexpr std::int32_t kLoops = 1;
  constexpr std::uint8_t kRotationInRuns = 8;
  out.set(bone + 84, Vec3(kRadiansPerStep));

  const std::size_t sequence = out.size();
  beginArray(out, 188, 1);
  out.put(0, 0, 0, kLoops).zeros(196).put(1.0F, 0);  // then the bone's weight, and animation 0
  out.set(sequence + 56, std::array{1, 216, 0, 1, 1});
  out.set(sequence + 156, 212);
  putName(out, sequence + 4, sequence, "swing");
  putName(out, sequence + 8, sequence, "");

  const std::size_t animation = out.size();
  beginArray(out, 180, 1);
  out.put(0, 0, 15.0F, kLoops, i32(angles.size())).zeros(80);
  out.set(animation + 56, 100);
  const auto frames = static_cast<std::uint8_t>(angles.size());
  out.put(std::uint8_t{0}, kRotationInRuns, std::array<std::int16_t, 4>{0, 6, 0, 0}, frames,
          frames);
  for (const float angle : angles) out.put(static_cast<std::int16_t>(angle / kRadiansPerStep));
  putName(out.align(4), animation + 4, animation, "@swing");
}

void putMaterials(ByteWriter& out, const MdlBuilder& model) {
  constexpr std::size_t kTextureSize = 64;
  std::size_t record = out.size();
  beginArray(out, 204, model.textures.size());
  out.zeros(model.textures.size() * kTextureSize);
  for (const std::string& name : model.textures) {
    putName(out, record, record, name);
    record += kTextureSize;
  }
  const std::size_t folders = out.size();
  beginArray(out, 212, 1);
  putName(out.zeros(4), folders, 0, model.materialFolder);

  std::vector<std::vector<std::int16_t>> skins = model.skins;
  if (skins.empty()) {
    skins.emplace_back(model.textures.size());
    std::iota(skins[0].begin(), skins[0].end(), std::int16_t{0});
  }
  out.set(220, i32(skins[0].size()));
  beginArray(out, 224, skins.size());
  for (const std::vector<std::int16_t>& skin : skins) out.append(asBytes(skin));
  out.align(4);
}

void putBodyPart(ByteWriter& out, const MdlBuilder& model) {
  const std::size_t part = out.size();
  beginArray(out, 232, 1);
  out.put(0, 1, 1, 16);
  const std::size_t body = out.size();
  putFixedName(out, "body");
  out.put(0, 0.0F, i32(model.meshes.size()), 148, vertexCount(model)).zeros(64);
  std::int32_t first = 0;
  std::int32_t id = 0;
  for (const MdlMesh& mesh : model.meshes) {
    const std::int32_t count = i32(mesh.vertices.size());
    out.put(mesh.skinSlot, i32(body) - i32(out.size()), count, first).zeros(16).put(id++).zeros(16);
    for (int lod = 0; lod < 8; ++lod) out.put(count);
    out.zeros(32);
    first += count;
  }
  putName(out, part, part, "body");
}

void putStripGroup(ByteWriter& out, const MdlMesh& mesh) {
  constexpr std::int32_t kGroupSize = 25;
  constexpr std::int32_t kStripSize = 27;
  constexpr std::int32_t kVertexSize = 9;
  constexpr std::uint8_t kHardwareSkinned = 2;
  constexpr std::uint8_t kTriangleList = 1;
  const std::int32_t vertices = i32(mesh.vertices.size());
  const std::int32_t indices = i32(mesh.indices.size());
  const auto reversed = [&](int index) { return static_cast<std::uint16_t>(vertices - 1 - index); };
  out.put(vertices, kGroupSize + kStripSize, indices,
          kGroupSize + kStripSize + vertices * kVertexSize, 1, kGroupSize, kHardwareSkinned);
  out.put(indices, 0, vertices, 0, std::int16_t{1}, kTriangleList, 0, 0);
  for (int index = 0; index < vertices; ++index) {
    out.put(std::array<std::uint8_t, 4>{0, 1, 2, 1}, reversed(index)).zeros(3);
  }
  for (const std::uint16_t index : mesh.indices) out.put(reversed(index));
}

}  // namespace

MdlBuilder& MdlBuilder::addBox(const Box& box, std::int32_t skinSlot) {
  const std::array uvs{Vec2(0, 1), Vec2(0, 0), Vec2(1, 0), Vec2(1, 1)};
  MdlMesh mesh{.skinSlot = skinSlot};
  for (int side = 0; side < 6; ++side) {
    Vec3 normal(0);
    normal[side / 2] = side % 2 == 0 ? 1 : -1;
    const std::vector<Vec3> corners = boxSide(box, side);
    for (std::size_t k = 0; k < 4; ++k) mesh.vertices.push_back({corners[k], normal, uvs[k]});
    for (const int k : {0, 1, 2, 0, 2, 3}) {
      mesh.indices.push_back(static_cast<std::uint16_t>(side * 4 + k));
    }
  }
  meshes.push_back(std::move(mesh));
  return *this;
}

Bytes MdlBuilder::mdl() const {
  constexpr std::size_t kHeaderSize = 408;
  constexpr std::int32_t kStaticProp = 0x10;
  const Box bounds = boundsOf(*this);
  ByteWriter out;
  out.text("IDST").put(version, checksum);
  putFixedName(out, path.substr(path.find('/') + 1));
  out.put(0, Vec3(0), bounds.centre(), bounds, Vec3(0), Vec3(0), swing.empty() ? kStaticProp : 0);
  out.zeros(kHeaderSize - out.size());
  putBone(out);
  if (!swing.empty()) putSwing(out, kHeaderSize, swing);
  putMaterials(out, *this);
  putBodyPart(out, *this);
  out.set(76, i32(out.size()));
  return out.take();
}

Bytes MdlBuilder::vvd() const {
  constexpr std::int32_t kHeaderSize = 64;
  const std::int32_t count = vertexCount(*this);
  ByteWriter out;
  out.text("IDSV").put(4, checksum, 1);
  for (int lod = 0; lod < 8; ++lod) out.put(count);
  out.put(0, kHeaderSize, kHeaderSize, kHeaderSize + count * 48);
  ByteWriter tangents;
  for (const MdlMesh& mesh : meshes) {
    for (const MdlVertex& vertex : mesh.vertices) {
      out.put(Vec3(1, 0, 0), Rgba8(0, 0, 0, 1), vertex);  // all of its weight on bone 0
      tangents.put(unitOr(glm::cross(Vec3(0, 0, 1), vertex.normal), Vec3(1, 0, 0)), 1.0F);
    }
  }
  return out.append(tangents.bytes()).take();
}

Bytes MdlBuilder::vtx() const {
  constexpr std::size_t kMeshSize = 9;
  ByteWriter out;
  out.put(7, 24, std::uint16_t{53}, std::uint16_t{9}, 3, checksum, 1, 36, 1, 44);
  out.put(0, 0);                          // no material replacements
  out.put(1, 8).put(1, 8);                // the body part and its model
  out.put(i32(meshes.size()), 12, 0.0F);  // the level of detail
  std::size_t record = out.size();
  out.zeros(meshes.size() * kMeshSize);
  for (const MdlMesh& mesh : meshes) {
    beginArray(out, record, 1, record);
    putStripGroup(out, mesh);
    record += kMeshSize;
  }
  return out.take();
}

Bytes MdlBuilder::vhv(const std::function<Vec3(const MdlVertex&)>& lightAt) const {
  constexpr std::size_t kMeshSize = 28;
  constexpr std::int32_t kHasColours = 4;
  ByteWriter out;
  out.put(2, checksum, kHasColours, 4, vertexCount(*this), i32(meshes.size())).zeros(16);
  std::size_t record = out.size();
  out.zeros(meshes.size() * kMeshSize).align(512);
  for (const MdlMesh& mesh : meshes) {
    beginArray(out, record + 4, mesh.vertices.size());
    for (std::size_t k = mesh.vertices.size(); k-- > 0;) {
      const Vec3 light = lightAt(mesh.vertices[k]);
      const Vec3 level = glm::min(glm::pow(light, Vec3(1 / 2.2F)) * 127.5F, 255.0F);
      out.put(Rgba8(glm::round(Vec3(level.b, level.g, level.r)), 255));
    }
    record += kMeshSize;
  }
  return out.align(512).take();
}

void MdlBuilder::addTo(ZipBuilder& pak, ZipMethod method) const {
  const std::string stem = path.substr(0, path.rfind('.'));
  pak.add(path, mdl(), method).add(stem + ".vvd", vvd(), method);
  pak.add(stem + ".dx90.vtx", vtx(), method);
}

}  // namespace bsp_to_glb::test
