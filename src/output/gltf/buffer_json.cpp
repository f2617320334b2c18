// How a `GltfBuffer` describes its accessors and views. buffer.cpp lays their bytes out.
#include <cassert>

#include "bsp_to_glb/output/gltf/buffer.hpp"
#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kMeshopt{.name = "EXT_meshopt_compression", .required = true};
constexpr GltfExtension kQuantization{.name = "KHR_mesh_quantization", .required = true};

template <class Component, glm::length_t N>
void writeRangeOfVectors(JsonWriter& json, ByteSpan bytes) {
  using Element = glm::vec<N, Component>;
  const std::span<const Element> values = valuesIn<Element>(bytes);
  Element least = values.front();
  Element most = least;
  for (const Element& value : values) {
    least = glm::min(least, value);
    most = glm::max(most, value);
  }
  json.field("min", least);
  json.field("max", most);
}

template <class Component>
void writeRangeOf(JsonWriter& json, ByteSpan bytes, std::size_t components) {
  switch (components) {
    case 1:
      return writeRangeOfVectors<Component, 1>(json, bytes);
    case 2:
      return writeRangeOfVectors<Component, 2>(json, bytes);
    case 3:
      return writeRangeOfVectors<Component, 3>(json, bytes);
    default:
      assert(components == 4);
      return writeRangeOfVectors<Component, 4>(json, bytes);
  }
}

void writeRange(JsonWriter& json, ByteSpan bytes, ComponentType type, std::size_t components) {
  switch (type) {
    case ComponentType::Byte:
      return writeRangeOf<std::int8_t>(json, bytes, components);
    case ComponentType::UnsignedByte:
      return writeRangeOf<std::uint8_t>(json, bytes, components);
    case ComponentType::Short:
      return writeRangeOf<std::int16_t>(json, bytes, components);
    case ComponentType::UnsignedShort:
      return writeRangeOf<std::uint16_t>(json, bytes, components);
    case ComponentType::UnsignedInt:
      return writeRangeOf<std::uint32_t>(json, bytes, components);
    case ComponentType::Float:
      return writeRangeOf<float>(json, bytes, components);
  }
}

std::string_view typeWith(std::size_t components) {
  switch (components) {
    case 1:
      return "SCALAR";
    case 2:
      return "VEC2";
    case 3:
      return "VEC3";
    case 4:
      return "VEC4";
    default:
      assert(components == 16);
      return "MAT4";
  }
}

ComponentType unpackedTypeOf(ComponentType type, Packing packing) {
  switch (packing) {
    case Packing::Colour:
      return ComponentType::Float;
    case Packing::Direction:
      return ComponentType::Byte;
    case Packing::Rotation:
      return ComponentType::Short;
    default:
      return type;
  }
}

void addToRange(Box& range, ByteSpan vectors) {
  for (const Vec3& value : valuesIn<Vec3>(vectors)) range.add(value);
}

/// The range of the values as a reader will find them.
void writeBox(JsonWriter& json, Box range, const AccessorOptions& options) {
  if (options.packing == Packing::Grid) {
    for (int axis = 0; axis < 3; ++axis) {
      range.min[axis] = roundToGrid(range.min[axis], options.gridExponent);
      range.max[axis] = roundToGrid(range.max[axis], options.gridExponent);
    }
  }
  json.field("min", range.min);
  json.field("max", range.max);
}

}  // namespace

void GltfBuffer::writePlace(JsonWriter& json, const Place& place) {
  json.field("bufferView", place.view);
  if (place.byteOffset != 0) json.field("byteOffset", place.byteOffset);
}

void GltfBuffer::writeSparse(JsonWriter& json, const Accessor& accessor) const {
  Box range{.min = Vec3(0), .max = Vec3(0)};
  if (accessor.storedCount != 0) {
    requireFinite(accessor.source);
    addToRange(range, accessor.source);
    json.object("sparse", [&] {
      json.field("count", accessor.storedCount);
      json.object("values", [&] { writePlace(json, accessor.place); });
      json.object("indices", [&] {
        writePlace(json, accessor.indices);
        json.field("componentType", static_cast<int>(ComponentType::UnsignedInt));
      });
    });
  }
  json.field("count", accessor.count);
  json.field("type", typeWith(accessor.components));
  json.field("componentType", static_cast<int>(accessor.componentType));
  writeBox(json, range, accessor.options);
}

void GltfBuffer::writeAccessor(JsonWriter& json, const Accessor& accessor) const {
  if (accessor.storedCount) {
    writeSparse(json, accessor);
    return;
  }
  const AccessorOptions& options = accessor.options;
  // Other packings have looked at their values already.
  if (accessor.componentType == ComponentType::Float && options.packing == Packing::Exact)
    requireFinite(accessor.source);
  const ComponentType type = unpackedTypeOf(accessor.componentType, options.packing);
  writePlace(json, accessor.place);
  json.field("count", accessor.count);
  json.field("type", typeWith(accessor.components));
  json.field("componentType", static_cast<int>(type));
  if (options.withRange && options.packing == Packing::Exact) {
    writeRange(json, accessor.source, type, accessor.components);
  } else if (options.withRange) {
    assert(options.packing == Packing::Grid && accessor.components == 3);
    Box range;
    addToRange(range, accessor.source);
    writeBox(json, range, options);
  }
  const bool holdsFractions = options.normalized || accessor.componentType == ComponentType::Float;
  if (holdsFractions && type != ComponentType::Float) json.field("normalized", true);
}

void GltfBuffer::writeAccessors(JsonWriter& json) const {
  if (accessors_.empty()) return;
  json.objects("accessors", accessors_,
               [&](const Accessor& accessor) { writeAccessor(json, accessor); });
}

void GltfBuffer::writeViews(JsonWriter& json, GltfExtensions& extensions) const {
  if (views_.empty()) return;
  if (quantised_) extensions.use(kQuantization);
  // A packed view lies in a second buffer, which has no bytes until a reader unpacks them.
  std::size_t unpackedSize = 0;
  json.objects("bufferViews", views_, [&](const View& view) {
    const std::size_t length = view.stream ? view.stream->unpackedSize() : view.byteLength();
    json.field("buffer", view.stream ? 1 : 0);
    json.field("byteOffset", view.stream ? unpackedSize : view.offset);
    json.field("byteLength", length);
    if (view.target != BufferTarget::None) json.field("target", static_cast<int>(view.target));
    if (!view.stream) return;
    unpackedSize += length + paddingAfter(length);
    if (view.target == BufferTarget::Vertices) json.field("byteStride", view.stream->stride());
    json.object("extensions", [&] {
      extensions.write(json, kMeshopt, [&] {
        json.field("buffer", 0);
        json.field("byteOffset", view.offset);
        view.stream->describe(json);
      });
    });
  });
  json.array("buffers", [&] {
    json.object([&] { json.field("byteLength", size_); });
    if (unpackedSize == 0) return;
    json.object([&] {
      json.field("byteLength", unpackedSize);
      json.object("extensions",
                  [&] { extensions.write(json, kMeshopt, [&] { json.field("fallback", true); }); });
    });
  });
}

}  // namespace bsp_to_glb::output
