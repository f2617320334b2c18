
#include "bsp_to_glb/formats/mdl/vtx.hpp"

#include <algorithm>
#include <optional>

#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/formats/mdl/vtx_records.hpp"

namespace bsp_to_glb::mdl {
namespace {

/// What many version 49 models add to groups and strips, with nothing to mark it.
constexpr std::size_t kTopologySize = 8;

class LodReader {
 public:
  LodReader(std::uint32_t number, std::size_t extraSize) : lod_{number}, extraSize_(extraSize) {}

  Lod read(const vtx::Header& header, const Model& model) {
    const RecordArray<vtx::BodyPart> parts = header.bodyParts();
    for (std::size_t part = 0; part < model.bodyParts.size(); ++part) {
      const std::vector<Variant>& variants = model.bodyParts[part].variants;
      for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        for (std::size_t mesh = 0; mesh < variants[variant].meshes.size(); ++mesh) {
          const vtx::Lod lod = parts[part].models()[variant].lods()[lod_.number];
          readMesh(lod.meshes()[mesh], {part, variant, mesh}, variants[variant].meshes[mesh]);
        }
      }
    }
    return std::move(lod_);
  }

 private:
  void readMesh(const vtx::Mesh& mesh, const StripGroup& place, const MeshRange& range) {
    const RecordArray<vtx::StripGroup> groups = mesh.groups(extraSize_);
    strips_.spend(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
      StripGroup& group = lod_.groups.emplace_back(place);
      readVertices(groups[i].vertices(), range, group);
      readTriangles(groups[i], group);
    }
  }

  void readVertices(const vtx::Vertices& vertices, const MeshRange& range, StripGroup& group) {
    vertices_.spend(vertices.size());
    group.vertices.resize(vertices.size());
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      group.vertices[i] = vertices.meshVertex(i);
      if (group.vertices[i] >= range.vertexCount) {
        fail("VTX: vertex {} lies outside a mesh of {}", group.vertices[i], range.vertexCount);
      }
    }
  }

  void readTriangles(const vtx::StripGroup& record, StripGroup& group) {
    const RecordArray<Record> indices = record.indices();
    const RecordArray<vtx::Strip> strips = record.strips(extraSize_);
    indices_.spend(indices.size());
    strips_.spend(strips.size());
    // A wrong guess at the record size shows here.
    std::size_t total = 0;
    for (std::size_t i = 0; i < strips.size(); ++i) total += strips[i].indexCount();
    if (total != indices.size()) fail("VTX: strips hold {} of {} indices", total, indices.size());

    group.indices.reserve(total);
    for (std::size_t i = 0; i < strips.size(); ++i) {
      const vtx::Strip strip = strips[i];
      addStrip(indices.bytes().records(std::size_t{2} * strip.firstIndex(), strip.indexCount(), 2),
               strip.isTriangleStrip(), group);
    }
  }

  static void addStrip(const ByteView& indices, bool isTriangleStrip, StripGroup& group) {
    for (std::size_t i = 0; 2 * (i + 3) <= indices.size(); i += isTriangleStrip ? 1 : 3) {
      const std::uint16_t a = indices.u16(2 * i);
      std::uint16_t b = indices.u16(2 * i + 2);
      std::uint16_t c = indices.u16(2 * i + 4);
      if (std::max({a, b, c}) >= group.vertices.size()) {
        fail("VTX: index {} lies outside a group of {}", std::max({a, b, c}),
             group.vertices.size());
      }
      if (a == b || b == c || a == c) continue;
      // The file's triangles are clockwise, but for every second one of a strip.
      if (!isTriangleStrip || i % 2 == 0) std::swap(b, c);
      for (const std::uint16_t index : {a, b, c}) group.indices.push_back(index);
    }
  }

  Lod lod_;
  std::size_t extraSize_;
  Budget strips_{"strips and strip groups", limits::kModelStrips};
  Budget vertices_{"vertices", limits::kModelVertices};
  Budget indices_{"indices", limits::kModelIndices};
};

vtx::Header checkedHeader(ByteSpan vtxFile, const Model& model) {
  const vtx::Header header(vtxFile);
  if (header.version() != 7) {
    fail(ErrorKind::Unsupported, "VTX version {} is not 7", header.version());
  }
  if (header.checksum() != model.checksum) fail("the .vtx file's checksum is not the model's");

  return header;
}

Lod readExactLod(const vtx::Header& header, const Model& model, std::uint32_t number) {
  const std::size_t likelySize = model.version >= 49 ? kTopologySize : 0;
  std::optional<Error> likelyError;
  for (const std::size_t extraSize : {likelySize, kTopologySize - likelySize}) {
    try {
      return LodReader(number, extraSize).read(header, model);
    } catch (const Error& error) {
      if (!likelyError) likelyError = error;
    }
  }
  throw Error(*likelyError);
}

}  // namespace

Lod readLod(ByteSpan vtxFile, const Model& model, std::uint32_t number) {
  const vtx::Header header = checkedHeader(vtxFile, model);
  std::uint32_t last = std::max(header.lodCount(), 1) - 1;
  if (last > 0 && model.has(Flag::HasShadowLod)) --last;
  return readExactLod(header, model, std::min(number, last));
}

std::vector<Lod> readAllLods(ByteSpan vtxFile, const Model& model) {
  constexpr std::size_t kMostLods = 8;  // a .vvd file has room for no more
  const vtx::Header header = checkedHeader(vtxFile, model);
  const std::uint32_t count = std::max(header.lodCount(), 1);
  requireAtMost(count, kMostLods, "LODs");
  std::vector<Lod> lods;
  for (std::uint32_t i = 0; i < count; ++i) lods.push_back(readExactLod(header, model, i));
  return lods;
}

}  // namespace bsp_to_glb::mdl
