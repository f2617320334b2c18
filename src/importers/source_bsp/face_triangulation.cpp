#include "bsp_to_glb/geometry/displacement.hpp"
#include "bsp_to_glb/importers/source_bsp/faces.hpp"

namespace bsp_to_glb::importers::source {
namespace {

constexpr WarningKind kBadAlpha{"displacementAlphaNotANumber",
                                "blend weights that are not numbers were written as 0"};
constexpr WarningKind kBadCoordinates{"textureCoordinatesNotANumber",
                                      "texture coordinates that are not numbers were written as 0"};

/// glTF demands unit normals. Compilers write a zero or NaN one where smoothing cancels out.
Vec3 usableNormal(const Vec3& stored, const Vec3& planeNormal) {
  constexpr float kSquaredLengthTolerance = 0.001F;
  if (std::abs(glm::dot(stored, stored) - 1) < kSquaredLengthTolerance) return stored;
  return unitOr(stored, planeNormal);
}

/// Returns whether all were finite.
bool zeroBadCoordinates(geometry::Mesh& mesh) {
  bool sound = true;
  for (geometry::Vertex& vertex : mesh.vertices) {
    for (Vec2* coordinates : {&vertex.uv, &vertex.luxel}) {
      if (isFinite(*coordinates)) continue;
      *coordinates = Vec2(0);
      sound = false;
    }
  }
  return sound;
}

/// A corner beyond its face's samples would show another face's light. Rounding errors stay.
void keepLuxelsInside(geometry::Mesh& mesh, const Vec2& size) {
  constexpr float kSlack = 0.01F;
  for (geometry::Vertex& vertex : mesh.vertices) {
    const Vec2 inside = glm::max(glm::min(vertex.luxel, size), 0.0F);
    const Vec2 excess = glm::abs(vertex.luxel - inside);
    if (excess.x > kSlack || excess.y > kSlack) vertex.luxel = inside;
  }
}

}  // namespace

FaceMesh BspFaces::triangulate(std::size_t index) const {
  FaceMesh mesh;
  triangulate(index, mesh);
  return mesh;
}

void BspFaces::triangulate(std::size_t index, FaceMesh& mesh, const LuxelProjection* luxels) const {
  const Face& face = faces_[index];
  mesh.vertices.resize(face.vertexCount);
  mesh.triangles.clear();
  mesh.zeroAreaTriangles = 0;
  mesh.opposedNormals = 0;
  within("face", index, [&] {
    if (face.triangulation == Triangulation::Displacement) {
      meshDisplacement(face, luxels, mesh);
    } else if (luxels != nullptr) {
      meshPolygon(face, *luxels, mesh);
    } else {
      meshPolygon(face, {texInfo(face).lightmapAxes, face.lightmapMins}, mesh);
      keepLuxelsInside(mesh, face.lightmapSize);
    }
  });
  if (!zeroBadCoordinates(mesh))
    map_.warnings().add(kBadCoordinates, fmt::format("face {}", index));
}

void BspFaces::meshPolygon(const Face& face, const LuxelProjection& luxels, FaceMesh& mesh) const {
  const bsp::TexInfo info = texInfo(face);
  const Vec3 planeNormal = usableNormal(plane(face).normal, {0, 0, 1});
  DVec3 normalSum(0);
  for (std::size_t k = 0; k < mesh.vertices.size(); ++k) {
    const Vec3 position = corner(face, k);
    const Vec3 normal =
        hasCompiledNormals()
            ? usableNormal(normals_[normalIndices_[face.firstNormal + k]], planeNormal)
            : planeNormal;
    mesh.vertices[k] = {
        position, normal,
        geometry::project(info.textureAxes, position) / textureSizes_[face.material],
        luxels.at(position)};
    normalSum += normal;
    if (glm::dot(normal, planeNormal) < -0.0001F) ++mesh.opposedNormals;
  }
  addPolygonTriangles(face, geometry::isZeroArea(normalSum) ? DVec3(planeNormal) : normalSum, mesh);
}

void BspFaces::addPolygonTriangles(const Face& face, const DVec3& front, FaceMesh& mesh) const {
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    if (std::max({a, b, c}) >= face.vertexCount) {
      fail("a primitive uses corner {} of {}", std::max({a, b, c}), face.vertexCount);
    }
    const DVec3 area = mesh.areaVector({a, b, c});
    if (geometry::isZeroArea(area)) {
      ++mesh.zeroAreaTriangles;
    } else {
      mesh.triangles.push_back(glm::dot(area, front) > 0 ? geometry::Triangle{a, b, c}
                                                         : geometry::Triangle{a, c, b});
    }
  };
  if (face.triangulation == Triangulation::Fan) {
    for (std::uint32_t k = 1; k + 1 < face.vertexCount; ++k) add(0, k, k + 1);
    return;
  }
  for (const bsp::Primitive& primitive :
       primitives_.slice(face.firstPrimitive, face.primitiveCount)) {
    const auto corners = primitiveIndices_.slice(primitive.firstIndex, primitive.indexCount);
    const bool isList = primitive.type == 0;
    if (isList && corners.size() % 3 != 0) fail("a triangle list has {} indices", corners.size());
    for (std::size_t k = 0; k + 2 < corners.size(); k += isList ? 3 : 1) {
      add(corners[k], corners[k + 1], corners[k + 2]);
    }
  }
}

void BspFaces::meshDisplacement(const Face& face, const LuxelProjection* luxels,
                                FaceMesh& mesh) const {
  const bsp::TexInfo info = texInfo(face);
  const bsp::DispInfo displacement = dispInfo(face);
  const geometry::DisplacementGrid grid(
      {corner(face, 0), corner(face, 1), corner(face, 2), corner(face, 3)},
      displacement.startPosition, displacement.power);
  const auto offsets = dispVertices_.slice(displacement.firstVertex, grid.vertexCount());
  for (std::uint32_t k = 0; k < grid.vertexCount(); ++k) {
    const bsp::DispVertex offset = offsets[k];
    const DVec3 flat = grid.flatPosition(k);
    geometry::Vertex& vertex = mesh.vertices[k];
    vertex.position = flat + DVec3(offset.direction) * static_cast<double>(offset.distance);
    if (!isFinite(vertex.position)) fail("vertex {} of its displacement is not a number", k);
    vertex.uv = geometry::project(info.textureAxes, flat) / textureSizes_[face.material];
    // A displacement's lightmap is stretched over its grid, whatever the texinfo says.
    vertex.luxel =
        luxels != nullptr ? luxels->at(flat) : Vec2(grid.fraction(k) * DVec2(face.lightmapSize));
    vertex.alpha = std::isfinite(offset.alpha) ? offset.alpha : 0;
    if (!std::isfinite(offset.alpha)) {
      map_.warnings().add(kBadAlpha, fmt::format("displacement {}", face.dispInfo));
    }
  }
  const auto lacksArea = grid.computeNormals(mesh, usableNormal(plane(face).normal, {0, 0, 1}));

  const std::vector<std::uint32_t> tags = triangleTags(face);
  for (std::uint32_t k = 0; k < grid.triangleCount(); ++k) {
    if ((tags[k] & bsp::kDispTagRemoved) != 0) continue;
    if (lacksArea[k]) {
      ++mesh.zeroAreaTriangles;
    } else {
      mesh.triangles.push_back(grid.triangle(k));
    }
  }
}

}  // namespace bsp_to_glb::importers::source
