#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/math.hpp"

namespace bsp_to_glb {

/// Bytes from the map, which need not be UTF-8.
struct KeyValue {
  std::string_view key;
  std::string_view value;
};

/// An entity of any map format. Keys repeat, and match without case.
struct Entity {
  std::span<const KeyValue> pairs;

  /// The first value for `key`: the one that the sidecars report.
  std::optional<std::string_view> first(std::string_view key) const;
  /// The last value for `key`, or "": the one that the game uses.
  std::string_view text(std::string_view key) const;
  /// The game's reading of a number, or `fallback` if the key is absent or empty.
  float number(std::string_view key, float fallback = 0) const;
  std::int32_t integer(std::string_view key, std::int32_t fallback = 0) const;
  /// The game's reading of a vector: components that are left out are zero.
  Vec3 vector(std::string_view key, const Vec3& fallback = Vec3(0)) const;

  std::string_view classname() const { return first("classname").value_or(""); }
  bool isA(std::string_view className) const;
  /// `classNames` are separated by spaces. One that ends in `*` stands for all that start so.
  bool isAnyOf(std::string_view classNames) const;
  /// Whether `spawnflags` has any of these bits.
  bool hasSpawnFlag(std::int32_t bits) const { return (integer("spawnflags") & bits) != 0; }
  /// N if `model` is "*N".
  std::optional<std::uint32_t> brushModel() const;
};

/// A bit of a Source entity's `effects`.
constexpr std::int32_t kEffectNoDraw = 0x20;

/// Exactly three finite numbers, or nothing.
std::optional<Vec3> parseExactVector(std::optional<std::string_view> text);

/// Owns the pairs that its entities point to.
class EntityList {
 public:
  EntityList() = default;
  /// `sizes` splits `pairs` into entities. The text lies in `source` or in `strings`.
  EntityList(std::vector<KeyValue> pairs, const std::vector<std::size_t>& sizes, Blob source,
             std::deque<std::string> strings);
  EntityList(EntityList&&) noexcept = default;
  EntityList& operator=(EntityList&&) = default;

  std::size_t size() const { return entities_.size(); }
  const Entity& operator[](std::size_t index) const { return entities_[index]; }
  auto begin() const { return entities_.begin(); }
  auto end() const { return entities_.end(); }
  std::size_t indexOf(const Entity& entity) const { return &entity - entities_.data(); }
  /// The first entity of that class, or null.
  const Entity* find(std::string_view className) const;

 private:
  Blob source_;
  std::deque<std::string> strings_;
  std::vector<KeyValue> pairs_;
  std::vector<Entity> entities_;
};

enum class Backslashes { Literal, Escapes };

/// The `{ "key" "value" ... }` text of a compiled map.
EntityList parseEntityLump(const Blob& lump, Backslashes backslashes = Backslashes::Literal);

}  // namespace bsp_to_glb
