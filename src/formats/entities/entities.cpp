#include "bsp_to_glb/formats/entities/entities.hpp"

#include <algorithm>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb {

std::optional<std::string_view> Entity::first(std::string_view key) const {
  for (const KeyValue& pair : pairs) {
    if (equalsNoCase(pair.key, key)) return pair.value;
  }
  return std::nullopt;
}

std::string_view Entity::text(std::string_view key) const {
  const auto last = std::find_if(pairs.rbegin(), pairs.rend(),
                                 [&](const KeyValue& pair) { return equalsNoCase(pair.key, key); });
  return last == pairs.rend() ? std::string_view() : last->value;
}

float Entity::number(std::string_view key, float fallback) const {
  const std::string_view value = text(key);
  return value.empty() ? fallback : leadingFloat(value);
}

std::int32_t Entity::integer(std::string_view key, std::int32_t fallback) const {
  const std::string_view value = text(key);
  return value.empty() ? fallback : leadingInt(value);
}

Vec3 Entity::vector(std::string_view key, const Vec3& fallback) const {
  std::vector<std::string_view> parts = words(text(key));
  if (parts.empty()) return fallback;
  parts.resize(3);
  return {leadingFloat(parts[0]), leadingFloat(parts[1]), leadingFloat(parts[2])};
}

bool Entity::isA(std::string_view className) const {
  return equalsNoCase(classname(), className);
}

bool Entity::isAnyOf(std::string_view classNames) const {
  return matchesAnyOf(classname(), classNames);
}

std::optional<std::uint32_t> Entity::brushModel() const {
  const std::string_view model = first("model").value_or("");
  const auto index = model.starts_with('*') ? parseInt(model.substr(1)) : std::nullopt;
  if (!index || *index < 0) return std::nullopt;
  return *index;
}

std::optional<Vec3> parseExactVector(std::optional<std::string_view> text) {
  const std::vector<std::string_view> parts = words(text.value_or(""));
  if (parts.size() != 3) return std::nullopt;
  Vec3 vector;
  for (int axis = 0; axis < 3; ++axis) vector[axis] = parseFloat(parts[axis]).value_or(NAN);
  return isFinite(vector) ? std::optional(vector) : std::nullopt;
}

EntityList::EntityList(std::vector<KeyValue> pairs, const std::vector<std::size_t>& sizes,
                       Blob source, std::deque<std::string> strings)
    : source_(std::move(source)), strings_(std::move(strings)), pairs_(std::move(pairs)) {
  entities_.reserve(sizes.size());
  std::span<const KeyValue> rest = pairs_;
  for (const std::size_t size : sizes) {
    entities_.push_back({rest.first(size)});
    rest = rest.subspan(size);
  }
}

const Entity* EntityList::find(std::string_view className) const {
  for (const Entity& entity : entities_) {
    if (entity.isA(className)) return &entity;
  }
  return nullptr;
}

}  // namespace bsp_to_glb
