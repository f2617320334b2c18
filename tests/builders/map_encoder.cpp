#include "builders/map_encoder.hpp"

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::test {
namespace {

using namespace lumps;

void setLumpVersions(MapFile& file) {
  const auto set = [&](std::int32_t version, std::initializer_list<std::size_t> numbers) {
    for (const std::size_t number : numbers) file.lumps[number].version = version;
  };
  set(1, {kFaces, kFacesHdr, kLighting, kLightingHdr});
  if (file.format.version >= 20) set(1, {kLeaves, kAmbientSamples, kAmbientSamplesHdr});
  if (file.format.version >= 21) set(1, {kWorldLights, kWorldLightsHdr});
  if (!file.format.isStrata()) return;
  set(1,
      {kNodes, kEdges, kLeafFaces, kLeafBrushes, kBrushSides, kDispInfo, kNormalIndices,
       kPrimitives, kPrimitiveIndices, kOverlays, kWaterOverlays, kAmbientIndex, kAmbientIndexHdr});
  set(2, {kFaces, kFacesHdr, kLeaves});
}

void encodeEntities(MapEncoder& encoder) {
  ByteWriter& text = encoder.file.lumps[kEntities].data;
  for (const MapEntity& entity : encoder.map.entities) {
    text.text("{\n");
    for (const auto& [key, value] : entity) text.text(fmt::format("\"{}\" \"{}\"\n", key, value));
    text.text("}\n");
  }
  text.zeros(1);
}

void encodeMaterials(MapEncoder& encoder) {
  std::size_t index = 0;
  for (const MapMaterial& material : encoder.map.materials) {
    encoder.to(kTexdata)
        .put(material.reflectivity)
        .i32(index++, material.width, material.height, material.width, material.height);
    encoder.to(kNameTable).i32(encoder.sizeOf(kNameData));
    encoder.file.lumps[kNameData].data.text(material.name).zeros(1);
  }
}

}  // namespace

RecordWriter& RecordWriter::bounds(const Box& box) {
  if (wide_) return put(box.min, box.max);
  const Vec3 min = glm::clamp(glm::floor(box.min), -32768.0F, 32767.0F);
  const Vec3 max = glm::clamp(glm::ceil(box.max), -32768.0F, 32767.0F);
  return u16(min.x, min.y, min.z, max.x, max.y, max.z);
}

void RecordWriter::putShort(std::int64_t value) {
  if (value < -0x8000 || value > 0xFFFF) fail("{} does not fit a 16-bit field", value);
  put(static_cast<std::uint16_t>(value));
}

MapEncoder::MapEncoder(const MapBuilder& source, const MapEncoding& format)
    : map(source), tree(source), file{format} {
  for (const MapFace& face : map.faces) {
    for (const MapLightmap& lightmap : face.lightmaps) {
      lightSets_ |= static_cast<unsigned>(lightmap.sets);
    }
  }
}

bool MapEncoder::has(LightSets set) const {
  return includes(lightSets_ == 0 ? LightSets::Ldr : static_cast<LightSets>(lightSets_), set);
}

std::size_t MapEncoder::planeIndex(const Plane& plane) {
  // Planes come in opposite pairs, the one that looks along its main axis first.
  const Vec3 weight = glm::abs(plane.normal);
  const int axis = weight.x >= weight.y && weight.x >= weight.z ? 0 : weight.y >= weight.z ? 1 : 2;
  const bool second = plane.normal[axis] < 0;
  // Adding zero turns -0 into 0.
  const auto times = [](const Plane& p, float sign) {
    return Plane{p.normal * sign + 0.0F, p.distance * sign + 0.0F};
  };
  const Plane first = times(plane, second ? -1 : 1);
  const auto [pair, added] = planes_.insert(first);
  const int type = weight[axis] == 1 ? axis : axis + 3;
  if (added) to(kPlanes).put(first, type, times(first, -1), type);
  return pair * 2 + (second ? 1 : 0);
}

std::size_t MapEncoder::texinfoIndex(const MapTexinfo& texinfo) {
  const auto [index, added] = texinfos_.insert(texinfo);
  if (added) to(kTexinfo).put(texinfo);
  return index;
}

MapFile MapBuilder::file(const MapEncoding& format) const {
  MapEncoder encoder(*this, format);
  setLumpVersions(encoder.file);
  encodeEntities(encoder);
  encodeMaterials(encoder);
  encodeFaces(encoder);
  encodeSpace(encoder);
  encodeProps(encoder);
  encoder.file.replace(kPakfile, pak.bytes());
  return std::move(encoder.file);
}

}  // namespace bsp_to_glb::test
