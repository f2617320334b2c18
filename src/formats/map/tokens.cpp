#include "bsp_to_glb/formats/map/tokens.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::map {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;

bool endsWord(char c) {
  return isBlank(c) || std::string_view("(){}[]\";/").find(c) != kNotFound;
}

std::string_view restOfLine(std::string_view text) {
  const auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
  return text.substr(0, std::find_if(text.begin(), text.end(), endsLine) - text.begin());
}

std::string_view withoutIndent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::uint32_t lineBreaks(std::string_view text) {
  return static_cast<std::uint32_t>(std::count(text.begin(), text.end(), '\n'));
}

/// Whether the `\"` before `after` is the end of a Windows path, and not an escaped quote.
bool closesValue(std::string_view after) {
  after = withoutIndent(after);
  return after.empty() || isBlank(after.front()) || after.starts_with("//");
}

}  // namespace

Tokens::Tokens(std::string_view text) : rest_(withoutByteOrderMark(text)) {}

char Tokens::peek() {
  while (!rest_.empty()) {
    const char next = rest_.front();
    if (isBlank(next)) {
      line_ += next == '\n' ? 1 : 0;
      rest_.remove_prefix(1);
    } else if (next == ';' || (next == '/' && rest_.starts_with("//"))) {
      rest_.remove_prefix(restOfLine(rest_).size());
    } else if (next == '/' && rest_.starts_with("/*")) {
      const std::size_t end = rest_.find("*/", 2);
      const std::string_view comment = end == kNotFound ? rest_ : rest_.substr(0, end + 2);
      line_ += lineBreaks(comment);
      rest_.remove_prefix(comment.size());
    } else {
      return next;
    }
  }
  return '\0';
}

std::uint32_t Tokens::line() {
  peek();
  return line_;
}

std::string_view Tokens::take(std::size_t size) {
  const std::string_view token = rest_.substr(0, size);
  rest_.remove_prefix(token.size());
  afterToken_ = rest_;
  return token;
}

bool Tokens::accept(char punctuation) {
  if (peek() != punctuation) return false;
  take(1);
  return true;
}

void Tokens::expect(char punctuation) {
  if (!accept(punctuation)) failExpecting(fmt::format("\"{}\"", punctuation));
}

std::optional<double> Tokens::acceptNumber() {
  const std::size_t sign = peek() == '+' ? 1 : 0;
  const char* const end = rest_.data() + rest_.size();
  double number = 0;
  const auto [stop, error] = std::from_chars(rest_.data() + sign, end, number);
  if (error == std::errc::invalid_argument) return std::nullopt;
  // For the texture of a degenerate side, editors write "nan", "inf" or Windows' "-1.#IND".
  if (stop != end && *stop == '#' && stop[-1] == '.') {
    word();
    return 0;
  }
  if (stop != end && !endsWord(*stop)) return std::nullopt;
  take(stop - rest_.data());
  return std::abs(number) < 1e30 ? number : 0;
}

double Tokens::number() {
  const std::optional<double> found = acceptNumber();
  if (!found) failExpecting("a number");
  return *found;
}

std::string_view Tokens::word() {
  peek();
  return take(std::find_if(rest_.begin(), rest_.end(), endsWord) - rest_.begin());
}

std::string_view Tokens::text() {
  if (peek() == '"') return quoted();
  if (rest_.empty()) failExpecting("a name");
  return take(std::find_if(rest_.begin(), rest_.end(), isBlank) - rest_.begin());
}

std::string_view Tokens::quoted() {
  std::size_t end = rest_.find('"', 1);
  while (end != kNotFound && rest_[end - 1] == '\\' && !closesValue(rest_.substr(end + 1))) {
    end = rest_.find('"', end + 1);
  }
  if (end == kNotFound) fail("line {}: this quote is never closed", line_);
  const std::string_view inside = take(end + 1).substr(1, end - 1);
  line_ += lineBreaks(inside);
  return inside;
}

std::string_view Tokens::trailingComment() const {
  const std::string_view after = withoutIndent(afterToken_);
  return after.starts_with("//") ? trim(restOfLine(after.substr(2))) : "";
}

void Tokens::failExpecting(std::string_view what) {
  constexpr std::size_t kShown = 24;
  if (peek() == '\0') fail("line {}: expected {}, but the file ends", line_, what);
  fail("line {}: expected {}, not \"{}\"", line_, what,
       printable(words(rest_.substr(0, kShown)).front()));
}

}  // namespace bsp_to_glb::map
