#pragma once

#include <functional>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/formats/bsp/map.hpp"
#include "bsp_to_glb/geometry/mesh.hpp"
#include "bsp_to_glb/importers/import_options.hpp"

namespace bsp_to_glb::importers::source {

enum class Triangulation : std::uint8_t { Fan, Compiled, Displacement };

/// A face's corners in surfedge order, or its displacement's grid, and the triangles with an area.
struct FaceMesh : geometry::Mesh {
  std::uint32_t zeroAreaTriangles = 0;
  /// Compiled normals that point behind the face.
  std::uint32_t opposedNormals = 0;
};

/// Position to luxels, for a lightmap that was laid out elsewhere.
struct LuxelProjection {
  std::array<Vec4, 2> axes;
  Vec2 mins;

  Vec2 at(const DVec3& position) const { return geometry::project(axes, position) - DVec2(mins); }
};

/// The faces of a compiled Source map, and their one triangulator. Any thread may use it.
class BspFaces {
 public:
  /// The size of a material's base texture, asked for only where the map states none.
  using TextureSize = std::function<std::optional<glm::uvec2>(std::size_t material)>;
  static constexpr std::int32_t kNoModel = -1;

  struct Face : bsp::Face {
    // The rest is set only for a face that a model owns. One that is left out has no owner.
    std::int32_t model = kNoModel;
    std::uint32_t flags = 0;
    std::uint32_t material = 0;
    std::uint32_t vertexCount = 0;
    std::size_t firstNormal = 0;
    Triangulation triangulation = Triangulation::Fan;

    bool owned() const { return model != kNoModel; }
    bool shown() const { return (flags & bsp::kSurfaceHidden) == 0; }
  };

  /// `faceLump` is `Faces` or `FacesHdr`.
  BspFaces(const bsp::Map& map, bsp::Lump faceLump, const TextureSize& textureSize = {},
           OnMalformedFace onMalformed = OnMalformedFace::Fail);

  /// The lumps that it reads besides the faces, to unpack beforehand.
  static std::vector<bsp::Lump> lumps();

  const bsp::Map& map() const { return map_; }
  OnMalformedFace onMalformed() const { return onMalformed_; }
  std::size_t size() const { return faces_.size(); }
  const Face& operator[](std::size_t index) const { return faces_[index]; }
  bool hasCompiledNormals() const { return !normals_.empty() && !normalIndices_.empty(); }

  /// The texels that one repeat of a face's texture covers in the coordinates of its mesh.
  Vec2 textureSize(const Face& face) const { return textureSizes_[face.material]; }
  Plane plane(const Face& face) const { return planes_[face.plane]; }
  bsp::TexInfo texInfo(const Face& face) const { return texInfos_[face.texInfo]; }
  /// Clockwise from the front.
  Vec3 corner(const Face& face, std::size_t index) const;
  bsp::DispInfo dispInfo(const Face& face) const { return dispInfos_[face.dispInfo]; }
  /// One for each triangle of a displacement, removed ones included.
  std::vector<std::uint32_t> triangleTags(const Face& face) const;

  /// Fills `mesh` with an owned face, reusing its memory.
  void triangulate(std::size_t index, FaceMesh& mesh,
                   const LuxelProjection* luxels = nullptr) const;
  FaceMesh triangulate(std::size_t index) const;

 private:
  void claim(std::size_t index, std::int32_t model, const Budget& indices);
  /// Throws, or warns.
  void reportMalformed(const Face& face, std::string_view fault) const;
  Triangulation chooseTriangulation(const Face& face, const Budget& allIndices) const;
  void findTextureSizes(const TextureSize& textureSize);
  void meshPolygon(const Face& face, const LuxelProjection& luxels, FaceMesh& mesh) const;
  void addPolygonTriangles(const Face& face, const DVec3& front, FaceMesh& mesh) const;
  void meshDisplacement(const Face& face, const LuxelProjection* luxels, FaceMesh& mesh) const;

  const bsp::Map& map_;
  OnMalformedFace onMalformed_;
  Table<bsp::TypedPlane> planes_;
  Table<bsp::TexInfo> texInfos_;
  Table<Vec3> vertices_;
  Table<bsp::Edge> edges_;
  Table<std::int32_t> surfEdges_;
  Table<Vec3> normals_;
  Table<std::uint32_t> normalIndices_;
  Table<bsp::Primitive> primitives_;
  Table<std::uint32_t> primitiveIndices_;
  Table<bsp::DispInfo> dispInfos_;
  Table<bsp::DispVertex> dispVertices_;
  Table<std::uint32_t> dispTags_;
  std::vector<DVec2> textureSizes_;
  std::vector<Face> faces_;
};

}  // namespace bsp_to_glb::importers::source
