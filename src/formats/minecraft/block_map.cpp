#include "bsp_to_glb/formats/minecraft/block_map.hpp"

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/minecraft/block_states.hpp"

namespace bsp_to_glb::minecraft {
namespace {

std::string_view unquoted(std::string_view text) {
  text = trim(text);
  const bool isQuoted = text.size() >= 2 && text.front() == '"' && text.back() == '"';
  return isQuoted ? text.substr(1, text.size() - 2) : text;
}

BlockRule readRule(std::string_view line) {
  requireAtMost(line.size(), limits::kNameBytes, "bytes in a line");
  const std::size_t end = line.find_first_of("= \t");
  std::string_view block = trim(line.substr(std::min(end, line.size())));
  if (block.starts_with('=')) block.remove_prefix(1);
  if (end == 0 || trim(block).empty())
    fail("expected a pattern and a block, as in brick/* = bricks");
  std::string pattern = toLower(withForwardSlashes(unquoted(line.substr(0, end))));
  if (pattern.starts_with("materials/")) pattern.erase(0, pattern.find('/') + 1);
  if (pattern.ends_with(".vmt")) pattern.erase(pattern.rfind('.'));
  return {.pattern = std::move(pattern), .state = completeState(unquoted(block))};
}

}  // namespace

std::vector<BlockRule> readBlockMap(std::string_view text) {
  requireAtMost(text.size(), limits::kBlockMapBytes, "bytes");
  std::vector<BlockRule> rules;
  std::size_t number = 0;
  for (std::string_view line : linesOfFile(text)) {
    ++number;
    line = trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
    if (line.empty()) continue;
    rules.push_back(within(fmt::format("line {}", number), [&] { return readRule(line); }));
    requireAtMost(rules.size(), limits::kBlockRules, "rules");
  }
  return rules;
}

}  // namespace bsp_to_glb::minecraft
