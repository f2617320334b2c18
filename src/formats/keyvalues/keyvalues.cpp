#include "bsp_to_glb/formats/keyvalues/keyvalues.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::keyvalues {
namespace {

constexpr std::size_t kNotFound = std::string_view::npos;
/// Conditions and bare vectors are short. The bound keeps a line of "[ [ [" from costing n².
constexpr std::size_t kLongestBracket = 256;

enum class TokenKind { Text, Condition, Open, Close, End };

struct Token {
  TokenKind kind = TokenKind::End;
  std::string_view text;
  std::uint32_t line = 0;
};

class Parser {
 public:
  Parser(std::string_view text, const Limits& limits, EscapedQuotes escapedQuotes,
         std::vector<Node>& nodes, std::string& flaw)
      : rest_(text), limits_(limits), escapedQuotes_(escapedQuotes), nodes_(nodes), flaw_(flaw) {}

  void parse() {
    nodes_.push_back({.isBlock = true});
    open_.push_back(0);
    for (advance(); token_.kind != TokenKind::End;) {
      if (token_.kind != TokenKind::Close) {
        readNode();
        continue;
      }
      open_.size() > 1 ? closeBlock() : note(token_.line, "this } closes nothing");
      advance();
    }
    if (open_.size() > 1) note(nodes_[open_.back()].line, "this block is never closed");
    while (!open_.empty()) closeBlock();
  }

 private:
  void readNode() {
    Node node{.line = token_.line};
    node.key = accept(TokenKind::Text).value_or("");
    node.condition = accept(TokenKind::Condition).value_or("");
    if (accept(TokenKind::Open)) {
      node.isBlock = true;
    } else if (const auto value = accept(TokenKind::Text)) {
      node.value = *value;
      node.condition = accept(TokenKind::Condition).value_or(node.condition);
    } else {
      note(node.line, "a key has no value");
      return;
    }
    if (nodes_.size() > limits_.nodes) fail("line {}: more than {} keys", node.line, limits_.nodes);
    if (node.isBlock && open_.size() > limits_.depth) {
      fail("line {}: blocks nest more than {} deep", node.line, limits_.depth);
    }
    if (node.isBlock) open_.push_back(nodes_.size());
    nodes_.push_back(node);
  }

  void closeBlock() {
    nodes_[open_.back()].descendants = static_cast<std::uint32_t>(nodes_.size() - open_.back() - 1);
    open_.pop_back();
  }

  std::optional<std::string_view> accept(TokenKind kind) {
    if (token_.kind != kind) return std::nullopt;
    const std::string_view text = token_.text;
    advance();
    return text;
  }

  void advance() {
    skipBlanksAndComments();
    token_.line = line_;
    if (rest_.empty()) {
      token_.kind = TokenKind::End;
    } else if (rest_.front() == '{' || rest_.front() == '}') {
      take(rest_.front() == '{' ? TokenKind::Open : TokenKind::Close, 1);
    } else if (rest_.front() == '"') {
      takeQuoted();
    } else if (rest_.front() != '[' || !takeBracketed()) {
      const auto ends = [](char c) { return isBlank(c) || c == '"' || c == '{' || c == '}'; };
      take(TokenKind::Text, std::find_if(rest_.begin(), rest_.end(), ends) - rest_.begin());
    }
  }

  void skipBlanksAndComments() {
    while (!rest_.empty()) {
      if (isBlank(rest_.front())) {
        line_ += rest_.front() == '\n' ? 1 : 0;
        rest_.remove_prefix(1);
      } else if (rest_.starts_with("//")) {
        rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
      } else {
        return;
      }
    }
  }

  void take(TokenKind kind, std::size_t size) {
    token_.kind = kind;
    token_.text = rest_.substr(0, size);
    rest_.remove_prefix(token_.text.size());
  }

  bool isEscaped(std::size_t quote) const {
    if (quote == kNotFound || quote == 0 || rest_[quote - 1] != '\\' ||
        escapedQuotes_ == EscapedQuotes::Never)
      return false;
    const std::size_t next = rest_.find_first_of("\"\r\n", quote + 1);
    if (next == kNotFound || rest_[next] != '"') return false;
    const std::string_view between = rest_.substr(quote + 1, next - quote - 1);
    return between.empty() || !trim(between).empty();
  }

  void takeQuoted() {
    rest_.remove_prefix(1);
    std::size_t end = rest_.find('"');
    while (isEscaped(end)) end = rest_.find('"', end + 1);
    take(TokenKind::Text, end);
    rest_.empty() ? note(line_, "this quote is never closed") : rest_.remove_prefix(1);
    line_ += static_cast<std::uint32_t>(std::count(token_.text.begin(), token_.text.end(), '\n'));
  }

  /// A condition such as [$X360], or a vector such as [1 1 1] that lacks its quotes.
  bool takeBracketed() {
    const std::size_t end = rest_.substr(0, kLongestBracket).find_first_of("]\r\n\"{}");
    if (end == kNotFound || rest_[end] != ']') return false;
    const std::string_view inside = trim(rest_.substr(1, end - 1));
    const bool isCondition = inside.find('$') != kNotFound;
    take(isCondition ? TokenKind::Condition : TokenKind::Text, end + 1);
    if (isCondition) token_.text = inside;
    return true;
  }

  void note(std::uint32_t line, std::string_view flaw) {
    if (flaw_.empty()) flaw_ = fmt::format("line {}: {}", line, flaw);
  }

  std::string_view rest_;
  std::uint32_t line_ = 1;
  Token token_;
  std::vector<std::size_t> open_;
  const Limits& limits_;
  EscapedQuotes escapedQuotes_;
  std::vector<Node>& nodes_;
  std::string& flaw_;
};

const Node* findChild(const Node& parent, std::string_view key, bool isBlock) {
  for (const Node& child : parent.children()) {
    if (child.isBlock == isBlock && equalsNoCase(child.key, key)) return &child;
  }
  return nullptr;
}

bool symbolHolds(std::string_view symbol) {
  const bool negated = symbol.starts_with('!');
  symbol = trim(symbol.substr(negated ? 1 : 0));
  return negated != (equalsNoCase(symbol, "$WIN32") || equalsNoCase(symbol, "$WINDOWS"));
}

bool allSymbolsHold(std::string_view symbols) {
  const std::vector<std::string_view> fields = split(symbols, '&');
  const auto holds = [](std::string_view field) {
    return field.empty() || symbolHolds(trim(field));
  };
  return !symbols.empty() && std::all_of(fields.begin(), fields.end(), holds);
}

}  // namespace

const Node* Node::block(std::string_view name) const {
  return findChild(*this, name, true);
}

std::optional<std::string_view> Node::text(std::string_view name) const {
  const Node* child = findChild(*this, name, false);
  return child != nullptr ? std::optional(child->value) : std::nullopt;
}

Document::Document(std::string_view text, const Limits& limits, EscapedQuotes escapedQuotes) {
  refuseUtf16(text);
  constexpr std::size_t kTypicalBytesPerNode = 20;
  nodes_.reserve(std::min(text.size() / kTypicalBytesPerNode, limits.nodes) + 2);
  Parser(withoutByteOrderMark(text), limits, escapedQuotes, nodes_, flaw_).parse();
}

const Node* Document::firstBlock() const {
  for (const Node& node : root().children()) {
    if (node.isBlock) return &node;
  }
  return nullptr;
}

bool holdsOnWindows(std::string_view condition) {
  if (condition.empty()) return true;
  const std::vector<std::string_view> alternatives = split(condition, '|');
  return std::any_of(alternatives.begin(), alternatives.end(), allSymbolsHold);
}

}  // namespace bsp_to_glb::keyvalues
