#include "bsp_to_glb/formats/phy/key_text.hpp"

#include <algorithm>

#include "bsp_to_glb/core/bytes.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::phy {
namespace {

class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  std::vector<KeyEntry> blocks() {
    std::vector<KeyEntry> found;
    while (skipBlanks()) {
      found.push_back(entry(0));
      if (found.back().value) fail("\"{}\" is not a block", printable(found.back().key));
    }
    return found;
  }

 private:
  /// Returns whether any text is left.
  bool skipBlanks() {
    while (!rest_.empty()) {
      if (rest_.starts_with("//")) {
        rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
      } else if (isSpace(rest_.front())) {
        rest_.remove_prefix(1);
      } else {
        return true;
      }
    }
    return false;
  }

  bool take(char mark) {
    if (!skipBlanks()) fail("the text ends inside a block");
    if (rest_.front() != mark) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string quotedWord() {
    std::string text;
    while (true) {
      const std::size_t quote = rest_.find('"');
      if (quote == std::string_view::npos) fail("a quote is never closed");
      text += rest_.substr(0, quote);
      rest_.remove_prefix(quote + 1);
      if (!text.ends_with('\\')) return text;
      text.back() = '"';
    }
  }

  std::string word() {
    if (take('"')) return quotedWord();
    const auto endsWord = [](char c) { return isSpace(c) || c == '{' || c == '}' || c == '"'; };
    std::string text(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), endsWord));
    if (text.empty()) fail("found {} in place of a word", rest_.front());
    rest_.remove_prefix(text.size());
    return text;
  }

  KeyEntry entry(std::size_t depth) {
    if (++entryCount_ > limits::kPhysicsTextKeys)
      fail("there are more than {} entries", limits::kPhysicsTextKeys);
    KeyEntry result{word()};
    if (!take('{')) {
      result.value = word();
      return result;
    }
    if (depth >= limits::kPhysicsTextNesting)
      fail("blocks nest deeper than {}", limits::kPhysicsTextNesting);
    while (!take('}')) result.entries.push_back(entry(depth + 1));
    return result;
  }

  std::string_view rest_;
  std::size_t entryCount_ = 0;
};

float toFloat(std::string_view text) {
  const std::optional<float> number = parseFloat(text);
  if (!number || !std::isfinite(*number)) fail("\"{}\" is not a finite number", printable(text));
  return *number;
}

void convert(std::string_view text, std::optional<float>& field) {
  field = toFloat(text);
}
void convert(std::string_view text, std::optional<std::string>& field) {
  field = text;
}
void convert(std::string_view text, std::optional<std::int32_t>& field) {
  field = parseInt(text);
  if (!field) fail("\"{}\" is not an integer", printable(text));
}
void convert(std::string_view text, std::optional<Vec3>& field) {
  const std::vector<std::string_view> parts = words(text);
  if (parts.size() != 3) fail("\"{}\" is not three numbers", printable(text));
  field = Vec3{toFloat(parts[0]), toFloat(parts[1]), toFloat(parts[2])};
}

/// As in "1.#QNAN0" and "-nan(ind)", which the map compiler leaves as the mass of some models.
bool isWindowsNonNumber(std::string_view text) {
  return text.find("1.#") != text.npos || text.find("nan(ind)") != text.npos;
}

/// Returns whether `value` went into a field.
bool setField(SolidKeys& solid, std::string_view key, std::string_view value) {
  const auto set = [&]<class Value>(std::string_view name, std::optional<Value>& field) {
    if (!equalsNoCase(key, name)) return false;
    if (std::is_same_v<Value, float> && isWindowsNonNumber(value)) {
      field.reset();
      return false;
    }
    within(name, [&] { convert(value, field); });
    return true;
  };
  return set("index", solid.index) || set("mass", solid.mass) ||
         set("surfaceprop", solid.surfaceProp) || set("volume", solid.volume) ||
         set("name", solid.name) || set("parent", solid.parent) ||
         set("masscenteroverride", solid.massCenterOverride) || set("damping", solid.damping) ||
         set("rotdamping", solid.rotationDamping) || set("drag", solid.drag) ||
         set("inertia", solid.inertia) || set("rotinertialimit", solid.rotationInertiaLimit);
}

SolidKeys toSolid(std::vector<KeyEntry> entries) {
  SolidKeys solid;
  for (KeyEntry& entry : entries) {
    if (!entry.value || !setField(solid, entry.key, *entry.value)) {
      solid.unknown.push_back(std::move(entry));
    }
  }
  return solid;
}

}  // namespace

KeyData readKeyText(std::string_view text) {
  return within("key text", [&] {
    if (text.size() > limits::kPhysicsTextBytes)
      fail("{} bytes exceed the limit of {}", text.size(), limits::kPhysicsTextBytes);
    while (text.ends_with('\0')) text.remove_suffix(1);
    KeyData data;
    for (KeyEntry& block : Parser(text).blocks()) {
      if (equalsNoCase(block.key, "solid")) {
        data.solids.push_back(toSolid(std::move(block.entries)));
      } else {
        data.unknownBlocks.push_back(std::move(block));
      }
    }
    return data;
  });
}

}  // namespace bsp_to_glb::phy
