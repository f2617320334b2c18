#pragma once

#include <compare>
#include <vector>

#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb::output {

/// What the values of an array are, which says how they may be rounded before they are packed.
enum class Packing : std::uint8_t {
  Exact,      // anything
  Grid,       // floats, which become multiples of a power of two
  Colour,     // 16-bit fractions, which become such floats
  Direction,  // three floats, which become signed bytes
  Rotation,   // the four floats of a quaternion, which become signed shorts
  Triangles,  // 32-bit indices
};

/// The multiple of 2 to the power of `exponent` that `Packing::Grid` stores for a finite value. It
/// depends on nothing else, so equal coordinates stay equal in all arrays of one grid.
float roundToGrid(float value, int exponent);

/// Arrays of one kind, laid end to end and packed as one buffer view of EXT_meshopt_compression.
/// It points at the arrays until `encode`.
class MeshoptStream {
 public:
  struct Format {
    Packing packing = Packing::Exact;
    int gridExponent = 0;
    /// The bytes of one unpacked record, which the codec compares with the record before it.
    std::size_t stride = 4;

    auto operator<=>(const Format&) const = default;
  };

  explicit MeshoptStream(const Format& format) : format_(format) {}

  /// Returns where the array starts, once unpacked.
  std::size_t append(ByteSpan source, std::size_t records);
  std::size_t records() const { return records_; }
  std::size_t stride() const { return format_.stride; }
  std::size_t unpackedSize() const { return records_ * format_.stride; }

  void encode();
  ByteSpan encoded() const { return encoded_; }
  /// The members of the view's extension that tell how to unpack it.
  void describe(JsonWriter& json) const;

 private:
  Bytes filtered() const;

  Format format_;
  std::vector<ByteSpan> sources_;
  std::size_t records_ = 0;
  Bytes encoded_;
};

}  // namespace bsp_to_glb::output
