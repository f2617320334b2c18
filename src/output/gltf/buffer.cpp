#include "bsp_to_glb/output/gltf/buffer.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "bsp_to_glb/core/error.hpp"

namespace bsp_to_glb::output {
namespace {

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
  view.offset = size_;
  size_ += view.byteLength() + paddingAfter(view.byteLength());
  views_.push_back(view);
  return views_.size() - 1;
}

std::size_t GltfBuffer::addView(ByteSpan bytes) {
  return add({.source = bytes});
}

std::size_t GltfBuffer::addAccessor(ByteSpan bytes, std::size_t count, ComponentType componentType,
                                    std::size_t components, const AccessorOptions& options) {
  accessors_.push_back({.view = add({.source = bytes, .target = options.target}),
                        .count = count,
                        .componentType = componentType,
                        .components = components,
                        .options = options});
  return accessors_.size() - 1;
}

std::size_t GltfBuffer::addShortIndices(const std::vector<std::uint32_t>& indices) {
  accessors_.push_back(
      {.view = add({.source = asBytes(indices), .target = BufferTarget::Indices, .narrowed = true}),
       .count = indices.size(),
       .componentType = ComponentType::UnsignedShort});
  return accessors_.size() - 1;
}

std::size_t GltfBuffer::addSparse(std::size_t count, const std::vector<std::uint32_t>& indices,
                                  const std::vector<Vec3>& values) {
  if (indices.size() == count)
    return addAccessor(values, {.target = BufferTarget::Vertices, .withRange = true});
  accessors_.push_back(
      {.view = views_.size(), .count = count, .components = 3, .storedCount = indices.size()});
  if (!indices.empty()) {
    addView(asBytes(values));
    addView(asBytes(indices));
  }
  return accessors_.size() - 1;
}

void GltfBuffer::writeSparse(JsonWriter& json, const Accessor& accessor) const {
  Box range{.min = Vec3(0), .max = Vec3(0)};
  if (accessor.storedCount != 0) {
    const ByteSpan bytes = views_[accessor.view].source;
    requireFinite(bytes);
    for (const Vec3& value :
         std::span(reinterpret_cast<const Vec3*>(bytes.data()), bytes.size() / sizeof(Vec3)))
      range.add(value);
    json.object("sparse", [&] {
      json.field("count", accessor.storedCount);
      json.object("values", [&] { json.field("bufferView", accessor.view); });
      json.object("indices", [&] {
        json.field("bufferView", accessor.view + 1);
        json.field("componentType", static_cast<int>(ComponentType::UnsignedInt));
      });
    });
  }
  json.field("count", accessor.count);
  json.field("type", typeWith(accessor.components));
  json.field("componentType", static_cast<int>(accessor.componentType));
  json.field("min", range.min);
  json.field("max", range.max);
}

void GltfBuffer::writeAccessor(JsonWriter& json, const Accessor& accessor) const {
  if (accessor.storedCount) {
    writeSparse(json, accessor);
    return;
  }
  const ByteSpan bytes = views_[accessor.view].source;
  if (accessor.componentType == ComponentType::Float) requireFinite(bytes);
  json.field("bufferView", accessor.view);
  json.field("count", accessor.count);
  json.field("type", typeWith(accessor.components));
  json.field("componentType", static_cast<int>(accessor.componentType));
  if (accessor.options.withRange)
    writeRange(json, bytes, accessor.componentType, accessor.components);
  if (accessor.options.normalized) json.field("normalized", true);
}

void GltfBuffer::writeAccessors(JsonWriter& json) const {
  if (accessors_.empty()) return;
  json.objects("accessors", accessors_,
               [&](const Accessor& accessor) { writeAccessor(json, accessor); });
}

void GltfBuffer::writeViews(JsonWriter& json) const {
  if (views_.empty()) return;
  json.objects("bufferViews", views_, [&](const View& view) {
    json.field("buffer", 0);
    json.field("byteOffset", view.offset);
    json.field("byteLength", view.byteLength());
    if (view.target != BufferTarget::None) json.field("target", static_cast<int>(view.target));
  });
  json.array("buffers", [&] { json.object([&] { json.field("byteLength", size_); }); });
}

void GltfBuffer::writeBytes(const OutputSink::Append& append) const {
  constexpr std::array<std::uint8_t, 3> kZeros{};
  std::vector<std::uint16_t> narrowed;
  for (const View& view : views_) {
    if (view.narrowed) {
      const auto* wide = reinterpret_cast<const std::uint32_t*>(view.source.data());
      narrowed.assign(wide, wide + view.source.size() / sizeof(std::uint32_t));
      append(asBytes(narrowed));
    } else {
      append(view.source);
    }
    append(std::span(kZeros).first(paddingAfter(view.byteLength())));
  }
}

}  // namespace bsp_to_glb::output
