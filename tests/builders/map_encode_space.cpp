#include <algorithm>

#include "builders/map_encoder.hpp"

namespace bsp_to_glb::test {
namespace {

using namespace lumps;
using SamplesByLeaf = std::vector<std::vector<MapAmbientSample>>;

void putCube(RecordWriter& out, const MapAmbientCube& cube) {
  // Unlike a luxel, a side is mantissa * 2^exponent with no division by 255.
  for (const Vec3& side : cube) out.put(encodeLightSample(side / 255.0F));
}

void encodeNodesAndModels(MapEncoder& encoder) {
  for (const MapTree::Node& node : encoder.tree.nodes) {
    const std::size_t plane = encoder.planeIndex(node.plane);
    encoder.to(kNodes).i32(plane).put(node.children).bounds(node.bounds).index(0, 0).u16(-1, 0);
  }
  for (const MapTree::Model& model : encoder.tree.models) {
    encoder.to(kModels)
        .put(model.bounds, Vec3(0))
        .i32(model.headNode, model.firstFace, model.faceCount);
  }
}

void encodeLeaves(MapEncoder& encoder, const SamplesByLeaf& samples) {
  const MapEncoding& format = encoder.file.format;
  const int areaBits = format.isStrata() ? 17 : 9;
  std::size_t faces = 0;
  std::size_t brushes = 0;
  for (std::size_t index = 0; index < encoder.tree.leaves.size(); ++index) {
    const MapTree::Leaf& leaf = encoder.tree.leaves[index];
    RecordWriter out = encoder.to(kLeaves);
    out.put(leaf.contents).index(leaf.cluster, leaf.area | leaf.flags << areaBits);
    out.bounds(leaf.bounds).index(faces, leaf.faces.size(), brushes, leaf.brushes.size(), -1);
    if (format.version == 19) {
      putCube(out, samples[index].empty() ? MapAmbientCube{} : samples[index].front().cube);
    }
    out.zeros(format.isStrata() ? 0 : 2);
    for (const std::size_t face : leaf.faces) encoder.to(kLeafFaces).index(face);
    for (const std::size_t brush : leaf.brushes) encoder.to(kLeafBrushes).index(brush);
    faces += leaf.faces.size();
    brushes += leaf.brushes.size();
  }
}

void encodeAmbient(MapEncoder& encoder, const SamplesByLeaf& samples, std::size_t indexLump,
                   std::size_t sampleLump) {
  if (encoder.file.format.version == 19 || encoder.map.ambientSamples.empty()) return;
  std::size_t first = 0;
  for (std::size_t leaf = 0; leaf < samples.size(); ++leaf) {
    encoder.to(indexLump).index(samples[leaf].size(), first);
    first += samples[leaf].size();
    const Box& bounds = encoder.tree.leaves[leaf].bounds;
    for (const MapAmbientSample& sample : samples[leaf]) {
      RecordWriter out = encoder.to(sampleLump);
      putCube(out, sample.cube);
      const Vec3 fraction = glm::clamp((sample.position - bounds.min) / bounds.size(), 0.0F, 1.0F);
      out.put(Rgba8(glm::round(fraction * 255.0F), 0));
    }
  }
}

void encodeWorldLights(MapEncoder& encoder, std::size_t lump) {
  for (const MapWorldLight& light : encoder.map.worldLights) {
    RecordWriter out = encoder.to(lump);
    out.put(light.origin, light.intensity, light.direction);
    if (encoder.file.lumps[lump].version == 1) out.put(Vec3(0));  // where shadows are cast from
    out.put(encoder.tree.leaves[encoder.tree.leafAt(light.origin)].cluster, light.type);
    out.put(light.style, light.innerCosine, light.outerCosine, light.exponent, light.radius);
    out.put(light.attenuation).i32(0, 0, 0);
  }
}

void encodeBrushes(MapEncoder& encoder) {
  std::size_t first = 0;
  for (const MapBrush& brush : encoder.map.brushes) {
    std::vector<Plane> sides;
    for (int axis = 0; axis < 3; ++axis) {
      Vec3 normal(0);
      normal[axis] = 1;
      sides.push_back({-normal, -brush.bounds.min[axis]});
      sides.push_back({normal, brush.bounds.max[axis]});
    }
    sides.insert(sides.end(), brush.cuts.begin(), brush.cuts.end());
    encoder.to(kBrushes).i32(first, sides.size(), brush.contents);
    first += sides.size();
    const std::size_t texinfo = encoder.texinfoIndex(brush.texinfo);
    for (const Plane& side : sides) {
      encoder.to(kBrushSides).index(encoder.planeIndex(side), texinfo, 0, 0);
    }
  }
}

void encodeAreas(MapEncoder& encoder) {
  std::size_t last = 0;
  for (const MapTree::Leaf& leaf : encoder.tree.leaves)
    last = std::max<std::size_t>(last, leaf.area);
  encoder.to(kAreas).zeros((last + 1) * 8);
}

/// A run of zero bytes is stored as a zero and its length.
void putCompressedRow(ByteWriter& out, const Bytes& row) {
  for (std::size_t at = 0; at < row.size();) {
    out.put(row[at]);
    std::uint8_t run = 1;
    if (row[at] == 0) {
      while (run < 255 && at + run < row.size() && row[at + run] == 0) ++run;
      out.put(run);
    }
    at += run;
  }
}

void encodeVisibility(const std::vector<MapCell>& cells, ByteWriter& out) {
  if (cells.empty()) return;
  out.put(static_cast<std::int32_t>(cells.size())).zeros(cells.size() * 8);
  for (std::size_t cluster = 0; cluster < cells.size(); ++cluster) {
    Bytes row((cells.size() + 7) / 8, 0xFF);
    row.back() = static_cast<std::uint8_t>(0xFF >> (row.size() * 8 - cells.size()));
    for (const std::size_t hidden : cells[cluster].hiddenCells) {
      row.at(hidden / 8) &= static_cast<std::uint8_t>(~(1U << hidden % 8));
    }
    // What can be heard is what can be seen.
    const auto offset = static_cast<std::int32_t>(out.size());
    out.set(4 + cluster * 8, std::array{offset, offset});
    putCompressedRow(out, row);
  }
}

}  // namespace

void encodeSpace(MapEncoder& encoder) {
  SamplesByLeaf samples(encoder.tree.leaves.size());
  for (const MapAmbientSample& sample : encoder.map.ambientSamples) {
    samples[encoder.tree.leafAt(sample.position)].push_back(sample);
  }
  encodeNodesAndModels(encoder);
  encodeLeaves(encoder, samples);
  encodeBrushes(encoder);
  encodeAreas(encoder);
  encodeVisibility(encoder.map.cells, encoder.file.lumps[kVisibility].data);
  if (encoder.has(LightSets::Ldr)) {
    encodeAmbient(encoder, samples, kAmbientIndex, kAmbientSamples);
    encodeWorldLights(encoder, kWorldLights);
  }
  if (encoder.has(LightSets::Hdr)) {
    encodeAmbient(encoder, samples, kAmbientIndexHdr, kAmbientSamplesHdr);
    encodeWorldLights(encoder, kWorldLightsHdr);
  }
}

}  // namespace bsp_to_glb::test
