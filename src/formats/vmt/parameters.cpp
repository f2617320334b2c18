#include "bsp_to_glb/formats/vmt/parameters.hpp"

#include <algorithm>
#include <cmath>

#include <glm/trigonometric.hpp>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::vmt {
namespace {

/// Far beyond any real value, and small enough that products of a few stay finite.
constexpr float kLargestNumber = 1e9F;

float boundedNumber(std::string_view text) {
  return std::clamp(leadingFloat(text), -kLargestNumber, kLargestNumber);
}

/// The opening bracket decides the range, as shipped files mismatch the closing one.
std::vector<float> components(std::string_view text) {
  const float range = text.starts_with('{') ? 255.0F : 1.0F;
  if (text.starts_with('{') || text.starts_with('[')) text.remove_prefix(1);
  std::vector<float> numbers;
  for (const std::string_view word : words(text.substr(0, text.find_first_of("]}")))) {
    numbers.push_back(boundedNumber(word) / range);
  }
  return numbers;
}

std::optional<UvTransform> fromMatrix(const std::vector<float>& rows) {
  if (rows.size() != 16) return std::nullopt;
  const float rotation = std::atan2(rows[4], rows[0]);
  const Vec2 scale(std::hypot(rows[0], rows[4]),
                   rows[5] * std::cos(rotation) - rows[1] * std::sin(rotation));
  return UvTransform{scale, rotation, Vec2(rows[3], rows[7])};
}

std::optional<UvTransform> fromSteps(const std::vector<std::string_view>& steps) {
  const auto after = [&](std::string_view name, std::size_t count) -> std::optional<Vec2> {
    for (std::size_t i = 0; i + count < steps.size(); ++i) {
      if (!equalsNoCase(steps[i], name) || !parseFloat(steps[i + count])) continue;
      return Vec2(boundedNumber(steps[i + 1]), boundedNumber(steps[i + count]));
    }
    return std::nullopt;
  };
  const auto scale = after("scale", 2);
  const auto degrees = after("rotate", 1);
  const auto translation = after("translate", 2);
  if (!scale || !degrees || !translation) return std::nullopt;
  const Vec2 center = after("center", 2).value_or(Vec2(0.5F));
  UvTransform transform{*scale, glm::radians(degrees->x)};
  transform.offset = center + *translation - transform.apply(center);
  return transform;
}

}  // namespace

std::string_view Parameters::text(std::string_view key) const {
  const auto found = values.find(key);
  return found == values.end() ? std::string_view() : trim(found->second);
}

float Parameters::number(std::string_view key, float fallback) const {
  const std::vector<float> numbers = components(text(key));
  return numbers.empty() ? fallback : numbers.front();
}

bool Parameters::flag(std::string_view key) const {
  return leadingInt(text(key)) != 0;
}

Vec3 Parameters::vector(std::string_view key, Vec3 fallback) const {
  const std::vector<float> numbers = components(text(key));
  if (numbers.empty()) return fallback;
  if (numbers.size() == 1) return Vec3(numbers[0]);
  return {numbers[0], numbers[1], numbers.size() > 2 ? numbers[2] : fallback.z};
}

std::optional<UvTransform> Parameters::transform(std::string_view key) const {
  const std::string_view value = text(key);
  return value.starts_with('[') ? fromMatrix(components(value)) : fromSteps(words(value));
}

}  // namespace bsp_to_glb::vmt
