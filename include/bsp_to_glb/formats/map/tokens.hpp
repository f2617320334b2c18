#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace bsp_to_glb::map {

/// The text of a .map file. What a token is depends on its place (`{fence` and `666` are both
/// texture names), so the parser says what it wants next. White space and comments (`//`, `;` and
/// `/* */`) may lie between any two tokens. Errors name the line.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  /// The first character of the next token, or NUL at the end.
  char peek();
  /// The line of the next token, from 1.
  std::uint32_t line();
  bool accept(char punctuation);
  void expect(char punctuation);
  std::optional<double> acceptNumber();
  double number();
  /// Up to white space, a bracket or a comment; may be empty.
  std::string_view word();
  /// A quoted string, or else everything up to white space.
  std::string_view text();
  /// The comment that follows the last token on its line, if there is one, without its `//`.
  std::string_view trailingComment() const;

  [[noreturn]] void failExpecting(std::string_view what);

 private:
  std::string_view take(std::size_t size);
  std::string_view quoted();

  std::string_view rest_;
  std::string_view afterToken_;
  std::uint32_t line_ = 1;
};

}  // namespace bsp_to_glb::map
