#include "bsp_to_glb/output/gltf/buffer.hpp"

#include <array>

#include "bsp_to_glb/output/gltf/values.hpp"

namespace bsp_to_glb::output {
namespace {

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

}  // namespace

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

void GltfBuffer::writeBytes(const OutputSink::Append& append) const {
  constexpr std::array<std::uint8_t, 3> kZeros{};
  std::vector<std::uint16_t> narrowed;
  for (const View& view : views_) {
    if (view.narrowed) {
      const std::span<const std::uint32_t> wide = valuesIn<std::uint32_t>(view.source);
      narrowed.assign(wide.begin(), wide.end());
      append(asBytes(narrowed));
    } else {
      append(view.source);
    }
    append(std::span(kZeros).first(paddingAfter(view.byteLength())));
  }
}

}  // namespace bsp_to_glb::output
