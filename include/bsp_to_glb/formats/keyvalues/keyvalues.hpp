#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bsp_to_glb/core/limits.hpp"

namespace bsp_to_glb::keyvalues {

struct Node;

/// The nodes directly inside a block, in file order, repeated keys included.
class Children {
 public:
  class Iterator {
   public:
    explicit Iterator(const Node* node) : node_(node) {}
    const Node& operator*() const { return *node_; }
    Iterator& operator++();
    bool operator==(const Iterator&) const = default;

   private:
    const Node* node_;
  };

  Children(const Node* first, const Node* end) : first_(first), end_(end) {}
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(end_); }

 private:
  const Node* first_;
  const Node* end_;
};

/// `key value` or `key { ... }`. A node finds its children by its place in the document, so use it
/// by reference only.
struct Node {
  std::string_view key;
  std::string_view value;      // empty for a block
  std::string_view condition;  // the text inside [ ], if there is any
  std::uint32_t line = 0;      // from 1
  std::uint32_t descendants = 0;
  bool isBlock = false;

  Children children() const { return {this + 1, this + 1 + descendants}; }
  /// The first block with this key, in any case, or null.
  const Node* block(std::string_view name) const;
  /// The first value with this key, in any case.
  std::optional<std::string_view> text(std::string_view name) const;
};

inline Children::Iterator& Children::Iterator::operator++() {
  node_ += 1 + node_->descendants;
  return *this;
}

struct Limits {
  std::size_t nodes = limits::kKeyValuesKeys;
  std::size_t depth = limits::kNesting;
};

/// Whether `\"` may stand for a quote, as later tools write it. Even so it ends a text where it
/// ends the line or comes before the next text, as in `"maps\"`. The backslash stays in the text.
enum class EscapedQuotes : std::uint8_t { Never, WithinLines };

/// Valve's KeyValues text: quoted or bare tokens, and // comments. Only a limit or
/// UTF-16 text is an error. Like the game, it reads past anything else; see `flaw`.
class Document {
 public:
  /// `text` must outlive the document.
  explicit Document(std::string_view text, const Limits& limits = {},
                    EscapedQuotes escapedQuotes = EscapedQuotes::Never);

  /// A nameless block around the whole file.
  const Node& root() const { return nodes_.front(); }
  /// The first block of the file, whatever its name, or null.
  const Node* firstBlock() const;
  /// The first unbalanced brace or quote, or key without a value, as "line 3: ...". Else empty.
  const std::string& flaw() const { return flaw_; }

 private:
  std::vector<Node> nodes_;
  std::string flaw_;
};

/// Whether a node's condition, such as `!$X360 && $WIN32`, holds on a Windows PC. No condition
/// holds; an unknown symbol does not.
bool holdsOnWindows(std::string_view condition);

}  // namespace bsp_to_glb::keyvalues
