#pragma once

#include <optional>

#include "bsp_to_glb/formats/mdl/geometry.hpp"
#include "bsp_to_glb/formats/mdl/studio_records.hpp"

namespace bsp_to_glb::mdl {

// What a face has besides its bones: flexes, which are morph targets, and eyes.

studio::Mesh meshRecord(const studio::Header& header, const MeshSource& source);

/// What a flex does to one vertex of a built mesh.
struct FlexedVertex {
  std::uint32_t vertex = 0;
  Vec3 position{0};
  Vec3 normal{0};
  /// The share that follows the flex's pair.
  float side = 0;
  float wrinkle = 0;
};

/// Reads the flexes of one built mesh, which may lack some stored vertices and repeat others.
class FlexReader {
 public:
  /// `vertices` must outlive this. It counts the vertices that are read and made.
  FlexReader(const studio::Header& header, const MeshSource& source, const Budget& vertices);

  /// Ascending by vertex, with none twice. Throws if an offset is not finite.
  std::vector<FlexedVertex> read(const studio::Flex& flex) const;

 private:
  Vec3 offset(const ByteView& packed) const;

  studio::Header header_;
  const Budget& vertices_;
  /// Each built vertex after its stored number, in that order.
  std::vector<std::pair<std::uint16_t, std::uint32_t>> byNumber_;
};

/// Gives `meshes` their morphs, and returns the names of the targets. A flex with a pair becomes
/// two targets, one for each half of the face.
std::vector<std::string> addFlexes(const Model& model, std::span<const MeshSource> sources,
                                   std::span<SkinnedMesh> meshes);

/// Where the iris texture lies on each vertex while the eye looks straight ahead. Nothing if the
/// mesh is not an eye.
std::optional<std::vector<Vec2>> irisCoordinates(const Model& model, const MeshSource& source,
                                                 const SkinnedMesh& mesh);

}  // namespace bsp_to_glb::mdl
