#include "bsp_to_glb/core/text.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_writer.hpp"

namespace bsp_to_glb {
namespace {

/// from_chars accepts neither white space nor a plus sign.
std::string_view bareNumber(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return text;
}

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
  text = bareNumber(text);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

template <class Number>
Number parseLeading(std::string_view text) {
  text = bareNumber(text);
  Number value{};
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

}  // namespace

bool startsWithNoCase(std::string_view text, std::string_view prefix) {
  return equalsNoCase(text.substr(0, prefix.size()), prefix);
}

bool endsWithNoCase(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() &&
         equalsNoCase(text.substr(text.size() - suffix.size()), suffix);
}

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

bool matchesPattern(std::string_view name, std::string_view pattern) {
  // After a mismatch, only the latest `*` needs to take one more character.
  std::optional<std::size_t> afterStar;
  std::size_t starEnd = 0;
  std::size_t next = 0;
  for (std::size_t at = 0; at < name.size();) {
    const char wanted = next < pattern.size() ? pattern[next] : '\0';
    if (wanted == '*') {
      afterStar = ++next;
      starEnd = at;
    } else if (wanted == '?' || (wanted != '\0' && toLower(wanted) == toLower(name[at]))) {
      ++next;
      ++at;
    } else if (afterStar) {
      next = *afterStar;
      at = ++starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

bool matchesAnyOf(std::string_view name, std::string_view patterns) {
  while (!patterns.empty()) {
    const std::string_view pattern = patterns.substr(0, patterns.find(' '));
    if (matchesPattern(name, pattern)) return true;
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
  }
  return false;
}

std::string toLower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = toLower(c);
  return lower;
}

std::string withForwardSlashes(std::string_view path) {
  std::string forward(path);
  std::replace(forward.begin(), forward.end(), '\\', '/');
  return forward;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view withoutByteOrderMark(std::string_view text) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  return text.starts_with(kMark) ? text.substr(kMark.size()) : text;
}

void refuseUtf16(std::string_view text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    fail(ErrorKind::Unsupported, "the text is UTF-16; save it as UTF-8");
  }
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (;;) {
    const std::size_t end = text.find(separator);
    fields.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return fields;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> linesOfFile(std::string_view text) {
  refuseUtf16(text);
  text = withoutByteOrderMark(text);
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find_first_of("\r\n")));
    text.remove_prefix(lines.back().size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (text = trim(text); !text.empty(); text = trim(text.substr(found.back().size()))) {
    found.push_back(text.substr(0, std::find_if(text.begin(), text.end(), isSpace) - text.begin()));
  }
  return found;
}

std::optional<float> parseFloat(std::string_view text) {
  if (const auto value = parseWhole<float>(text)) return value;
  // A number too small or too large for a float is still a number: zero or infinity.
  const auto wide = parseWhole<double>(text);
  if (!wide) return std::nullopt;
  return std::copysign(std::abs(*wide) < 1 ? 0.0F : INFINITY, *wide < 0 ? -1.0F : 1.0F);
}

std::optional<std::int32_t> parseInt(std::string_view text) {
  return parseWhole<std::int32_t>(text);
}

float leadingFloat(std::string_view text) {
  const auto value = parseLeading<float>(text);
  return std::isfinite(value) ? value : 0;
}

std::int32_t leadingInt(std::string_view text) {
  return parseLeading<std::int32_t>(text);
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto lead = static_cast<unsigned char>(text.front());
    const std::string_view letter = text.substr(0, std::max(std::countl_one(lead), 1));
    // U+0080 to U+009F are controls too.
    const bool isControl = lead < 0x20 || lead == 0x7F || (letter >= "\xC2" && letter < "\xC2\xA0");
    const bool isShown = !isControl && isUtf8(letter);
    safe += isShown ? std::string(letter) : fmt::format("\\x{:02x}", lead);
    text.remove_prefix(isShown ? letter.size() : 1);
  }
  return safe;
}

}  // namespace bsp_to_glb
