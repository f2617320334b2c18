#include <algorithm>

#include "builders/map_encoder.hpp"

namespace bsp_to_glb::test {
namespace {

using namespace lumps;

template <class Value>
Value itemOrZero(const std::vector<Value>& values, std::size_t index) {
  return index < values.size() ? values[index] : Value(0);
}

float areaOf(const std::vector<Vec3>& corners) {
  float area = 0;
  for (std::size_t k = 2; k < corners.size(); ++k) {
    area += glm::length(glm::cross(corners[k] - corners[0], corners[k - 1] - corners[0])) / 2;
  }
  return area;
}

Rgba8 averageOf(const MapLightmap& lightmap) {
  Vec3 sum(0);
  for (const Rgba8& sample : lightmap.samples) {
    sum += Vec3(sample) * std::ldexp(1 / 255.0F, static_cast<std::int8_t>(sample.a));
  }
  return encodeLightSample(sum / std::max(1.0F, static_cast<float>(lightmap.samples.size())));
}

class FaceEncoder {
 public:
  explicit FaceEncoder(MapEncoder& encoder) : encoder_(encoder) {
    // Edge 0 is never used, because a surfedge could not negate it.
    encoder_.to(kEdges).index(0, 0);
  }

  void add(std::size_t index) {
    const MapFace& face = encoder_.map.faces[index];
    addRecord(face, LightSets::Ldr, kFaces, kLighting);
    if (encoder_.has(LightSets::Hdr)) addRecord(face, LightSets::Hdr, kFacesHdr, kLightingHdr);
    addCorners(face);
    for (const MapPrimitive& primitive : face.primitives) addPrimitive(primitive);
    if (face.displacement) addDisplacement(index, *face.displacement);
  }

 private:
  struct Lighting {
    std::array<std::uint8_t, 4> styles{255, 255, 255, 255};
    std::int64_t offset = -1;
  };

  Lighting addLighting(const MapFace& face, LightSets set, std::size_t lump) {
    ByteWriter& out = encoder_.file.lumps[lump].data;
    Lighting lighting;
    // The averages of the styles come before the offset, last style first.
    for (std::size_t k = face.lightmaps.size(); k-- > 0;) {
      if (!includes(face.lightmaps[k].sets, set)) continue;
      lighting.offset = static_cast<std::int64_t>(out.put(averageOf(face.lightmaps[k])).size());
    }
    std::size_t count = 0;
    for (const MapLightmap& lightmap : face.lightmaps) {
      if (!includes(lightmap.sets, set)) continue;
      lighting.styles.at(count++) = lightmap.style;
      out.append(asBytes(lightmap.samples));
    }
    return lighting;
  }

  void addRecord(const MapFace& face, LightSets set, std::size_t lump, std::size_t lightingLump) {
    const Lighting lighting = addLighting(face, set, lightingLump);
    const std::size_t plane = encoder_.planeIndex(face.plane);
    const std::size_t texinfo = encoder_.texinfoIndex(face.texinfo);
    // Strata keeps the shadow flag in the lowest bit of the count, the others in the highest.
    const std::size_t primitives = face.primitives.size() * (isStrata() ? 2 : 1);
    RecordWriter out = encoder_.to(lump);
    out.index(plane).u8(plane % 2, 0).widePadding(2).i32(encoder_.sizeOf(kSurfedges) / 4);
    out.index(face.corners.size(), texinfo, face.displacement ? displacements_ : -1, -1);
    out.put(lighting.styles).i32(lighting.offset).put(areaOf(face.corners));
    out.put(face.lightmapMins, face.lightmapSize).i32(-1);
    out.index(primitives, primitives == 0 ? 0 : primitives_).i32(0);
  }

  std::size_t vectorIndex(Numbering<Vec3>& numbering, std::size_t lump, const Vec3& vector) {
    const auto [index, added] = numbering.insert(vector);
    if (added) encoder_.to(lump).put(vector);
    return index;
  }

  /// Faces that meet share an edge, which the second one walks backwards.
  void addSurfedge(std::size_t from, std::size_t to) {
    const auto [number, added] = edges_.insert({std::min(from, to), std::max(from, to)});
    if (added) {
      encoder_.to(kEdges).index(from, to);
      edgeStarts_.push_back(from);
    }
    const auto edge = static_cast<std::int32_t>(number + 1);
    encoder_.to(kSurfedges).i32(edgeStarts_[number] == from ? edge : -edge);
  }

  void addCorners(const MapFace& face) {
    const std::size_t first = vectorIndex(vertices_, kVertices, face.corners.at(0));
    std::size_t from = first;
    for (std::size_t k = 0; k < face.corners.size(); ++k) {
      const bool last = k + 1 == face.corners.size();
      const std::size_t to = last ? first : vectorIndex(vertices_, kVertices, face.corners[k + 1]);
      addSurfedge(from, to);
      from = to;
      const Vec3& normal = face.normals.empty() ? face.plane.normal : face.normals.at(k);
      encoder_.to(kNormalIndices).index(vectorIndex(normals_, kNormals, normal));
    }
  }

  void addPrimitive(const MapPrimitive& primitive) {
    RecordWriter out = encoder_.to(kPrimitives);
    if (encoder_.file.format.version == 22) {
      out.i32(primitive.type, primitiveIndices_, primitive.indices.size());
    } else {
      out.index(primitive.type, primitiveIndices_, primitive.indices.size());
    }
    out.index(encoder_.sizeOf(kPrimitiveVertices) / sizeof(Vec3), primitive.ownVertices.size());
    for (const std::uint32_t index : primitive.indices) encoder_.to(kPrimitiveIndices).index(index);
    for (const Vec3& vertex : primitive.ownVertices) encoder_.to(kPrimitiveVertices).put(vertex);
    primitiveIndices_ += primitive.indices.size();
    ++primitives_;
  }

  void addDisplacement(std::size_t face, const MapDisplacement& grid) {
    constexpr std::size_t kVertexSize = 20;
    RecordWriter out = encoder_.to(kDispInfo);
    out.put(encoder_.map.faces[face].corners.at(grid.startCorner));
    out.i32(encoder_.sizeOf(kDispVertices) / kVertexSize, encoder_.sizeOf(kDispTags) / 2);
    out.i32(grid.power, 0x80000000U, 0, grid.contents).index(face).zeros(isStrata() ? 8 : 10);
    // No neighbours on the eight half edges or at the four corners, and every vertex allowed.
    for (int half = 0; half < 8; ++half) out.index(-1).zeros(4);
    out.zeros(isStrata() ? 80 : 40);
    for (int word = 0; word < 10; ++word) out.i32(-1);

    const std::size_t cells = std::size_t{1} << grid.power;
    for (std::size_t k = 0; k < (cells + 1) * (cells + 1); ++k) {
      const Vec3 offset = itemOrZero(grid.offsets, k);
      encoder_.to(kDispVertices)
          .put(unitOr(offset, Vec3(0)), glm::length(offset), itemOrZero(grid.alphas, k));
    }
    for (std::size_t k = 0; k < cells * cells * 2; ++k) {
      encoder_.to(kDispTags).put(itemOrZero(grid.tags, k));
    }
    ++displacements_;
  }

  bool isStrata() const { return encoder_.file.format.isStrata(); }

  MapEncoder& encoder_;
  Numbering<Vec3> vertices_;
  Numbering<Vec3> normals_;
  Numbering<std::array<std::size_t, 2>> edges_;
  std::vector<std::size_t> edgeStarts_;
  std::size_t primitives_ = 0;
  std::size_t primitiveIndices_ = 0;
  std::int32_t displacements_ = 0;
};

}  // namespace

void encodeFaces(MapEncoder& encoder) {
  FaceEncoder faces(encoder);
  for (std::size_t index = 0; index < encoder.map.faces.size(); ++index) faces.add(index);
}

}  // namespace bsp_to_glb::test
