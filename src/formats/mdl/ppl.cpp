// The layout is that of hardwaretexels.h in the Source SDK.
#include "bsp_to_glb/formats/mdl/ppl.hpp"

#include <cmath>

#include "bsp_to_glb/core/byte_view.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/vtf/pixel_formats.hpp"
#include "bsp_to_glb/image/image.hpp"

namespace bsp_to_glb::mdl {
namespace {

/// MeshHeader_t. The file has one for each strip group, and those of one model share their image.
struct PplMesh {
  static constexpr std::size_t kSize = 32;
  ByteView bytes;

  /// Of the largest mip, which comes first.
  std::size_t offset() const { return bytes.u32(4); }
  glm::uvec2 size() const { return {bytes.u32(12), bytes.u32(16)}; }
};

/// FileHeader_t
struct PplHeader {
  ByteView file;

  std::int32_t version() const { return file.i32(0); }
  std::int32_t checksum() const { return file.i32(4); }
  std::int32_t pixelFormat() const { return file.i32(8); }
  std::size_t meshCount() const { return file.u32(12); }
  PplMesh firstMesh() const { return {file.slice(32, PplMesh::kSize)}; }
};

Image readPropLightmap(const PplHeader& header) {
  const vtf::PixelFormat* format = vtf::findPixelFormat(header.pixelFormat());
  if (format == nullptr || format->decode == nullptr) {
    fail(ErrorKind::Unsupported, "pixel format {} is not supported", header.pixelFormat());
  }
  if (header.meshCount() == 0) fail("it lights no mesh");
  const glm::uvec2 size = header.firstMesh().size();
  if (std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > limits::kLuxelsPerSide) {
    fail("a size of {}x{} is outside 1 to {}", size.x, size.y, limits::kLuxelsPerSide);
  }
  const ByteView stored =
      header.file.slice(header.firstMesh().offset(), format->sizeOf(size.x, size.y));
  Image image(size.x, size.y);
  format->decode(stored.bytes().data(), size.x, size.y, image.pixels.data());
  return image;
}

}  // namespace

VertexLight samplePropLightmap(ByteSpan ppl, const Geometry& geometry) {
  const PplHeader header{ByteView("PPL", ppl)};
  if (header.version() != 0)
    fail(ErrorKind::Unsupported, "PPL version {} is not 0", header.version());
  if (header.checksum() != geometry.checksum) fail("its checksum is not the model's");
  const Image image = readPropLightmap(header);
  const Vec2 size(image.width, image.height);
  VertexLight light;
  for (const SkinnedMesh& mesh : geometry.meshes) {
    std::vector<Vec3>& ofMesh = light.emplace_back();
    ofMesh.reserve(mesh.uvs.size());
    for (const Vec2& uv : mesh.uvs) {
      const glm::uvec2 texel = glm::min(glm::clamp(uv, 0.0F, 1.0F) * size, size - 1.0F);
      // The encoding is that of a .vhv file.
      ofMesh.push_back(glm::pow(Vec3(image.at(texel.x, texel.y)) * (2.0F / 255), Vec3(2.2F)));
    }
  }
  return light;
}

}  // namespace bsp_to_glb::mdl
