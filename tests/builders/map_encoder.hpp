#pragma once

#include <unordered_map>

#include "builders/map_tree.hpp"

namespace bsp_to_glb::test {

/// Appends the fields of a record to a lump.
class RecordWriter {
 public:
  RecordWriter(ByteWriter& out, bool wide) : out_(out), wide_(wide) {}

  template <class... Values>
  RecordWriter& put(const Values&... values) {
    out_.put(values...);
    return *this;
  }
  template <class... Values>
  RecordWriter& i32(Values... values) {
    return put(static_cast<std::int32_t>(values)...);
  }
  template <class... Values>
  RecordWriter& u16(Values... values) {
    (putShort(static_cast<std::int64_t>(values)), ...);
    return *this;
  }
  template <class... Values>
  RecordWriter& u8(Values... values) {
    return put(static_cast<std::uint8_t>(values)...);
  }
  /// Fields that have 16 bits, or 32 in a wide record.
  template <class... Values>
  RecordWriter& index(Values... values) {
    return wide_ ? i32(values...) : u16(values...);
  }
  /// 16-bit integers, or floats in a wide record.
  RecordWriter& bounds(const Box& box);
  RecordWriter& zeros(std::size_t count) {
    out_.zeros(count);
    return *this;
  }
  /// Padding that only a wide record has.
  RecordWriter& widePadding(std::size_t count) { return zeros(wide_ ? count : 0); }

 private:
  void putShort(std::int64_t value);

  ByteWriter& out_;
  bool wide_;
};

/// Numbers distinct values in the order in which they first appear. Values must have no padding.
template <class Value>
class Numbering {
 public:
  /// The value's number, and whether it is new.
  std::pair<std::size_t, bool> insert(const Value& value) {
    Key key;
    std::memcpy(key.data(), &value, sizeof(value));
    const auto [place, added] = numbers_.try_emplace(key, numbers_.size());
    return {place->second, added};
  }

 private:
  using Key = std::array<char, sizeof(Value)>;
  struct Hash {
    std::size_t operator()(const Key& key) const {
      return std::hash<std::string_view>()({key.data(), key.size()});
    }
  };
  std::unordered_map<Key, std::size_t, Hash> numbers_;
};

/// Turns a `MapBuilder` into lumps. It holds the tables that several kinds of record refer to.
class MapEncoder {
 public:
  MapEncoder(const MapBuilder& source, const MapEncoding& format);

  RecordWriter to(std::size_t lump) { return {file.lumps.at(lump).data, file.format.isStrata()}; }
  std::size_t sizeOf(std::size_t lump) const { return file.lumps.at(lump).data.size(); }
  std::size_t planeIndex(const Plane& plane);
  std::size_t texinfoIndex(const MapTexinfo& texinfo);
  /// Whether the map has the lumps of a lighting set.
  bool has(LightSets set) const;

  const MapBuilder& map;
  const MapTree tree;
  MapFile file;

 private:
  Numbering<Plane> planes_;
  Numbering<MapTexinfo> texinfos_;
  unsigned lightSets_ = 0;
};

inline bool includes(LightSets sets, LightSets set) {
  return sets == set || sets == LightSets::Both;
}

void encodeFaces(MapEncoder& encoder);
/// Nodes, leaves, models, brushes, areas, visibility, ambient light and world lights.
void encodeSpace(MapEncoder& encoder);
/// Static props, detail props and overlays.
void encodeProps(MapEncoder& encoder);

}  // namespace bsp_to_glb::test
