#include "bsp_to_glb/core/warnings.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace bsp_to_glb {

void Warnings::addTo(ByCode& entries, const WarningKind& kind, std::string item) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries.try_emplace(kind.code, Entry{.kind = kind}).first->second;
  if (!item.empty()) entry.items.insert(std::move(item));
}

std::vector<WarningGroup> Warnings::groupsOf(const ByCode& entries) const {
  const std::lock_guard lock(mutex_);
  std::vector<WarningGroup> groups;
  groups.reserve(entries.size());
  for (const auto& [code, entry] : entries) {
    groups.push_back({.kind = entry.kind, .items = {entry.items.begin(), entry.items.end()}});
  }
  return groups;
}

void Warnings::add(const WarningKind& kind, std::string item) {
  addTo(warnings_, kind, std::move(item));
}

void Warnings::note(const WarningKind& kind, std::string item) {
  addTo(notes_, kind, std::move(item));
}

std::vector<WarningGroup> Warnings::groups() const {
  return groupsOf(warnings_);
}

std::vector<WarningGroup> Warnings::notes() const {
  return groupsOf(notes_);
}

bool Warnings::has(std::string_view code) const {
  const std::lock_guard lock(mutex_);
  return warnings_.contains(code);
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
