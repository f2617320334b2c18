#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb {

// Map text is bytes. Case means ASCII case, and no function here looks at the locale.

constexpr char toLower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
constexpr bool isSpace(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}

/// Between the tokens of a text file. Control characters count too: files end in NUL or Ctrl-Z.
constexpr bool isBlank(char c) {
  return static_cast<unsigned char>(c) <= ' ';
}

inline bool equalsNoCase(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (toLower(a[i]) != toLower(b[i])) return false;
  }
  return true;
}
bool startsWithNoCase(std::string_view text, std::string_view prefix);
bool endsWithNoCase(std::string_view text, std::string_view suffix);

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names);

/// In any case. A `*` stands for any text, and a `?` for one character.
bool matchesPattern(std::string_view name, std::string_view pattern);
/// The same for patterns that are separated by spaces.
bool matchesAnyOf(std::string_view name, std::string_view patterns);
std::string toLower(std::string_view text);
std::string withForwardSlashes(std::string_view path);
std::string_view trim(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
/// Throws if a file starts with the mark of UTF-16, as Windows tools may write it.
void refuseUtf16(std::string_view text);

/// Every field, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
/// The runs of text between white space.
std::vector<std::string_view> words(std::string_view text);
/// The lines of a text file, whether LF, CR or CRLF ends them. Throws as `refuseUtf16` does.
std::vector<std::string_view> linesOfFile(std::string_view text);

/// A decimal number with an optional sign that fills `text`, white space around it aside.
/// Floats include "inf" and "nan".
std::optional<float> parseFloat(std::string_view text);
std::optional<std::int32_t> parseInt(std::string_view text);

/// The number that `text` starts with, or 0: how the game reads values. Always finite.
float leadingFloat(std::string_view text);
std::int32_t leadingInt(std::string_view text);

/// `text` with control characters, and bytes that are not UTF-8, spelled out, so that it cannot
/// steer a terminal.
std::string printable(std::string_view text);

}  // namespace bsp_to_glb
