#include "bsp_to_glb/output/gltf/buffer.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr GltfExtension kMeshopt{.name = "EXT_meshopt_compression", .required = true};
constexpr GltfExtension kQuantization{.name = "KHR_mesh_quantization", .required = true};

std::size_t paddingAfter(std::size_t size) {
  return (4 - size % 4) % 4;
}

template <class Component, glm::length_t N>
void writeRangeOfVectors(JsonWriter& json, ByteSpan bytes) {
  using Element = glm::vec<N, Component>;
  const std::span values(reinterpret_cast<const Element*>(bytes.data()),
                         bytes.size() / sizeof(Element));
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

/// The size of an element once it is packed and unpacked again.
std::size_t unpackedSizeOf(std::size_t elementBytes, Packing packing) {
  switch (packing) {
    case Packing::Colour:
      return 2 * elementBytes;
    case Packing::Direction:
      return 4;  // three bytes and one of padding
    case Packing::Rotation:
      return elementBytes / 2;
    default:
      return elementBytes;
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
  for (const Vec3& value :
       std::span(reinterpret_cast<const Vec3*>(vectors.data()), vectors.size() / sizeof(Vec3)))
    range.add(value);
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

void requireFinite(ByteSpan floats) {
  const std::span values(reinterpret_cast<const float*>(floats.data()),
                         floats.size() / sizeof(float));
  // With no early exit, the loop is vectorised.
  unsigned faults = 0;
  for (const float value : values) faults |= std::isfinite(value) ? 0 : 1;
  if (faults != 0) fail("its coordinates are too large for glTF's 32-bit numbers");
}

std::size_t GltfBuffer::add(View view) {
  views_.push_back(std::move(view));
  return views_.size() - 1;
}

std::size_t GltfBuffer::addView(ByteSpan bytes) {
  return add({.source = bytes});
}

GltfBuffer::Place GltfBuffer::pack(ByteSpan bytes, std::size_t records,
                                   const MeshoptStream::Format& format, BufferTarget target) {
  // Long enough that a view's description costs nothing, and short enough to share among threads.
  constexpr std::size_t kStreamBytes = kMiB;
  const auto [open, isNew] = openStreams_.try_emplace({format, target});
  if (isNew || views_[open->second].stream->unpackedSize() >= kStreamBytes)
    open->second = add({.target = target, .stream = MeshoptStream(format)});
  return {.view = open->second, .byteOffset = views_[open->second].stream->append(bytes, records)};
}

GltfBuffer::Place GltfBuffer::store(ByteSpan bytes, std::size_t count,
                                    const AccessorOptions& options) {
  if (!packed_) return {.view = add({.source = bytes, .target = options.target})};
  quantised_ = quantised_ || options.packing == Packing::Direction;
  const std::size_t records = count / options.elementsPerRecord;
  return pack(bytes, records,
              {.packing = options.packing,
               .gridExponent = options.gridExponent,
               .stride = unpackedSizeOf(bytes.size() / records, options.packing)},
              options.target);
}

std::size_t GltfBuffer::addAccessor(ByteSpan bytes, std::size_t count, ComponentType componentType,
                                    std::size_t components, const AccessorOptions& options) {
  accessors_.push_back({.source = bytes,
                        .place = store(bytes, count, options),
                        .count = count,
                        .componentType = componentType,
                        .components = components,
                        .options = options});
  if (!packed_) accessors_.back().options.packing = Packing::Exact;
  return accessors_.size() - 1;
}

std::size_t GltfBuffer::addShortIndices(const std::vector<std::uint32_t>& indices) {
  Accessor accessor{.count = indices.size(), .componentType = ComponentType::UnsignedShort};
  if (packed_) {
    accessor.place = pack(asBytes(indices), indices.size(),
                          {.packing = Packing::Triangles, .stride = 2}, BufferTarget::Indices);
  } else {
    accessor.place.view =
        add({.source = asBytes(indices), .target = BufferTarget::Indices, .narrowed = true});
  }
  accessors_.push_back(accessor);
  return accessors_.size() - 1;
}

std::size_t GltfBuffer::addSparse(std::size_t count, const std::vector<std::uint32_t>& indices,
                                  const std::vector<Vec3>& values, int gridExponent) {
  AccessorOptions options{.packing = packed_ ? Packing::Grid : Packing::Exact,
                          .gridExponent = gridExponent};
  if (indices.size() == count) {
    options.target = BufferTarget::Vertices;
    options.withRange = true;
    return addAccessor(values, options);
  }
  Accessor accessor{.source = asBytes(values),
                    .count = count,
                    .components = 3,
                    .options = options,
                    .storedCount = indices.size()};
  if (!indices.empty()) {
    accessor.place = store(asBytes(values), values.size(), options);
    accessor.indices = store(asBytes(indices), indices.size(), {});
  }
  accessors_.push_back(accessor);
  return accessors_.size() - 1;
}

void GltfBuffer::layOut(ThreadPool& pool) {
  if (packed_) {
    pool.forEach(views_.size(), [&](std::size_t index) {
      View& view = views_[index];
      if (!view.stream) return;
      view.stream->encode();
      view.source = view.stream->encoded();
    });
  }
  for (View& view : views_) {
    view.offset = size_;
    size_ += view.byteLength() + paddingAfter(view.byteLength());
  }
}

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

void GltfBuffer::writeBytes(const OutputSink::Append& append) const {
  constexpr std::array<std::uint8_t, 3> kZeros{};
  std::vector<std::uint16_t> narrowed;
  for (const View& view : views_) {
    if (view.narrowed) {
      const std::span wide(reinterpret_cast<const std::uint32_t*>(view.source.data()),
                           view.source.size() / sizeof(std::uint32_t));
      narrowed.assign(wide.begin(), wide.end());
      append(asBytes(narrowed));
    } else {
      append(view.source);
    }
    append(std::span(kZeros).first(paddingAfter(view.byteLength())));
  }
}

}  // namespace bsp_to_glb::output
