#include "bsp_to_glb/core/warnings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace bsp_to_glb {

void Warnings::add(const WarningKind& kind, std::string item) {
  const std::lock_guard lock(mutex_);
  Entry& entry = byCode_.try_emplace(kind.code, Entry{kind, {}}).first->second;
  if (!item.empty()) entry.items.insert(std::move(item));
}

std::vector<WarningGroup> Warnings::groups() const {
  const std::lock_guard lock(mutex_);
  std::vector<WarningGroup> groups;
  groups.reserve(byCode_.size());
  for (const auto& [code, entry] : byCode_) {
    groups.push_back({entry.kind, {entry.items.begin(), entry.items.end()}});
  }
  return groups;
}

bool Warnings::has(std::string_view code) const {
  const std::lock_guard lock(mutex_);
  return byCode_.contains(code);
}

std::string describe(const WarningGroup& group) {
  constexpr std::size_t kShownItems = 3;
  std::string line(group.kind.summary);
  const std::size_t shown = std::min(group.items.size(), kShownItems);
  for (std::size_t i = 0; i < shown; ++i) {
    line += i == 0 ? ": " : ", ";
    line += group.items[i];
  }
  if (group.items.size() > shown) line += fmt::format(" and {} more", group.items.size() - shown);
  return line;
}

}  // namespace bsp_to_glb
