#include "bsp_to_glb/formats/quake_model/frame_model.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/quake_model/fields.hpp"

namespace bsp_to_glb::quake {
namespace {

constexpr std::size_t kPackedPositionSize = 4;
constexpr std::size_t kFrameNameSize = 16;
/// Both formats store their triangles clockwise.
constexpr std::array<std::size_t, 3> kCornerOrder{0, 2, 1};

/// Gives a model one vertex for each pair of a position and a texel that its triangles use.
class CornerWelder {
 public:
  CornerWelder(FrameModel& model, std::size_t positionCount, const glm::uvec2& skinSize)
      : model_(model), positionCount_(positionCount), skinSize_(skinSize) {}

  void add(std::uint32_t position, const Vec2& texel) {
    if (position >= positionCount_)
      fail("triangles: there is no vertex {} among {}", position, positionCount_);
    const auto [found, isNew] = known_.try_emplace(
        {position, texel.x, texel.y}, static_cast<std::uint32_t>(model_.vertices.size()));
    if (isNew) model_.vertices.push_back({.position = position, .uv = (texel + 0.5F) / skinSize_});
    model_.indices.push_back(found->second);
  }

 private:
  FrameModel& model_;
  std::size_t positionCount_;
  Vec2 skinSize_;
  std::map<std::tuple<std::uint32_t, float, float>, std::uint32_t> known_;
};

void requireFrameModelVersion(ByteView file, std::uint32_t expected) {
  if (file.u32(4) == expected) return;
  fail(ErrorKind::Unsupported, "{}: version {} is not supported, only {}", file.name(), file.i32(4),
       expected);
}

void requireUsable(const FrameModel& model, std::size_t positionCount) {
  if (model.indices.empty()) fail("the model has no triangles");
  if (model.frames.empty()) fail("the model has no frames");
  requireAtMost(model.frames.size() * std::max(model.vertices.size(), positionCount),
                limits::kQuakeFrameVertices, "vertices of all frames");
}

/// Quake's .mdl has no offsets: each section follows the last.
class QuakeModelReader {
 public:
  explicit QuakeModelReader(ByteSpan file) : file_("Quake model", file) {}

  FrameModel read() {
    constexpr std::uint32_t kVersion = 6;
    constexpr std::uint32_t kFlagHoles = 0x4000;
    requireFrameModelVersion(file_, kVersion);
    const std::size_t skinCount = file_.u32(48);
    const std::size_t triangleCount = file_.u32(64);
    const std::size_t groupCount = file_.u32(68);
    skinSize_ = readTextureSize(file_, 52);
    positionCount_ = file_.u32(60);
    model_.hasHoles = (file_.u32(76) & kFlagHoles) != 0;
    requireAtMost(skinCount, limits::kQuakeModelSkins, "skins");
    requireAtMost(3 * triangleCount, limits::kModelIndices, "indices");

    for (std::size_t i = 0; i < skinCount; ++i) within("skin", i, [&] { readSkin(); });
    within("triangles", [&] { readTriangles(triangleCount); });
    for (std::size_t i = 0; i < groupCount; ++i) within("frame", i, [&] { readGroup(); });
    requireUsable(model_, positionCount_);
    return std::move(model_);
  }

 private:
  ByteView take(std::size_t count, std::size_t stride) {
    const ByteView taken = file_.records(at_, count, stride);
    at_ += taken.size();
    return taken;
  }
  std::uint32_t takeNumber() { return take(1, 4).u32(0); }

  void readSkin() {
    const bool isAnimated = takeNumber() != 0;
    const std::size_t pictures = isAnimated ? takeNumber() : 1;
    if (isAnimated) take(pictures, sizeof(float));
    const std::size_t texels = std::size_t{skinSize_.x} * skinSize_.y;
    model_.skins.push_back(
        {.size = skinSize_, .indices = take(pictures, texels).slice(0, texels).bytes()});
  }

  void readTriangles(std::size_t count) {
    constexpr std::size_t kTexelSize = 12;
    constexpr std::size_t kTriangleSize = 16;
    const ByteView texels = take(positionCount_, kTexelSize);
    const ByteView triangles = take(count, kTriangleSize);
    // The left half of a skin is the model's front, and the right half its back.
    const std::uint32_t halfWidth = skinSize_.x / 2;
    CornerWelder welder(model_, positionCount_, skinSize_);
    for (std::size_t at = 0; at < triangles.size(); at += kTriangleSize) {
      const bool isOnBack = triangles.u32(at) == 0;
      for (const std::size_t corner : kCornerOrder) {
        const std::uint32_t position = triangles.u32(at + 4 + 4 * corner);
        const ByteView texel = texels.slice(position * kTexelSize, kTexelSize);
        const bool isOnSeam = texel.u32(0) != 0;
        welder.add(position, Vec2(texel.i32(4), texel.i32(8)) +
                                 Vec2(isOnBack && isOnSeam ? halfWidth : 0, 0));
      }
    }
  }

  void readGroup() {
    constexpr std::size_t kBoundsSize = 2 * kPackedPositionSize;
    FrameModel::FrameGroup group{.first = model_.frames.size()};
    if (takeNumber() != 0) {
      group.count = takeNumber();
      if (group.count == 0) fail("its group is empty");
      take(1, kBoundsSize);
      const ByteView endTimes = take(group.count, sizeof(float));
      group.seconds = endTimes.f32(endTimes.size() - sizeof(float));
    }
    requireAtMost(group.first + group.count, limits::kQuakeModelFrames, "frames");
    for (std::size_t i = 0; i < group.count; ++i) {
      const ByteView header = take(1, kBoundsSize + kFrameNameSize);
      model_.frames.push_back({.name = header.text(kBoundsSize, kFrameNameSize),
                               .packed = take(positionCount_, kPackedPositionSize),
                               .scale = boundedVec3(file_, 8),
                               .origin = boundedVec3(file_, 20)});
    }
    model_.groups.push_back(group);
  }

  static constexpr std::size_t kHeaderSize = 84;
  ByteView file_;
  std::size_t at_ = kHeaderSize;
  glm::uvec2 skinSize_{0};
  std::size_t positionCount_ = 0;
  FrameModel model_;
};

struct Md2Header {
  explicit Md2Header(ByteView file)
      : skinSize(readTextureSize(file, 8)),
        frameSize(file.u32(16)),
        skinCount(file.u32(20)),
        positionCount(file.u32(24)),
        triangleCount(file.u32(32)),
        frameCount(file.u32(40)),
        skins(within("skins", [&] { return file.records(file.u32(44), skinCount, kSkinSize); })),
        texels(within("texels", [&] { return file.records(file.u32(48), file.u32(28), 4); })),
        triangles(within("triangles",
                         [&] { return file.records(file.u32(52), triangleCount, kTriangleSize); })),
        frames(file.from(file.u32(56))) {}

  static constexpr std::size_t kSkinSize = 64;
  static constexpr std::size_t kTriangleSize = 12;
  glm::uvec2 skinSize;
  std::size_t frameSize;
  std::size_t skinCount;
  std::size_t positionCount;
  std::size_t triangleCount;
  std::size_t frameCount;
  ByteView skins;
  ByteView texels;
  ByteView triangles;
  ByteView frames;
};

FrameModel::Frame readMd2Frame(const Md2Header& header, std::size_t index) {
  const ByteView frame = header.frames.slice(index * header.frameSize, header.frameSize);
  return {.name = frame.text(24, kFrameNameSize),
          .packed = frame.records(24 + kFrameNameSize, header.positionCount, kPackedPositionSize),
          .scale = boundedVec3(frame, 0),
          .origin = boundedVec3(frame, 12)};
}

/// The files give each normal as one of 162 directions from a table in the engine. Finer ones come
/// from the triangles. Vertices that agree in both position and stored normal are smoothed as one.
void smoothNormals(SkinnedMesh& mesh, const std::vector<std::uint32_t>& packed) {
  std::vector<std::uint32_t> distinct = packed;
  std::sort(distinct.begin(), distinct.end());
  std::vector<std::size_t> slots;
  slots.reserve(packed.size());
  for (const std::uint32_t key : packed)
    slots.push_back(std::lower_bound(distinct.begin(), distinct.end(), key) - distinct.begin());

  std::vector<DVec3> sums(packed.size(), DVec3(0));
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
    const auto corner = [&](std::size_t n) { return DVec3(mesh.positions[mesh.indices[i + n]]); };
    const DVec3 area = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
    for (std::size_t n = 0; n < 3; ++n) sums[slots[mesh.indices[i + n]]] += area;
  }
  for (const std::size_t slot : slots) mesh.normals.push_back(unitOr(sums[slot], Vec3(0)));
  normaliseNormals(mesh);
}

}  // namespace

FrameModel readQuakeModel(ByteSpan file) {
  return QuakeModelReader(file).read();
}

FrameModel readMd2(ByteSpan file) {
  constexpr std::uint32_t kVersion = 8;
  const ByteView bytes("MD2 model", file);
  requireFrameModelVersion(bytes, kVersion);
  const Md2Header header(bytes);
  requireAtMost(header.skinCount, limits::kQuakeModelSkins, "skins");
  requireAtMost(header.frameCount, limits::kQuakeModelFrames, "frames");
  requireAtMost(3 * header.triangleCount, limits::kModelIndices, "indices");

  FrameModel model;
  for (std::size_t at = 0; at < header.skins.size(); at += Md2Header::kSkinSize)
    model.skinPaths.push_back(header.skins.text(at, Md2Header::kSkinSize));
  CornerWelder welder(model, header.positionCount, header.skinSize);
  for (std::size_t at = 0; at < header.triangles.size(); at += Md2Header::kTriangleSize) {
    for (const std::size_t corner : kCornerOrder) {
      const std::size_t texel = std::size_t{4} * header.triangles.u16(at + 6 + 2 * corner);
      welder.add(header.triangles.u16(at + 2 * corner),
                 Vec2(header.texels.i16(texel), header.texels.i16(texel + 2)));
    }
  }
  for (std::size_t i = 0; i < header.frameCount; ++i) {
    model.frames.push_back(within("frame", i, [&] { return readMd2Frame(header, i); }));
    model.groups.push_back({.first = i});
  }
  requireUsable(model, header.positionCount);
  return model;
}

SkinnedMesh meshOfFrame(const FrameModel& model, std::size_t frame) {
  const FrameModel::Frame& stored = model.frames[frame];
  SkinnedMesh mesh{.indices = model.indices};
  std::vector<std::uint32_t> packed;
  for (const FrameModel::Vertex& vertex : model.vertices) {
    const std::uint32_t bytes = stored.packed.u32(kPackedPositionSize * vertex.position);
    const Vec3 steps(bytes & 0xFF, bytes >> 8 & 0xFF, bytes >> 16 & 0xFF);
    mesh.positions.push_back(stored.origin + steps * stored.scale);
    mesh.uvs.push_back(vertex.uv);
    packed.push_back(bytes);
  }
  smoothNormals(mesh, packed);
  return mesh;
}

}  // namespace bsp_to_glb::quake
