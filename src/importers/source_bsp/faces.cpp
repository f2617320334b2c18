// Which model owns each face and how it is to be triangulated; face_triangulation.cpp does that.
#include "bsp_to_glb/importers/source_bsp/faces.hpp"

#include "bsp_to_glb/geometry/displacement.hpp"

namespace bsp_to_glb::importers::source {
namespace {

using bsp::Lump;

constexpr WarningKind kSubdividedFaces{
    "subdividedFaces", "faces that were compiled with vertices of their own were written as fans"};
constexpr WarningKind kFacesWithoutMaterial{"facesWithoutMaterial",
                                            "faces that name no material were left out"};
constexpr WarningKind kMalformedFaces{"malformedFaces",
                                      "malformed faces were left out, or drawn plainly"};
constexpr WarningKind kNoTextureSize{
    "noTextureSize",
    "the map states no texture size for some materials; the texture's own size, or 1, was used"};

}  // namespace

std::vector<Lump> BspFaces::lumps() {
  return {Lump::Planes,     Lump::TexInfo,          Lump::TexData,  Lump::Vertices,
          Lump::Edges,      Lump::SurfEdges,        Lump::Normals,  Lump::NormalIndices,
          Lump::Primitives, Lump::PrimitiveIndices, Lump::DispInfo, Lump::DispVerts,
          Lump::DispTris,   Lump::Models,           Lump::Entities};
}

BspFaces::BspFaces(const bsp::Map& map, Lump faceLump, const TextureSize& textureSize,
                   OnMalformedFace onMalformed)
    : map_(map),
      onMalformed_(onMalformed),
      planes_(bsp::planes(map)),
      texInfos_(bsp::texInfos(map)),
      vertices_(bsp::vertices(map)),
      edges_(bsp::edges(map)),
      surfEdges_(bsp::surfEdges(map)),
      normals_(bsp::normals(map)),
      normalIndices_(bsp::indices(map, Lump::NormalIndices)),
      primitives_(bsp::primitives(map)),
      primitiveIndices_(bsp::indices(map, Lump::PrimitiveIndices)),
      dispInfos_(bsp::dispInfos(map)),
      dispVertices_(bsp::dispVertices(map)),
      dispTags_(bsp::indices(map, Lump::DispTris)) {
  for (const bsp::TexData& texData : bsp::texDatas(map)) textureSizes_.emplace_back(texData.size);

  const Table<bsp::Face> records = bsp::faces(map, faceLump);
  faces_.reserve(records.size());
  std::size_t corners = 0;
  for (const bsp::Face& record : records) {
    faces_.push_back({record});
    faces_.back().firstNormal = corners;
    corners += std::max(record.edgeCount, 0);
  }

  const Table<bsp::Model> models = bsp::models(map);
  if (models.empty()) fail("{}: there is no world model", bsp::lumpName(Lump::Models));
  std::size_t vertexCount = 0;
  const Budget indices("indices in the faces' primitives",
                       limits::kPrimitiveIndices(primitiveIndices_.size()));
  // Models may share their faces, and each repeat costs a warning.
  const Budget claims("faces of models", 2 * records.size());
  for (std::size_t m = 0; m < models.size(); ++m) {
    const bsp::Model model = models[m];
    within("model", m, [&] { records.slice(model.firstFace, model.faceCount); });
    for (std::int32_t k = 0; k < model.faceCount; ++k) {
      const std::size_t index = model.firstFace + k;
      claims.spend(1);
      within("face", index, [&] { claim(index, static_cast<std::int32_t>(m), indices); });
      vertexCount += faces_[index].vertexCount;
    }
  }
  requireAtMost(
      vertexCount,
      std::min(limits::kVertices, limits::kFaceVertices(surfEdges_.size() + dispVertices_.size())),
      "vertices of faces");
  // A displacement that no face names is never drawn.
  for (std::size_t i = 0; i < dispInfos_.size() && onMalformed == OnMalformedFace::Fail; ++i) {
    const std::size_t face = dispInfos_[i].face;
    if (face >= faces_.size() || static_cast<std::size_t>(faces_[face].dispInfo) != i) {
      fail("displacement {}: it names face {}, which does not name it", i, face);
    }
  }
  findTextureSizes(textureSize);
}

void BspFaces::reportMalformed(const Face& face, std::string_view fault) const {
  if (onMalformed_ == OnMalformedFace::Fail) fail("{}", fault);
  map_.warnings().add(kMalformedFaces, fmt::format("face {} ({})", &face - faces_.data(), fault));
}

void BspFaces::claim(std::size_t index, std::int32_t model, const Budget& indices) {
  Face& face = faces_[index];
  if (face.owned()) {
    reportMalformed(face, fmt::format("models {} and {} both own it", face.model, model));
    return;
  }
  if (face.edgeCount < 3) {
    reportMalformed(face, fmt::format("it has {} edges", face.edgeCount));
    return;
  }
  surfEdges_.require(face.firstEdge, face.edgeCount);
  if (face.texInfo == -1 || texInfo(face).texData == -1) {
    map_.warnings().add(kFacesWithoutMaterial, fmt::format("face {}", index));
    return;
  }
  const bsp::TexInfo info = texInfo(face);
  if (info.texData < 0 || static_cast<std::size_t>(info.texData) >= textureSizes_.size()) {
    fail("it uses material {} of {}", info.texData, textureSizes_.size());
  }
  if (face.dispInfo >= 0 && face.edgeCount != 4) {
    reportMalformed(face, fmt::format("it is displaced, but has {} corners", face.edgeCount));
    return;
  }
  face.model = model;
  face.flags = info.flags;
  face.material = info.texData;
  face.vertexCount = face.edgeCount;
  face.triangulation = chooseTriangulation(face, indices);
  if (face.triangulation != Triangulation::Displacement) return;

  const bsp::DispInfo displacement = dispInfo(face);
  if (displacement.face != index) {
    reportMalformed(face, fmt::format("its displacement {} belongs to face {}", face.dispInfo,
                                      displacement.face));
  }
  face.vertexCount = geometry::DisplacementGrid({}, {}, displacement.power).vertexCount();
}

Triangulation BspFaces::chooseTriangulation(const Face& face, const Budget& allIndices) const {
  if (face.dispInfo >= 0) return Triangulation::Displacement;
  if (face.primitiveCount == 0) return Triangulation::Fan;
  std::size_t indices = 0;
  for (const bsp::Primitive& primitive :
       primitives_.slice(face.firstPrimitive, face.primitiveCount)) {
    if (primitive.vertexCount != 0) {
      map_.warnings().add(kSubdividedFaces, fmt::format("face {}", &face - faces_.data()));
      return Triangulation::Fan;
    }
    if (primitive.type > 1) {
      reportMalformed(face,
                      fmt::format("it has a primitive of the unknown type {}", primitive.type));
      return Triangulation::Fan;
    }
    indices += std::max(primitive.indexCount, 1U);
    if (indices > limits::kIndicesPerCorner * face.edgeCount) {
      fail("its primitives have over {} indices for each corner", limits::kIndicesPerCorner);
    }
  }
  allIndices.spend(indices);
  return Triangulation::Compiled;
}

void BspFaces::findTextureSizes(const TextureSize& textureSize) {
  std::vector<std::string> names;  // few maps need them here
  for (const Face& face : faces_) {
    if (!face.owned()) continue;
    DVec2& size = textureSizes_[face.material];
    if (size.x > 0 && size.y > 0) continue;
    const auto found = textureSize ? textureSize(face.material) : std::nullopt;
    size = glm::max(found.value_or(glm::uvec2(1)), 1U);
    if (names.empty()) names = bsp::materialNames(map_);
    map_.warnings().add(kNoTextureSize, names[face.material]);
  }
}

Vec3 BspFaces::corner(const Face& face, std::size_t index) const {
  const std::int64_t edge = surfEdges_[face.firstEdge + index];
  const Vec3 position = vertices_[edges_[std::abs(edge)][edge < 0 ? 1 : 0]];
  if (!isFinite(position)) fail("corner {} is not a number", index);
  return position;
}

std::vector<std::uint32_t> BspFaces::triangleTags(const Face& face) const {
  const bsp::DispInfo info = dispInfo(face);
  const std::size_t count = geometry::DisplacementGrid({}, {}, info.power).triangleCount();
  // Early compilers wrote no tags.
  if (dispTags_.empty()) return std::vector<std::uint32_t>(count);
  return dispTags_.slice(info.firstTag, count).decodeAll();
}

}  // namespace bsp_to_glb::importers::source
