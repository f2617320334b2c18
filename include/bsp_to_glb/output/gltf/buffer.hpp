#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/core/output_sink.hpp"
#include "bsp_to_glb/core/thread_pool.hpp"
#include "bsp_to_glb/output/gltf/extensions.hpp"
#include "bsp_to_glb/output/gltf/meshopt_stream.hpp"

namespace bsp_to_glb::output {

/// The values are those that glTF takes from OpenGL.
enum class ComponentType : std::uint16_t {
  Byte = 5120,
  UnsignedByte = 5121,
  Short = 5122,
  UnsignedShort = 5123,
  UnsignedInt = 5125,
  Float = 5126,
};

enum class BufferTarget : std::uint16_t { None = 0, Vertices = 34962, Indices = 34963 };

struct AccessorOptions {
  BufferTarget target = BufferTarget::None;
  /// Whether integers stand for fractions of their largest value.
  bool normalized = false;
  /// Whether to state the least and greatest value, as glTF demands of positions and key times.
  bool withRange = false;

  // The rest is for a buffer that is packed.
  Packing packing = Packing::Exact;
  /// For `Grid` and `Colour`: values become multiples of 2 to this power.
  int gridExponent = 0;
  /// How many elements describe one thing, such as the six sides of a cube. Like is then compared
  /// with like.
  std::size_t elementsPerRecord = 1;
};

/// The binary chunk of a GLB, with its views and accessors. It points at the values that are added
/// and copies nothing, so they must outlive it. None may be empty.
class GltfBuffer {
 public:
  /// With `packed`, all but the bytes of `addView` are packed as EXT_meshopt_compression says.
  explicit GltfBuffer(bool packed = false) : packed_(packed) {}

  /// Takes numbers, or GLM's vectors or 4 by 4 matrices of them. Returns the accessor's index.
  template <class Element>
  std::size_t addAccessor(const std::vector<Element>& values, const AccessorOptions& options) {
    if constexpr (std::is_arithmetic_v<Element>) {
      return addAccessor(asBytes(values), values.size(), componentTypeOf<Element>(), 1, options);
    } else {
      using Component = typename Element::value_type;
      constexpr std::size_t kElementBytes = sizeof(Element);
      return addAccessor(asBytes(values), values.size(), componentTypeOf<Component>(),
                         kElementBytes / sizeof(Component), options);
    }
  }

  /// The keys of an animation, with `components` numbers each.
  std::size_t addKeys(const std::vector<float>& values, std::size_t components,
                      const AccessorOptions& options) {
    return addAccessor(asBytes(values), values.size() / components, ComponentType::Float,
                       components, options);
  }
  /// `count` vectors that are zero but for those at `indices`, which may be empty.
  std::size_t addSparse(std::size_t count, const std::vector<std::uint32_t>& indices,
                        const std::vector<Vec3>& values, int gridExponent);
  /// Indices that are stored in 16 bits. Each must be below 65535, which glTF reserves.
  std::size_t addShortIndices(const std::vector<std::uint32_t>& indices);

  /// Bytes without an accessor, such as an image. Returns the view's index.
  std::size_t addView(ByteSpan bytes);

  /// Packs the views and gives each its place. Call it after the last `add`, and before the rest.
  void layOut(ThreadPool& pool);

  std::size_t size() const { return size_; }

  void writeAccessors(JsonWriter& json) const;
  /// `bufferViews` and `buffers`.
  void writeViews(JsonWriter& json, GltfExtensions& extensions) const;
  void writeBytes(const OutputSink::Append& append) const;

 private:
  struct View {
    ByteSpan source;
    BufferTarget target = BufferTarget::None;
    /// Whether the source has 32-bit numbers, of which only the low halves are stored.
    bool narrowed = false;
    /// In place of `source`.
    std::optional<MeshoptStream> stream;
    std::size_t offset = 0;

    std::size_t byteLength() const { return narrowed ? source.size() / 2 : source.size(); }
  };

  /// Where an array is. Only in a packed buffer do several share a view.
  struct Place {
    std::size_t view = 0;
    std::size_t byteOffset = 0;
  };

  /// Its component type is that of `source`, which packing may change.
  struct Accessor {
    ByteSpan source;
    Place place;
    std::size_t count = 0;
    ComponentType componentType = ComponentType::Float;
    std::size_t components = 1;
    AccessorOptions options;
    /// Of a sparse accessor: how many values are at `place`, and where their indices are.
    std::optional<std::size_t> storedCount;
    Place indices;
  };

  template <class Component>
  static constexpr ComponentType componentTypeOf() {
    if constexpr (std::is_same_v<Component, std::int8_t>) {
      return ComponentType::Byte;
    } else if constexpr (std::is_same_v<Component, std::uint8_t>) {
      return ComponentType::UnsignedByte;
    } else if constexpr (std::is_same_v<Component, std::int16_t>) {
      return ComponentType::Short;
    } else if constexpr (std::is_same_v<Component, std::uint16_t>) {
      return ComponentType::UnsignedShort;
    } else if constexpr (std::is_same_v<Component, std::uint32_t>) {
      return ComponentType::UnsignedInt;
    } else {
      static_assert(std::is_same_v<Component, float>, "glTF has no such component type");
      return ComponentType::Float;
    }
  }

  std::size_t addAccessor(ByteSpan bytes, std::size_t count, ComponentType componentType,
                          std::size_t components, const AccessorOptions& options);
  Place store(ByteSpan bytes, std::size_t count, const AccessorOptions& options);
  Place pack(ByteSpan bytes, std::size_t records, const MeshoptStream::Format& format,
             BufferTarget target);
  std::size_t add(View view);
  static void writePlace(JsonWriter& json, const Place& place);
  void writeSparse(JsonWriter& json, const Accessor& accessor) const;
  void writeAccessor(JsonWriter& json, const Accessor& accessor) const;

  bool packed_;
  /// Whether an attribute has a type that only KHR_mesh_quantization allows.
  bool quantised_ = false;
  std::vector<View> views_;
  /// The view that takes the next array of each kind.
  std::map<std::pair<MeshoptStream::Format, BufferTarget>, std::size_t> openStreams_;
  std::vector<Accessor> accessors_;
  std::size_t size_ = 0;
};

}  // namespace bsp_to_glb::output
