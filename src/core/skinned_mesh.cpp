#include "bsp_to_glb/core/skinned_mesh.hpp"

namespace bsp_to_glb {

void normaliseNormals(SkinnedMesh& mesh) {
  for (Vec3& normal : mesh.normals) normal = unitOr(normal, Vec3(0));
  for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
    Vec3& normal = mesh.normals[mesh.indices[i]];
    if (normal != Vec3(0)) continue;
    const auto corner = [&](std::size_t n) {
      return DVec3(mesh.positions[mesh.indices[i - i % 3 + n]]);
    };
    normal = unitOr(glm::cross(corner(1) - corner(0), corner(2) - corner(0)), Vec3(0, 0, 1));
  }
}

}  // namespace bsp_to_glb
