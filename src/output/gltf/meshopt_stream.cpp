// Floats are packed with the extension's exponential filter, and not turned into 16-bit integers
// across a mesh's bounds. They then need no transform to undo the scaling, so nodes, skins and
// animations stay as they are, and a huge mesh is as precise as a small one.
#include "bsp_to_glb/output/gltf/meshopt_stream.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "bsp_to_glb/core/colour.hpp"
#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

/// A number as the exponential filter has it: a signed 24-bit mantissa times a power of two.
struct GridValue {
  std::int32_t mantissa = 0;
  int exponent = 0;

  std::uint32_t word() const {
    return static_cast<std::uint32_t>(exponent) << 24 |
           (static_cast<std::uint32_t>(mantissa) & 0xFF'FFFF);
  }
};

/// Far from the origin, where the mantissa would overflow, the grid grows coarser as floats do.
GridValue toGrid(double steps, int exponent) {
  constexpr double kLargestMantissa = (1 << 23) - 1;
  while (std::abs(steps) > kLargestMantissa) {
    steps /= 2;
    ++exponent;
  }
  return {.mantissa = static_cast<std::int32_t>(steps + std::copysign(0.5, steps)),
          .exponent = exponent};
}

template <class T>
std::uint8_t* put(std::uint8_t* out, const T& value) {
  std::memcpy(out, &value, sizeof value);
  return out + sizeof value;
}

/// `unit` is the number that stands for 1.
template <class Number>
std::uint8_t* putOnGrid(std::uint8_t* out, ByteSpan source, double unit, int exponent) {
  const double stepsPerUnit = std::ldexp(1 / unit, -exponent);
  for (const Number value : valuesIn<Number>(source))
    out = put(out, toGrid(value * stepsPerUnit, exponent).word());
  return out;
}

/// The extension's octahedral filter: the direction's place on an unfolded octahedron.
std::uint8_t* putDirections(std::uint8_t* out, ByteSpan source) {
  std::vector<Vec4> padded;
  padded.reserve(source.size() / sizeof(Vec3));
  for (const Vec3& direction : valuesIn<Vec3>(source)) padded.emplace_back(direction, 0);
  constexpr int kBits = 8;
  meshopt_encodeFilterOct(out, padded.size(), sizeof(glm::i8vec4), kBits, &padded.front().x);
  return out + padded.size() * sizeof(glm::i8vec4);
}

std::uint8_t* putRotations(std::uint8_t* out, ByteSpan source) {
  for (const Vec4& rotation : valuesIn<Vec4>(source))
    out = put(out, glm::i16vec4(glm::round(glm::clamp(rotation, -1.0F, 1.0F) * 32767.0F)));
  return out;
}

/// The versions that the extension names. The library's defaults differ from release to release.
void chooseCodecVersions() {
  static const bool chosen = [] {
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    return true;
  }();
  static_cast<void>(chosen);
}

}  // namespace

float roundToGrid(float value, int exponent) {
  const GridValue rounded = toGrid(std::ldexp(double{value}, -exponent), exponent);
  return std::ldexp(static_cast<float>(rounded.mantissa), rounded.exponent);
}

std::size_t MeshoptStream::append(ByteSpan source, std::size_t records) {
  const std::size_t offset = unpackedSize();
  sources_.push_back(source);
  records_ += records;
  return offset;
}

Bytes MeshoptStream::filtered() const {
  const bool isIndices = format_.packing == Packing::Triangles;
  Bytes bytes(isIndices ? records_ * sizeof(std::uint32_t) : unpackedSize());
  std::uint8_t* out = bytes.data();
  for (const ByteSpan source : sources_) {
    switch (format_.packing) {
      case Packing::Exact:
      case Packing::Triangles:
        out = std::copy(source.begin(), source.end(), out);
        break;
      case Packing::Grid:
        requireFinite(source);
        out = putOnGrid<float>(out, source, 1, format_.gridExponent);
        break;
      case Packing::Colour:
        out = putOnGrid<std::uint16_t>(out, source, UINT16_MAX, format_.gridExponent);
        break;
      case Packing::Direction:
        requireFinite(source);
        out = putDirections(out, source);
        break;
      case Packing::Rotation:
        requireFinite(source);
        out = putRotations(out, source);
        break;
    }
  }
  return bytes;
}

void MeshoptStream::encode() {
  chooseCodecVersions();
  const Bytes bytes = filtered();
  if (format_.packing == Packing::Triangles) {
    const std::size_t mostVertices = format_.stride == 2 ? UINT16_MAX : UINT32_MAX;
    encoded_.resize(meshopt_encodeIndexBufferBound(records_, mostVertices));
    encoded_.resize(meshopt_encodeIndexBuffer(encoded_.data(), encoded_.size(),
                                              valuesIn<std::uint32_t>(bytes).data(), records_));
  } else {
    encoded_.resize(meshopt_encodeVertexBufferBound(records_, format_.stride));
    encoded_.resize(meshopt_encodeVertexBuffer(encoded_.data(), encoded_.size(), bytes.data(),
                                               records_, format_.stride));
  }
  encoded_.shrink_to_fit();
}

void MeshoptStream::describe(JsonWriter& json) const {
  json.field("byteLength", encoded_.size());
  json.field("byteStride", format_.stride);
  json.field("count", records_);
  json.field("mode", format_.packing == Packing::Triangles ? "TRIANGLES" : "ATTRIBUTES");
  if (format_.packing == Packing::Grid || format_.packing == Packing::Colour)
    json.field("filter", "EXPONENTIAL");
  if (format_.packing == Packing::Direction) json.field("filter", "OCTAHEDRAL");
}

}  // namespace bsp_to_glb::output
